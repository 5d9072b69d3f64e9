// Socket addresses: from a host's name, and back to text. Any thread; resolving may block.
#pragma once

#include <netinet/in.h>
#include <stdbool.h>
#include <sys/socket.h>

#include "protocol/text/error.h"

typedef struct sockaddr_storage Address;

typedef struct {
    char text[INET6_ADDRSTRLEN + sizeof "[]:65535"];
} AddressText;

bool address_resolve(const char *host, int port, Address *address, Error *error);
// What one client may be taken to have to itself: an IPv4 address, or the /64 of an IPv6 one.
typedef struct {
    unsigned char bytes[16];
} Network;

Network address_network(const Address *address);

bool address_is_loopback(const Address *address);

// "127.0.0.1:5588" or "[::1]:5588".
AddressText address_to_text(const Address *address);
