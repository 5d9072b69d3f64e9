#include "server/handlers.h"

#include <inttypes.h>

#include "protocol/ops/game.h"
#include "protocol/ops/server.h"
#include "protocol/text/memory.h"
#include "server/base/log.h"
#include "server/games/games.h"
#include "server/jobs/jobs.h"
#include "server/stats.h"

static void answer_plainly(Request *request)
{
    request_reply(request, NULL);
}

static bool check_key(Request *request, Error *error)
{
    const char *key = args_string(&request->command.args, "key");
    if (!request->server->options.key_file || (!key && request->connection->trusted))
        return true;
    if (!key)
        return refuse(error, ERROR_NOT_ALLOWED, "key", "this server needs its key in hello");
    Digest digest = digest_of(key);
    if (digest_equal(&digest, &request->server->key))
        return true;
    log_event(LOG_WARNING, "connection %" PRIu64 " gave a wrong key",
              request->connection->share.owner);
    return refuse(error, ERROR_NOT_ALLOWED, "key", "that is not this server's key");
}

static void answer_hello(Request *request)
{
    Error error;
    if (!check_key(request, &error)) {
        request_refuse(request, &error);
        return;
    }
    request->connection->trusted = true;
    request_reply(request, json_pack("{s:s, s:s, s:i, s:i, s:o}", "name", "queenstone", "version",
                                     QUEENSTONE_VERSION, "engine_version", ENGINE_VERSION,
                                     "protocol", PROTOCOL_VERSION, "limits",
                                     options_limits_to_json(&request->server->options)));
}

static void answer_stats(Request *request)
{
    request_reply(request, stats_to_json(request->server));
}

static const struct {
    const Op *op;
    void (*answer)(Request *request);
} HANDLERS[] = {
    {&OP_PING, answer_plainly},  {&OP_HELLO, answer_hello},     {&OP_STATS, answer_stats},
    {&OP_QUIT, answer_plainly},  {&OP_GAME_LIST, games_list},   {&OP_JOB_GET, jobs_follow},
    {&OP_JOB_WAIT, jobs_follow}, {&OP_JOB_CANCEL, jobs_cancel}, {&OP_JOB_LIST, jobs_list},
};

static bool may_proceed(const Request *request, Error *error)
{
    const Op *op = request->command.op;
    if (!request->connection->trusted && op != &OP_HELLO && op != &OP_QUIT)
        return refuse(error, ERROR_NOT_ALLOWED, NULL,
                      "this server needs its key: send hello with the key first");
    int64_t limit = request->server->options.limits.search_ms;
    if (json_integer_value(args_value(&request->command.args, "time_ms")) > limit)
        return refuse(error, ERROR_TOO_LARGE, "time_ms",
                      "time_ms may be %" PRId64 " at most on this server", limit);
    return true;
}

void dispatch(Request *request)
{
    Error error;
    if (!may_proceed(request, &error)) {
        request_refuse(request, &error);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(HANDLERS); i++) {
        if (HANDLERS[i].op == request->command.op) {
            HANDLERS[i].answer(request);
            return;
        }
    }
    if (games_concern(request))
        games_submit(request);
    else
        jobs_submit(request);
}
