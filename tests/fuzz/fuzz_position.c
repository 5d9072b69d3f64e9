// Points and positions. The input's lines are a rule, `moves`, `black` and `white`; a position that
// is accepted must be written in a form that reads back the same.

#include <string.h>

#include "engine/gomoku/rules/notation.h"
#include "protocol/gomoku/points.h"
#include "protocol/gomoku/position.h"
#include "protocol/text/fields.h"
#include "tests/fuzz/fuzz.h"

static void check_point(Text text)
{
    Point point;
    Point again;
    char name[POINT_NAME_SIZE];
    points_look_alike(text);
    if (!point_parse(text.bytes, text.length, &point))
        return;
    point_name(point, name);
    REQUIRE(point_parse(name, strlen(name), &again) && again == point);
}

// As game.move reads its argument.
static void check_move(json_t *text, const Position *position)
{
    static const ArgSpec move_args[] = {{.name = "move", .type = ARG_POINT}, {0}};
    Args args = {&(ArgSpecs){{move_args}}, json_pack("{s:O}", "move", text)};
    Point move;
    Error error;
    if (args_check(&args, "a move", &error) &&
        point_from_args(&args, "move", position, &move, &error))
        REQUIRE(move == POINT_PASS || position_contains(position, point_x(move), point_y(move)));
    else
        fuzz_check_error(&error);
    json_decref(args.values);
}

static void check_round_trip(const Position *position)
{
    Position again;
    Error error;
    json_t *written = position_to_json(position);
    REQUIRE(position_from_json(written, &again, &error));
    json_t *states[] = {state_to_json(position, true), state_to_json(&again, true)};
    REQUIRE(json_equal(states[0], states[1]));
    json_decref(states[0]);
    json_decref(states[1]);
    json_decref(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const fields[] = {"rule", "moves", "black", "white"};
    Text rest = fuzz_text(data, size);
    json_t *object = json_object();
    if (size % 2)
        field_set_integer(object, "width", BOARD_MAX_SIDE);
    for (size_t i = 0; i < 4 && rest.length > 0; i++) {
        Text line = fuzz_next_line(&rest);
        check_point(line);
        if (!memchr(line.bytes, '\0', line.length)) // as in a request
            json_object_set_new(object, fields[i], json_stringn(line.bytes, line.length));
    }

    Position position;
    Error error;
    position_init(&position, RULE_FREESTYLE, BOARD_DEFAULT_SIDE, BOARD_MIN_SIDE, BLACK);
    if (field_has(object, "moves"))
        check_move(json_object_get(object, "moves"), &position);
    if (position_from_json(object, &position, &error))
        check_round_trip(&position);
    else
        fuzz_check_error(&error);
    json_decref(object);
    return 0;
}
