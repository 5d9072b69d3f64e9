#include "engine/gomoku/rules/openings.h"

#include <assert.h>
#include <stdlib.h>

#include "engine/common/numbers.h"
#include "engine/gomoku/rules/symmetry.h"

const char *const OPENING_RULE_NAMES[] = {
    "none",      "swap2",    "swap",       "swap1",       "pro",      "long-pro", "rif",
    "yamaguchi", "soosyrv8", "tarannikov", "taraguchi10", "balanced", NULL};

// clang-format off
#define ANYWHERE   {0, BOARD_MAX_SIDE}
#define WITHIN(r)  {0, r}
#define OUTSIDE(r) {(r) + 1, BOARD_MAX_SIDE}

// Each of these allows one kind of choice, which leads `rows` down the table.
#define PLACE(rows, n, ...) .advance[CHOICE_STONES] = (rows), .stones = (n), .zones = {__VA_ARGS__}
#define SWAP(rows)          .advance[CHOICE_COLOR] = (rows)
#define OFFER(rows, n)      .advance[CHOICE_FIFTHS] = (rows), .fifths = (n)
#define PICK(rows)          .advance[CHOICE_PICK] = (rows)

enum { NEXT = 1, END = OPENING_MAX_STEPS };

static const OpeningTable TABLES[OPENING_RULE_COUNT] = {
    [OPENING_SWAP2] = {RULE_FREESTYLE, .steps = {
        {BLACK, PLACE(NEXT, 3, ANYWHERE, ANYWHERE, ANYWHERE), .phase = "place"},
        {WHITE, SWAP(END), PLACE(NEXT, 2, ANYWHERE, ANYWHERE), .phase = "choose_or_place"},
        {BLACK, SWAP(END), .phase = "choose"},
    }},
    [OPENING_SWAP] = {RULE_FREESTYLE, .steps = {
        {BLACK, PLACE(NEXT, 3, ANYWHERE, ANYWHERE, ANYWHERE)},
        {WHITE, SWAP(END)},
    }},
    [OPENING_SWAP1] = {RULE_FREESTYLE, .steps = {
        {BLACK, PLACE(NEXT, 1, ANYWHERE)},
        {WHITE, SWAP(END)},
    }},
    [OPENING_PRO] = {RULE_FREESTYLE, .min_side = 7, .needs_centre = true, .steps = {
        {BLACK, PLACE(NEXT, 1, WITHIN(0))},
        {WHITE, PLACE(NEXT, 1, ANYWHERE)},
        {BLACK, PLACE(END, 1, OUTSIDE(2))},
    }},
    [OPENING_LONG_PRO] = {RULE_FREESTYLE, .min_side = 9, .needs_centre = true, .steps = {
        {BLACK, PLACE(NEXT, 1, WITHIN(0))},
        {WHITE, PLACE(NEXT, 1, ANYWHERE)},
        {BLACK, PLACE(END, 1, OUTSIDE(3))},
    }},
    [OPENING_RIF] = {RULE_RENJU, .min_side = 7, .needs_centre = true, .steps = {
        {BLACK, PLACE(NEXT, 3, WITHIN(0), WITHIN(1), WITHIN(2))},
        {WHITE, SWAP(NEXT)},
        {WHITE, PLACE(NEXT, 1, ANYWHERE)},
        {BLACK, OFFER(NEXT, 2)},
        {WHITE, PICK(END)},
    }},
    // The rule sets no limit on the count; this is the most that game sites allow.
    [OPENING_YAMAGUCHI] = {RULE_RENJU, .min_side = 7, .needs_centre = true, .steps = {
        {BLACK, PLACE(NEXT, 3, WITHIN(0), WITHIN(1), WITHIN(2)), .max_count = OPENING_MAX_FIFTHS},
        {WHITE, SWAP(NEXT)},
        {WHITE, PLACE(NEXT, 1, ANYWHERE)},
        {BLACK, OFFER(NEXT, FIFTHS_AS_DECLARED)},
        {WHITE, PICK(END)},
    }},
    [OPENING_SOOSYRV8] = {RULE_RENJU, .min_side = 7, .needs_centre = true, .steps = {
        {BLACK, PLACE(NEXT, 3, WITHIN(0), WITHIN(1), WITHIN(2))},
        {WHITE, SWAP(NEXT)},
        {WHITE, PLACE(NEXT, 1, ANYWHERE), .max_count = 8},
        {BLACK, SWAP(NEXT)},
        {BLACK, OFFER(NEXT, FIFTHS_AS_DECLARED)},
        {WHITE, PICK(END)},
    }},
    [OPENING_TARANNIKOV] = {RULE_RENJU, .min_side = 7, .needs_centre = true, .steps = {
        {BLACK, PLACE(NEXT, 1, WITHIN(0))}, {WHITE, SWAP(NEXT)},
        {WHITE, PLACE(NEXT, 1, WITHIN(1))}, {BLACK, SWAP(NEXT)},
        {BLACK, PLACE(NEXT, 1, WITHIN(2))}, {WHITE, SWAP(NEXT)},
        {WHITE, PLACE(NEXT, 1, WITHIN(3))}, {BLACK, SWAP(NEXT)},
        {BLACK, PLACE(NEXT, 1, WITHIN(4))}, {WHITE, SWAP(END)},
    }},
    [OPENING_TARAGUCHI10] = {RULE_RENJU, .min_side = 7, .needs_centre = true, .steps = {
        {BLACK, PLACE(NEXT, 1, WITHIN(0))}, {WHITE, SWAP(NEXT)},
        {WHITE, PLACE(NEXT, 1, WITHIN(1))}, {BLACK, SWAP(NEXT)},
        {BLACK, PLACE(NEXT, 1, WITHIN(2))}, {WHITE, SWAP(NEXT)},
        {WHITE, PLACE(NEXT, 1, WITHIN(3))}, {BLACK, SWAP(NEXT), OFFER(3, 10)},
        {BLACK, PLACE(NEXT, 1, WITHIN(4))}, {WHITE, SWAP(END)},
        {WHITE, PICK(END)},
    }},
    [OPENING_BALANCED] = {RULE_FREESTYLE, .min_side = 7},
};
// clang-format on

const OpeningTable *opening_table(OpeningRule rule)
{
    assert(rule < OPENING_RULE_COUNT);
    return &TABLES[rule];
}

static const Step *step_at(OpeningRule rule, int row)
{
    for (ChoiceKind kind = 0; row < OPENING_MAX_STEPS && kind < CHOICE_KINDS; kind++)
        if (step_allows(&TABLES[rule].steps[row], kind))
            return &TABLES[rule].steps[row];
    return NULL;
}

int opening_fewest_stones(OpeningRule rule)
{
    int stones = 0;
    const Step *step;
    for (int row = 0; (step = step_at(rule, row));) {
        ChoiceKind kind = step_allows(step, CHOICE_COLOR) ? CHOICE_COLOR : CHOICE_STONES;
        while (!step_allows(step, kind))
            kind++;
        stones += kind == CHOICE_STONES ? step->stones : kind == CHOICE_PICK;
        row += step->advance[kind];
    }
    return stones;
}

const Step *opening_step(const Opening *opening)
{
    return step_at(opening->rule, opening->row);
}

const Step *opening_step_after(const Opening *opening, ChoiceKind kind)
{
    const Step *step = opening_step(opening);
    assert(step_allows(step, kind));
    return step_at(opening->rule, opening->row + step->advance[kind]);
}

int opening_declared(const Opening *opening)
{
    for (int i = 0; i < opening->choice_count; i++)
        if (opening->choices[i].count)
            return opening->choices[i].count;
    return 0;
}

const Choice *opening_offer(const Opening *opening)
{
    for (int i = 0; i < opening->choice_count; i++)
        if (opening->choices[i].kind == CHOICE_FIFTHS)
            return &opening->choices[i];
    return NULL;
}

int opening_points_wanted(const Opening *opening, ChoiceKind kind)
{
    const Step *step = opening_step(opening);
    assert(step_allows(step, kind));
    if (kind == CHOICE_FIFTHS)
        return step->fifths == FIFTHS_AS_DECLARED ? opening_declared(opening) : step->fifths;
    return kind == CHOICE_STONES ? step->stones : kind == CHOICE_PICK;
}

PointSet choice_points(const Choice *choice)
{
    PointSet points = {0};
    for (int i = 0; i < choice->point_count; i++)
        point_set_add(&points, choice->points[i]);
    return points;
}

bool zone_contains(Zone zone, const Position *position, Point point)
{
    Point centre = position_centre(position);
    int distance =
        int_max(abs(point_x(point) - point_x(centre)), abs(point_y(point) - point_y(centre)));
    return distance >= zone.inner && distance <= zone.outer;
}

PointSet zone_points(Zone zone, const Position *position)
{
    PointSet points = {0};
    for (int y = 0; y < position->height; y++)
        for (int x = 0; x < position->width; x++)
            if (zone_contains(zone, position, point_at(x, y)) &&
                position_check(position, point_at(x, y)) == MOVE_LEGAL)
                point_set_add(&points, point_at(x, y));
    return points;
}

static FaultKind check_stone(const Position *position, Point point)
{
    if (point == POINT_PASS)
        return FAULT_PASS;
    return position_check(position, point) == MOVE_LEGAL ? FAULT_NONE : FAULT_ILLEGAL;
}

static Fault place_stones(const Step *step, Position *position, const Choice *choice)
{
    for (int i = 0; i < choice->point_count; i++) {
        FaultKind fault = check_stone(position, choice->points[i]);
        if (!fault && !zone_contains(step->zones[i], position, choice->points[i]))
            fault = FAULT_OUTSIDE_ZONE;
        if (fault)
            return (Fault){fault, .index = i};
        position_play(position, choice->points[i]);
    }
    return (Fault){0};
}

static Fault check_fifths(const Position *position, const Choice *choice)
{
    Symmetries kept = symmetries_of_position(position);
    for (int i = 0; i < choice->point_count; i++) {
        FaultKind fault = check_stone(position, choice->points[i]);
        if (fault)
            return (Fault){fault, .index = i};
        for (int other = 0; other < i; other++)
            if (symmetries_canonical(&kept, choice->points[other]) ==
                symmetries_canonical(&kept, choice->points[i]))
                return (Fault){FAULT_SYMMETRIC, i, other};
    }
    return (Fault){0};
}

static Fault pick_fifth(const Choice *offer, Position *position, Point fifth)
{
    assert(offer);
    for (int i = 0; i < offer->point_count; i++) {
        if (offer->points[i] == fifth) {
            position_play(position, fifth);
            return (Fault){0};
        }
    }
    return (Fault){.kind = FAULT_NOT_OFFERED};
}

static FaultKind check_form(const Opening *opening, const Choice *choice)
{
    const Step *step = opening_step(opening);
    if (!step_allows(step, choice->kind))
        return FAULT_KIND;
    if (choice->point_count != opening_points_wanted(opening, choice->kind))
        return FAULT_POINT_COUNT;
    int most = choice->kind == CHOICE_STONES ? step->max_count : 0;
    return choice->count < (most > 0) || choice->count > most ? FAULT_DECLARATION : FAULT_NONE;
}

Fault opening_play(Opening *opening, Position *position, const Choice *choice)
{
    const Step *step = opening_step(opening);
    Fault fault = {.kind = check_form(opening, choice)};
    if (fault.kind)
        return fault;
    if (choice->kind == CHOICE_STONES)
        fault = place_stones(step, position, choice);
    else if (choice->kind == CHOICE_FIFTHS)
        fault = check_fifths(position, choice);
    else if (choice->kind == CHOICE_PICK)
        fault = pick_fifth(opening_offer(opening), position, choice->points[0]);
    if (fault.kind)
        return fault;

    assert(opening->choice_count < OPENING_MAX_STEPS);
    opening->actors[opening->choice_count] = step->actor;
    opening->choices[opening->choice_count++] = *choice;
    opening->row += step->advance[choice->kind];
    return fault;
}
