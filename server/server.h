// The parts of one running server. serve.c makes them and takes them apart; everything here
// belongs to the loop thread.
#pragma once

#include <uv.h>

#include "server/base/budget.h"
#include "server/base/secret.h"
#include "server/exec/pool.h"
#include "server/options.h"

typedef struct Server {
    uv_loop_t *loop;
    Options options;
    Digest key; // of the key that clients must send; meaningful with `options.key_file`
    bool stopping;

    Budget buffers;    // lines, requests, output and held results
    Budget job_memory; // what running jobs have set aside

    Pool *pool;
    struct Store *store;
    struct Connections *connections;
    struct Games *games;
    struct Jobs *jobs;
    struct Stats *stats;
    struct Cluster *cluster; // NULL without `--nats`
} Server;

// Runs `queenstone serve` to its end, and returns the exit status.
int serve(const Options *options);
