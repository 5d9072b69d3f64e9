// From the `--nats` options to libnats's: addresses, credentials and TLS. It reads files, so call
// it before the loop runs.
#pragma once

#include <nats/nats.h>

#include "protocol/text/error.h"
#include "server/base/options.h"

// NULL, with the reason, if an address or a file cannot be used.
natsOptions *access_options(const NatsOptions *given, Error *error);

// Also waits for libnats's own threads to end, so no connection may be left.
void access_release(natsOptions *options);

// Why this thread's last call to libnats failed.
typedef struct {
    char text[200];
} Cause;

Cause access_cause(natsStatus status);
