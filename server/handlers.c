#include "server/handlers.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>

#include "protocol/ops/table.h"
#include "protocol/text/memory.h"
#include "server/club/archive/requests.h"
#include "server/games/games.h"
#include "server/jobs/jobs.h"
#include "server/session/handlers.h"

typedef struct {
    const char *op;
    void (*answer)(Request *request);
    const Route *route;
} Handler;

static const Handler HANDLERS[] = {
#define ANSWER(op, function) {op, function, NULL},
#define ACT(op, function, ...) {op, games_submit, &(const Route){function, __VA_ARGS__}},
#define VISIT(op, ...) {op, games_submit, &(const Route){NULL, __VA_ARGS__}},
#include "server/session/handlers.def"
};

// Each handler's op.
static const Op *ops[COUNT_OF(HANDLERS)];

static const Handler *handler_of(const Op *op)
{
    for (size_t i = 0; i < COUNT_OF(HANDLERS); i++)
        if (ops[i] == op)
            return &HANDLERS[i];
    return NULL;
}

void handlers_prepare(void)
{
    for (size_t i = 0; i < COUNT_OF(HANDLERS); i++)
        ops[i] = op_named(HANDLERS[i].op);
    const Op *op;
    for (size_t i = 0; (op = op_at(i)); i++)
        if (!op->run && !handler_of(op))
            errx(EXIT_FAILURE, "%s has neither a `run` nor a row in handlers.def", op->name);
}

static bool may_proceed(const Request *request, Error *error)
{
    if (!request->session->trusted && !request->command.op->before_key)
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
    const Handler *handler = handler_of(request->command.op);
    Error error;
    if (!may_proceed(request, &error)) {
        request_refuse(request, &error);
    } else if (handler) {
        request->route = handler->route;
        handler->answer(request);
    } else if (args_has(&request->command.args, "entry")) {
        archive_lend_entry(request);
    } else if (games_lend_position_to(request)) {
        games_submit(request);
    } else {
        jobs_submit(request);
    }
}
