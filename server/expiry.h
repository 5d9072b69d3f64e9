// `--keep-days`: at the start and then hourly, deletes the games and the ended jobs that have not
// changed for that long, a few at a time between the other writes. Loop thread only.
#pragma once

#include "server/base/server.h"

typedef struct {
    Server *server;
    uv_timer_t timer;
    bool is_under_way;
    int64_t after_row;
    int64_t deleted;
} Expiry;

void expiry_start(Expiry *expiry, Server *server);
void expiry_stop(Expiry *expiry);
