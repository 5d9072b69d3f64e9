#include "protocol/wire/op.h"

#include "protocol/ops/game.h"
#include "protocol/ops/position.h"
#include "protocol/ops/position_solve.h"
#include "protocol/ops/queens.h"
#include "protocol/ops/record.h"
#include "protocol/ops/server.h"
#include "protocol/text/memory.h"

// clang-format off
static const Op *const OPS[] = {
    &OP_PING, &OP_HELLO, &OP_HELP, &OP_STATS, &OP_QUIT,

    &OP_GAME_NEW, &OP_GAME_MOVE, &OP_GAME_UNDO, &OP_GAME_HINT, &OP_GAME_GET, &OP_GAME_RESIGN,
    &OP_GAME_RESTART, &OP_GAME_RESUME, &OP_GAME_CLOSE, &OP_GAME_LIST,
    &OP_GAME_JOIN, &OP_GAME_WATCH, &OP_GAME_UNWATCH, &OP_GAME_OFFER, &OP_GAME_ANSWER,
    &OP_GAME_CHOOSE,

    &OP_POSITION_GET, &OP_POSITION_ANALYZE, &OP_POSITION_SOLVE,
    &OP_RECORD_READ, &OP_RECORD_WRITE, &OP_RECORD_REVIEW,

    &OP_QUEENS_COUNT, &OP_QUEENS_LIST, &OP_QUEENS_SOLVE, &OP_QUEENS_CHECK,

    &OP_JOB_GET, &OP_JOB_WAIT, &OP_JOB_CANCEL, &OP_JOB_LIST,
};
// clang-format on

const Op *op_at(size_t index)
{
    return index < COUNT_OF(OPS) ? OPS[index] : NULL;
}

const Op *op_find(Text name, Error *error)
{
    Nearest nearest = {.typed = text_trim(name)};
    for (size_t i = 0; i < COUNT_OF(OPS); i++)
        if (text_is(nearest.typed, OPS[i]->name))
            return OPS[i];
    for (size_t i = 0; i < COUNT_OF(OPS); i++)
        nearest_offer(&nearest, OPS[i]->name);
    refuse(error, ERROR_UNKNOWN_OP, "op",
           "there is no op \"%.*s\"; the nearest is \"%s\", and \"help\" lists them all",
           TEXT_QUOTE(nearest.typed), nearest.name);
    return NULL;
}

Cost op_cost(const Op *op, const Args *args)
{
    return op->cost ? op->cost(args) : (Cost){.quick = true};
}

json_t *op_to_json(const Op *op)
{
    json_t *args = json_array();
    const ArgSpec *spec;
    for (size_t i = 0; (spec = arg_spec_at(&op->args, i)); i++)
        json_array_append_new(args, arg_spec_to_json(spec));
    return json_pack("{s:s, s:s, s:o}", "op", op->name, "summary", op->summary, "args", args);
}
