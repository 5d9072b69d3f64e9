#include "protocol/ops/table.h"

#include <assert.h>

#include "protocol/text/memory.h"

extern const Op GAME_OPS[];
extern const Op POSITION_OPS[];
extern const Op POSITION_SOLVE_OPS[];
extern const Op RECORD_REVIEW_OPS[];
extern const Op RECORD_OPS[];
extern const Op QUEENS_COUNT_OPS[];
extern const Op QUEENS_LIST_OPS[];
extern const Op QUEENS_SOLVE_OPS[];
extern const Op QUEENS_CHECK_OPS[];
extern const Op JOB_OPS[];
extern const Op PLAYER_OPS[];
extern const Op CHALLENGE_OPS[];
extern const Op ARCHIVE_OPS[];
extern const Op TOURNAMENT_OPS[];
extern const Op ADMIN_OPS[];
extern const Op HELP_OPS[];
extern const Op STATS_OPS[];
extern const Op SERVER_OPS[];

// clang-format off
static const Op *const AREAS[] = {
    GAME_OPS,
    POSITION_OPS, POSITION_SOLVE_OPS,
    RECORD_REVIEW_OPS, RECORD_OPS,
    QUEENS_COUNT_OPS, QUEENS_LIST_OPS, QUEENS_SOLVE_OPS, QUEENS_CHECK_OPS,
    JOB_OPS,
    PLAYER_OPS, CHALLENGE_OPS, ARCHIVE_OPS, TOURNAMENT_OPS, ADMIN_OPS,
    HELP_OPS, STATS_OPS, SERVER_OPS,
};
// clang-format on

const Op *op_at(size_t index)
{
    for (size_t area = 0; area < COUNT_OF(AREAS); area++)
        for (const Op *op = AREAS[area]; op->name; op++)
            if (index-- == 0)
                return op;
    return NULL;
}

const Op *op_look_up(Text name)
{
    for (size_t area = 0; area < COUNT_OF(AREAS); area++)
        for (const Op *op = AREAS[area]; op->name; op++)
            if (text_is(name, op->name))
                return op;
    return NULL;
}

const Op *op_named(const char *name)
{
    const Op *op = op_look_up(text_of(name));
    assert(op);
    return op;
}

bool op_is_harmless(const Op *op)
{
    static const char *const EASILY_MENDED[] = {"game.new", "game.move", "game.undo", "game.join",
                                                NULL};
    return (!op->mutates && !op->ends_connection) ||
           text_find(text_of(op->name), EASILY_MENDED) >= 0;
}

const Op *op_find(Text name, Error *error)
{
    Nearest nearest = {.typed = text_trim(name)};
    const Op *op = op_look_up(nearest.typed);
    if (op)
        return op;
    for (size_t i = 0; (op = op_at(i)); i++)
        if (op_is_harmless(op))
            nearest_offer(&nearest, op->name);
    if (nearest_is_close(&nearest))
        refuse(error, ERROR_UNKNOWN_OP, "op",
               "there is no op \"%.*s\"; the nearest is \"%s\", and \"help\" lists them all",
               TEXT_QUOTE(nearest.typed), nearest.name);
    else
        refuse(error, ERROR_UNKNOWN_OP, "op", "there is no op \"%.*s\"; \"help\" lists them all",
               TEXT_QUOTE(nearest.typed));
    return NULL;
}
