// The parts of one running server, which serve.c makes and takes apart. Each is opaque here, so a
// folder can use only those that lie below it. Loop thread only.
#pragma once

#include <uv.h>

#include "server/base/budget.h"
#include "server/base/options.h"
#include "server/base/secret.h"

typedef struct Server {
    uv_loop_t *loop;
    Options options;
    Digest key; // of the key that clients must send; meaningful with `options.key_file`
    bool stopping;
    Budget buffers; // lines, requests, output and held results

    struct Store *store;
    struct Connections *connections;
    struct Cluster *cluster; // NULL without `--nats`
    struct Executor *executor;
    struct Sessions *sessions;
    struct Players *players;
    struct Jobs *jobs;
    struct Games *games;
    struct Club *club;
} Server;
