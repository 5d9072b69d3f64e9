#include "protocol/gomoku/position.h"

#include "engine/gomoku/rules/notation.h"
#include "engine/gomoku/rules/opening_names.h"
#include "protocol/gomoku/diagram.h"
#include "protocol/gomoku/points.h"
#include "protocol/text/fields.h"

const char *const RULE_NAMES[] = {"freestyle", "standard", "renju", "caro", "caro-overline", NULL};
const char *const COLOR_NAMES[] = {"black", "white", NULL};

const ArgSpec POSITION_ARGS[] = {
    {"rule", ARG_CHOICE, "what wins, and what is forbidden", .choices = RULE_NAMES,
     .fallback = "freestyle"},
    {"size", ARG_INTEGER, "the side of a square board", .min = BOARD_MIN_SIDE,
     .max = BOARD_MAX_SIDE, .fallback = "15"},
    {"width", ARG_INTEGER, "columns, in place of size", .min = BOARD_MIN_SIDE,
     .max = BOARD_MAX_SIDE},
    {"height", ARG_INTEGER, "rows, in place of size", .min = BOARD_MIN_SIDE, .max = BOARD_MAX_SIDE},
    {"moves", ARG_POINTS, .summary = "the moves so far"},
    {"black", ARG_POINTS, .summary = "black stones set up before any move"},
    {"white", ARG_POINTS, .summary = "white stones set up before any move"},
    {"first", ARG_CHOICE, "who plays the first of the moves", .choices = COLOR_NAMES,
     .fallback = "black"},
    {0},
};

const ArgSpec STATE_ARGS[] = {
    {"diagram", ARG_BOOLEAN, "add a drawing of the board", .fallback = "false"},
    {0},
};

const char *position_field_given(const Args *args)
{
    for (const ArgSpec *spec = POSITION_ARGS; spec->name; spec++)
        if (args_has(args, spec->name))
            return spec->name;
    return NULL;
}

static bool read_side(const Args *args, const char *name, int *side, Error *error)
{
    int size = (int)args_integer(args, "size");
    *side = args_has(args, name) ? (int)args_integer(args, name) : size;
    if (args_has(args, "size") && *side != size)
        return refuse(error, ERROR_BAD_ARGUMENT, name,
                      "size is %d but %s is %d: give either size, or width and height", size, name,
                      *side);
    return true;
}

static bool set_up(const Args *args, Color color, Position *position, Error *error)
{
    const char *field = color_name(color);
    PointList stones;
    if (!points_from_args(args, field, position, &stones, error))
        return false;
    for (int i = 0; i < stones.count; i++) {
        char name[POINT_NAME_SIZE];
        if (stones.points[i] == POINT_PASS)
            return refuse(error, ERROR_BAD_ARGUMENT, field, "a pass cannot be a set-up stone");
        if (position_set_up(position, stones.points[i], color) != MOVE_LEGAL)
            return refuse(error, ERROR_OCCUPIED, field, "two stones are set up on %s",
                          point_name(stones.points[i], name));
    }
    return true;
}

bool position_play_or_refuse(Position *position, Point move, const char *field, Error *error)
{
    static const char *const fouls[] = {
        [FORBIDDEN_OVERLINE] = "an overline",
        [FORBIDDEN_DOUBLE_FOUR] = "a double four",
        [FORBIDDEN_DOUBLE_THREE] = "a double three",
    };
    char name[POINT_NAME_SIZE];
    Legality legality = position_play(position, move);
    if (legality == MOVE_LEGAL)
        return true;
    point_name(move, name);
    switch (legality) {
    case MOVE_OCCUPIED:
        return refuse(error, ERROR_OCCUPIED, field, "%s already has a %s stone", name,
                      color_name(position_stone(position, move)));
    case MOVE_FORBIDDEN:
        return refuse(error, ERROR_FORBIDDEN_MOVE, field, "%s is forbidden to black: it makes %s",
                      name, fouls[position_forbidden(position, move)]);
    case MOVE_GAME_OVER:
        return refuse(error, ERROR_GAME_OVER, field, "%s comes after the end of the game", name);
    default:
        return refuse(error, ERROR_BAD_ARGUMENT, field, "%s is off the board", name);
    }
}

bool position_from_args(const Args *args, Position *position, Error *error)
{
    int width;
    int height;
    if (!read_side(args, "width", &width, error) || !read_side(args, "height", &height, error))
        return false;
    position_init(position, (Rule)args_choice(args, "rule"), width, height,
                  (Color)args_choice(args, "first"));

    if (!set_up(args, BLACK, position, error) || !set_up(args, WHITE, position, error))
        return false;
    if (!position_finish_set_up(position))
        return refuse(error, ERROR_BAD_ARGUMENT, "white", "both colours are set up with a five");

    PointList moves;
    if (!points_from_args(args, "moves", position, &moves, error))
        return false;
    for (int i = 0; i < moves.count; i++)
        if (!position_play_or_refuse(position, moves.points[i], "moves", error))
            return refuse(error, error->code, "moves", "move %d: %s", i + 1, error->message);
    return true;
}

bool position_from_json(json_t *object, Position *position, Error *error)
{
    if (!json_is_object(object))
        return refuse(error, ERROR_BAD_ARGUMENT, NULL, "a position must be an object");
    Args args = {&(ArgSpecs){{POSITION_ARGS}}, object};
    return args_check(&args, "a position", error) && position_from_args(&args, position, error);
}

json_t *color_to_json(Color color)
{
    return color == NO_COLOR ? json_null() : json_string_nocheck(color_name(color));
}

json_t *position_to_json(const Position *position)
{
    json_t *object = json_object();
    field_set_string(object, "rule", rule_name(position->rule));
    field_set_integer(object, "width", position->width);
    field_set_integer(object, "height", position->height);
    for (Color color = BLACK; color <= WHITE; color++) {
        Point stones[BOARD_MAX_POINTS];
        int count = position_set_up_stones(position, color, stones);
        field_set(object, color_name(color), points_to_json(stones, count));
    }
    field_set(object, "first", color_to_json(position->first));
    field_set(object, "moves", points_to_json(position->moves, position->move_count));
    return object;
}

json_t *state_to_json(const Position *position, bool diagram)
{
    static const char *const reasons[] = {
        [ENDING_FIVE] = "five", [ENDING_FULL] = "full", [ENDING_PASSES] = "agreed"};
    bool over = position->ending != ENDING_NONE;
    json_t *state = position_to_json(position);
    field_set(state, "turn", color_to_json(over ? NO_COLOR : position_turn(position)));
    field_set_string(state, "status", over ? "over" : "playing");
    field_set(state, "winner", color_to_json(position->winner));
    field_set_string(state, "reason", reasons[position->ending]);

    Point points[BOARD_MAX_POINTS];
    field_set(state, "line", points_to_json(points, position_winning_line(position, points)));
    field_set(state, "forbidden",
              points_to_json(points, position_forbidden_points(position, points)));
    const NamedOpening *named = named_opening_of(position);
    if (named)
        field_set(state, "opening_name",
                  json_pack("{s:s, s:s, s:s}", "code", named->code, "name", named->name, "kanji",
                            named->kanji));
    if (diagram)
        field_set(state, "board", diagram_of(position));
    return state;
}
