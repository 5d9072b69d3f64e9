#include "server/expiry.h"

#include <inttypes.h>

#include "server/base/elapsed.h"
#include "server/base/log.h"
#include "server/games/purge.h"
#include "server/jobs/rows.h"

enum { INTERVAL_MS = 60 * 60 * 1000 };

static int64_t kept_seconds(const Expiry *expiry)
{
    return expiry->server->options.keep_days * SECONDS_PER_DAY;
}

static void finish(Expiry *expiry, const Error *error)
{
    expiry->is_under_way = false;
    if (error)
        log_event(LOG_ERROR, "old records were not deleted: %s", error->message);
    else if (expiry->deleted > 0)
        log_event(LOG_INFO, "deleted %" PRId64 " old records", expiry->deleted);
}

static bool delete_some_jobs(Database *database, void *context, Error *error)
{
    (void)error;
    Expiry *expiry = context;
    expiry->deleted += job_rows_expire_some(database, kept_seconds(expiry), &expiry->after_row);
    return true;
}

static void on_jobs_deleted(void *context, const Error *error)
{
    Expiry *expiry = context;
    if (error || expiry->after_row == 0 || expiry->server->stopping)
        finish(expiry, error);
    else
        store_write(expiry->server->store, delete_some_jobs, on_jobs_deleted, expiry);
}

static void on_games_purged(void *context, int64_t deleted, const Error *error)
{
    Expiry *expiry = context;
    expiry->deleted = deleted;
    expiry->after_row = 0;
    if (error)
        finish(expiry, error);
    else
        store_write(expiry->server->store, delete_some_jobs, on_jobs_deleted, expiry);
}

static void begin(uv_timer_t *timer)
{
    Expiry *expiry = OWNER_OF(timer, Expiry, timer);
    if (expiry->is_under_way)
        return;
    expiry->is_under_way = true;
    games_purge(expiry->server->games, kept_seconds(expiry), on_games_purged, expiry);
}

void expiry_start(Expiry *expiry, Server *server)
{
    *expiry = (Expiry){.server = server};
    uv_timer_init(server->loop, &expiry->timer);
    if (server->options.keep_days)
        uv_timer_start(&expiry->timer, begin, 0, INTERVAL_MS);
}

void expiry_stop(Expiry *expiry)
{
    uv_close((uv_handle_t *)&expiry->timer, NULL);
}
