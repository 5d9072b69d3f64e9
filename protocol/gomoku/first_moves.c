#include "protocol/gomoku/first_moves.h"

#include "engine/gomoku/search/root_moves.h"
#include "protocol/gomoku/points.h"
#include "protocol/gomoku/position.h"
#include "protocol/text/fields.h"

const ArgSpec FIRST_MOVES_ARGS[] = {
    {"only", ARG_POINTS, .summary = "consider these first moves and no others"},
    {"exclude", ARG_POINTS, .summary = "leave out these first moves"},
    {"distinct", ARG_BOOLEAN, "one line for each set of symmetric moves", .fallback = "false"},
    {"balance", ARG_BOOLEAN, "the lines nearest to even, not the best", .fallback = "false"},
    {0},
};

const char *first_moves_field_given(const Args *args)
{
    for (const ArgSpec *spec = FIRST_MOVES_ARGS; spec->name; spec++)
        if (spec->type == ARG_BOOLEAN ? args_boolean(args, spec->name) : args_has(args, spec->name))
            return spec->name;
    return NULL;
}

static bool read_set(const Args *args, const char *field, const Position *position, PointSet *set,
                     Error *error)
{
    PointList list;
    if (!points_from_args(args, field, position, &list, error))
        return false;
    for (int i = 0; i < list.count; i++) {
        if (list.points[i] == POINT_PASS)
            return refuse(error, ERROR_BAD_ARGUMENT, field, "%s takes points, and not a pass",
                          field);
        point_set_add(set, list.points[i]);
    }
    return true;
}

static bool check_playable(const PointSet *only, const Position *position, Error *error)
{
    for (Point point = 0; point < (Point)POINT_LIMIT; point++) {
        if (!point_set_has(only, point) || position_check(position, point) == MOVE_LEGAL)
            continue;
        Position copy = *position;
        return position_play_or_refuse(&copy, point, "only", error);
    }
    return true;
}

bool first_moves_from_args(const Args *args, const Position *position, FirstMoves *moves,
                           Error *error)
{
    *moves = (FirstMoves){.distinct = args_boolean(args, "distinct"),
                          .balance = args_boolean(args, "balance")};
    if (!read_set(args, "only", position, &moves->only, error) ||
        !read_set(args, "exclude", position, &moves->exclude, error) ||
        !check_playable(&moves->only, position, error))
        return false;
    if (args_has(args, "only") && point_set_count(&moves->only) == 0)
        return refuse(error, ERROR_BAD_ARGUMENT, "only", "only must name at least one move");

    SearchLimits limits = {0};
    first_moves_apply(moves, &limits);
    if (!limits.exclude)
        return true;
    PointSet allowed = root_moves_allowed(position, &limits);
    return point_set_count(&allowed) > 0 ||
           refuse(error, ERROR_BAD_ARGUMENT, "exclude", "exclude leaves no move to analyse");
}

static void add_set(json_t *object, const char *field, const PointSet *set)
{
    Point points[BOARD_MAX_POINTS];
    int count = 0;
    for (Point point = 0; point < (Point)POINT_LIMIT; point++)
        if (point_set_has(set, point))
            points[count++] = point;
    if (count > 0)
        field_set(object, field, points_to_json(points, count));
}

json_t *first_moves_to_json(const FirstMoves *moves)
{
    if (!moves->distinct && !moves->balance && point_set_count(&moves->only) == 0 &&
        point_set_count(&moves->exclude) == 0)
        return NULL;
    json_t *object =
        json_pack("{s:b, s:b}", "distinct", moves->distinct, "balance", moves->balance);
    add_set(object, "only", &moves->only);
    add_set(object, "exclude", &moves->exclude);
    return object;
}

bool first_moves_from_json(json_t *object, const Position *position, FirstMoves *moves,
                           Error *error)
{
    if (!json_is_object(object))
        return refuse(error, ERROR_BAD_ARGUMENT, NULL, "the first moves must be an object");
    Args args = {&(ArgSpecs){{FIRST_MOVES_ARGS}}, object};
    return args_check(&args, "the first moves", error) &&
           first_moves_from_args(&args, position, moves, error);
}

void first_moves_apply(const FirstMoves *moves, SearchLimits *limits)
{
    limits->only = point_set_count(&moves->only) > 0 ? &moves->only : NULL;
    limits->exclude = point_set_count(&moves->exclude) > 0 ? &moves->exclude : NULL;
    limits->distinct = moves->distinct;
    limits->balance = moves->balance;
}
