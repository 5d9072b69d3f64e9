#include "server/net/address.h"

#include <netdb.h>
#include <stdio.h>
#include <string.h>

bool address_resolve(const char *host, int port, Address *address, Error *error)
{
    char service[sizeof "65535"];
    snprintf(service, sizeof service, "%hu", (unsigned short)port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found;
    int status = getaddrinfo(host, service, &hints, &found);
    if (status != 0)
        return refuse(error, ERROR_BAD_ARGUMENT, NULL, "cannot find the address of \"%s\": %s",
                      host, gai_strerror(status));

    // Clients take "localhost" for 127.0.0.1 more often than for ::1.
    const struct addrinfo *chosen = found;
    while (chosen->ai_family != AF_INET && chosen->ai_next)
        chosen = chosen->ai_next;
    if (chosen->ai_family != AF_INET)
        chosen = found;
    *address = (Address){0};
    memcpy(address, chosen->ai_addr, chosen->ai_addrlen);
    freeaddrinfo(found);
    return true;
}

Network address_network(const Address *address)
{
    Network network = {{0}};
    const struct in6_addr *six = &((const struct sockaddr_in6 *)address)->sin6_addr;
    const struct in_addr *four = &((const struct sockaddr_in *)address)->sin_addr;
    if (address->ss_family == AF_INET6)
        memcpy(network.bytes, six, IN6_IS_ADDR_V4MAPPED(six) ? sizeof *six : sizeof *six / 2);
    else
        memcpy(network.bytes + sizeof network.bytes - sizeof *four, four, sizeof *four);
    return network;
}

bool address_is_loopback(const Address *address)
{
    if (address->ss_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

AddressText address_to_text(const Address *address)
{
    char host[INET6_ADDRSTRLEN] = "?";
    char port[sizeof "65535"] = "?";
    getnameinfo((const struct sockaddr *)address, sizeof *address, host, sizeof host, port,
                sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    AddressText written;
    snprintf(written.text, sizeof written.text,
             address->ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
    return written;
}
