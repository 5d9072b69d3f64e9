#include "protocol/gomoku/opening.h"

#include <stdio.h>
#include <string.h>

#include "engine/common/numbers.h"
#include "engine/gomoku/rules/notation.h"
#include "protocol/gomoku/points.h"
#include "protocol/gomoku/position.h"
#include "protocol/text/buffer.h"
#include "protocol/text/fields.h"

const ArgSpec CHOICE_ARGS[] = {
    {"color", ARG_CHOICE, "the colour that you take", .choices = COLOR_NAMES},
    {"moves", ARG_POINTS, .summary = "the stones that the step asks for"},
    {"count", ARG_INTEGER, "with moves, how many fifths black must offer", .min = 1,
     .max = OPENING_MAX_FIFTHS},
    {"fifths", ARG_POINTS, .summary = "the fifth moves that you offer"},
    {"fifth", ARG_POINT, .summary = "the offered fifth move that is to stay"},
    {0},
};

const char *choice_field(ChoiceKind kind)
{
    static const char *const fields[] = {[CHOICE_STONES] = "moves",
                                         [CHOICE_COLOR] = "color",
                                         [CHOICE_FIFTHS] = "fifths",
                                         [CHOICE_PICK] = "fifth"};
    return fields[kind];
}

bool choice_check(const Args *args, Error *error)
{
    int given = 0;
    for (ChoiceKind kind = 0; kind < CHOICE_KINDS; kind++)
        given += args_has(args, choice_field(kind));
    if (args_has(args, "count") && !args_has(args, "moves"))
        return refuse(error, ERROR_BAD_ARGUMENT, "count", "count goes together with moves");
    return given == 1 || refuse(error, ERROR_BAD_ARGUMENT, "color",
                                "game.choose takes either color, moves, fifths or fifth");
}

bool opening_rule_from_args(const Args *args, Position *position, OpeningRule *rule, Error *error)
{
    *rule = OPENING_NONE;
    if (!args_has(args, "opening"))
        return true;
    const char *name = args_string(args, "opening");
    *rule = (OpeningRule)text_find(text_of(name), OPENING_RULE_NAMES);
    const OpeningTable *table = opening_table(*rule);
    if (position->stone_count > 0 || position->move_count > 0 || position->first != BLACK)
        return refuse(error, ERROR_BAD_ARGUMENT, "opening",
                      "%s begins on an empty board, with black first", name);
    if (int_min(position->width, position->height) < table->min_side)
        return refuse(error, ERROR_BAD_ARGUMENT, "opening", "%s needs a board of at least %dx%d",
                      name, table->min_side, table->min_side);
    if (table->needs_centre && (position->width % 2 == 0 || position->height % 2 == 0))
        return refuse(error, ERROR_BAD_ARGUMENT, "opening",
                      "%s needs a board with a centre point, which %dx%d lacks", name,
                      position->width, position->height);
    if (!args_has(args, "rule"))
        position->rule = table->usual_rule;
    return true;
}

// The opposite corners of the square that reaches so far from the centre, cut to the board.
static void square_corners(const Position *position, int reach, Point corners[2])
{
    int x = point_x(position_centre(position));
    int y = point_y(position_centre(position));
    corners[0] = point_at(int_max(x - reach, 0), int_max(y - reach, 0));
    corners[1] =
        point_at(int_min(x + reach, position->width - 1), int_min(y + reach, position->height - 1));
}

static Color stone_color(const Position *position, int index)
{
    return position_mover(position, position->move_count + index);
}

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static void say_action(const Opening *opening, const Position *position, ChoiceKind kind,
                       Buffer *text)
{
    int wanted = opening_points_wanted(opening, kind);
    if (kind == CHOICE_STONES) {
        buffer_printf(text, "place %d stone%s (", wanted, plural(wanted));
        for (int i = 0; i < wanted; i++)
            buffer_printf(text, "%s%s", i ? ", " : "", color_name(stone_color(position, i)));
        buffer_add_char(text, ')');
    } else if (kind == CHOICE_FIFTHS) {
        buffer_printf(text, "offer %d fifth move%s", wanted, plural(wanted));
    } else {
        buffer_add_text(text, kind == CHOICE_COLOR ? "choose a colour" : "pick one of the fifths");
    }
}

static bool refuse_kind(const Opening *opening, const Position *position, const char *field,
                        Error *error)
{
    Buffer text = {0};
    for (ChoiceKind kind = 0; kind < CHOICE_KINDS; kind++) {
        if (step_allows(opening_step(opening), kind)) {
            buffer_add_text(&text, text.length ? ", or " : "");
            say_action(opening, position, kind, &text);
            buffer_printf(&text, " with \"%s\"", choice_field(kind));
        }
    }
    refuse(error, ERROR_BAD_ARGUMENT, field, "this step takes no %s: %s", field,
           buffer_text(&text));
    buffer_free(&text);
    return false;
}

static bool refuse_point_count(const Opening *opening, const Position *position,
                               const Choice *choice, const char *field, Error *error)
{
    Buffer text = {0};
    say_action(opening, position, choice->kind, &text);
    refuse(error, ERROR_BAD_ARGUMENT, field, "%s, not %d", buffer_text(&text), choice->point_count);
    buffer_free(&text);
    return false;
}

static bool refuse_declaration(const Step *step, const Choice *choice, Error *error)
{
    if (!step->max_count)
        return refuse(error, ERROR_BAD_ARGUMENT, "count", "no count is declared at this step");
    if (!choice->count)
        return refuse(error, ERROR_BAD_ARGUMENT, "count",
                      "declare the number of fifths too: a count from 1 to %d", step->max_count);
    return refuse(error, ERROR_BAD_ARGUMENT, "count", "count must be from 1 to %d, not %d",
                  step->max_count, choice->count);
}

static bool refuse_zone(Zone zone, const Position *position, const char *stone, const char *field,
                        Error *error)
{
    int reach = zone.inner > 0 ? zone.inner - 1 : zone.outer;
    Point corners[2];
    square_corners(position, reach, corners);
    char from[POINT_NAME_SIZE];
    char to[POINT_NAME_SIZE];
    point_name(corners[0], from);
    point_name(corners[1], to);
    int number = position->move_count + 1;
    if (zone.outer == 0)
        return refuse(error, ERROR_BAD_ARGUMENT, field,
                      "%s is outside the zone: stone %d goes on the centre, %s", stone, number,
                      from);
    return refuse(error, ERROR_BAD_ARGUMENT, field,
                  "%s is outside the zone: stone %d goes %s the central square from %s to %s",
                  stone, number, zone.inner > 0 ? "beyond" : "within", from, to);
}

static bool refuse_point(const Step *step, Position *position, const Choice *choice, Fault fault,
                         const char *field, Error *error)
{
    Point point = choice->points[fault.index];
    char name[POINT_NAME_SIZE];
    char other[POINT_NAME_SIZE];
    point_name(point, name);
    switch (fault.kind) {
    case FAULT_PASS:
        return refuse(error, ERROR_BAD_ARGUMENT, field, "an opening stone cannot be a pass");
    case FAULT_OUTSIDE_ZONE:
        return refuse_zone(step->zones[fault.index], position, name, field, error);
    case FAULT_SYMMETRIC:
        if (choice->points[fault.other] == point)
            return refuse(error, ERROR_BAD_ARGUMENT, field, "%s is offered twice", name);
        return refuse(error, ERROR_BAD_ARGUMENT, field,
                      "%s and %s are symmetric: offer only one of them",
                      point_name(choice->points[fault.other], other), name);
    case FAULT_NOT_OFFERED:
        return refuse(error, ERROR_BAD_ARGUMENT, field, "%s is not one of the fifths offered",
                      name);
    default:
        return position_play_or_refuse(position, point, field, error);
    }
}

bool opening_play_or_refuse(Opening *opening, Position *position, const Choice *choice,
                            const char *field, Error *error)
{
    const Step *step = opening_step(opening);
    Fault fault = opening_play(opening, position, choice);
    switch (fault.kind) {
    case FAULT_NONE:
        return true;
    case FAULT_KIND:
        return refuse_kind(opening, position, field, error);
    case FAULT_POINT_COUNT:
        return refuse_point_count(opening, position, choice, field, error);
    case FAULT_DECLARATION:
        return refuse_declaration(step, choice, error);
    default:
        return refuse_point(step, position, choice, fault, field, error);
    }
}

bool choice_from_args(const Args *args, const Position *position, Choice *choice, Error *error)
{
    *choice = (Choice){.count = (int)args_integer(args, "count")};
    while (!args_has(args, choice_field(choice->kind)))
        choice->kind++;
    if (choice->kind == CHOICE_COLOR) {
        choice->color = (Color)args_choice(args, "color");
        return true;
    }
    PointList list;
    if (!points_from_args(args, choice_field(choice->kind), position, &list, error))
        return false;
    // Too many are refused by their number alone.
    choice->point_count = list.count;
    memcpy(choice->points, list.points,
           (size_t)int_min(list.count, OPENING_MAX_FIFTHS) * sizeof *list.points);
    return true;
}

json_t *choice_to_json(const Choice *choice)
{
    json_t *value = choice->kind == CHOICE_COLOR ? color_to_json(choice->color)
                    : choice->kind == CHOICE_PICK
                        ? point_to_json(choice->points[0])
                        : points_to_json(choice->points, choice->point_count);
    json_t *object = json_pack("{s:o}", choice_field(choice->kind), value);
    if (choice->count)
        field_set_integer(object, "count", choice->count);
    return object;
}

json_t *choices_to_json(const Opening *opening)
{
    json_t *choices = json_array();
    for (int i = 0; i < opening->choice_count; i++) {
        json_t *choice = json_pack("{s:o}", "by", color_to_json(opening->actors[i]));
        json_object_update_new(choice, choice_to_json(&opening->choices[i]));
        json_array_append_new(choices, choice);
    }
    return choices;
}

bool choices_from_json(const json_t *choices, Opening *opening, Position *position, Error *error)
{
    bool played = true;
    for (size_t i = 0; played && i < json_array_size(choices); i++) {
        if (!opening_step(opening) || !json_is_object(json_array_get(choices, i)))
            return refuse(error, ERROR_BAD_ARGUMENT, NULL, "choice %zu has no place in %s", i + 1,
                          OPENING_RULE_NAMES[opening->rule]);
        Args args = {&(ArgSpecs){{CHOICE_ARGS}}, json_copy(json_array_get(choices, i))};
        json_object_del(args.values, "by");
        Choice choice;
        played =
            args_check(&args, "a choice", error) && choice_check(&args, error) &&
            choice_from_args(&args, position, &choice, error) &&
            opening_play_or_refuse(opening, position, &choice, choice_field(choice.kind), error);
        json_decref(args.values);
    }
    return played;
}

static json_t *square_to_json(const Position *position, int reach)
{
    Point corners[2];
    square_corners(position, reach, corners);
    return points_to_json(corners, 2);
}

static json_t *stones_to_json(const Step *step, const Position *position)
{
    json_t *stones = json_array();
    for (int i = 0; i < step->stones; i++) {
        json_t *stone = json_pack("{s:o}", "color", color_to_json(stone_color(position, i)));
        if (step->zones[i].outer < BOARD_MAX_SIDE)
            field_set(stone, "inside", square_to_json(position, step->zones[i].outer));
        if (step->zones[i].inner > 0)
            field_set(stone, "outside", square_to_json(position, step->zones[i].inner - 1));
        json_array_append_new(stones, stone);
    }
    return stones;
}

json_t *step_to_json(const Opening *opening, const Position *position)
{
    const Step *step = opening_step(opening);
    json_t *object = json_pack("{s:o}", "by", color_to_json(step->actor));
    if (step_allows(step, CHOICE_COLOR))
        field_set(object, "color", json_pack("[s, s]", color_name(BLACK), color_name(WHITE)));
    if (step_allows(step, CHOICE_STONES))
        field_set(object, "moves", stones_to_json(step, position));
    if (step->stones && step_allows(opening_step_after(opening, CHOICE_STONES), CHOICE_COLOR))
        field_set_boolean(object, "swap_follows", true);
    if (step->max_count)
        field_set(object, "count", json_pack("{s:i, s:i}", "min", 1, "max", step->max_count));
    if (step_allows(step, CHOICE_FIFTHS))
        field_set_integer(object, "fifths", opening_points_wanted(opening, CHOICE_FIFTHS));
    if (step_allows(step, CHOICE_PICK)) {
        const Choice *offer = opening_offer(opening);
        field_set(object, "fifth", points_to_json(offer->points, offer->point_count));
    }
    return object;
}
