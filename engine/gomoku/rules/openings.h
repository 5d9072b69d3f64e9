// Tournament opening rules, each a table of steps, and a game's way through one. Stones always
// alternate; a swap exchanges who holds the colours, which is the caller's to keep track of.
// Plain values and pure functions; any thread.
#pragma once

#include "engine/gomoku/rules/point_set.h"
#include "engine/gomoku/rules/position.h"

typedef enum {
    OPENING_NONE,
    OPENING_SWAP2,
    OPENING_SWAP,
    OPENING_SWAP1,
    OPENING_PRO,
    OPENING_LONG_PRO,
    OPENING_RIF,
    OPENING_YAMAGUCHI,
    OPENING_SOOSYRV8,
    OPENING_TARANNIKOV,
    OPENING_TARAGUCHI10,
    OPENING_BALANCED, // has no steps: see balanced.h
    OPENING_RULE_COUNT,
} OpeningRule;

enum {
    STEP_MAX_STONES = 3,
    OPENING_MAX_FIFTHS = 12,
    OPENING_MAX_STEPS = 12,
    FIFTHS_AS_DECLARED = -1,
};

// The points whose distance from the centre, in king's moves, is from `inner` to `outer`.
typedef struct {
    int inner;
    int outer; // BOARD_MAX_SIDE for no limit
} Zone;

typedef enum { CHOICE_STONES, CHOICE_COLOR, CHOICE_FIFTHS, CHOICE_PICK, CHOICE_KINDS } ChoiceKind;

typedef struct {
    Color actor;
    // How many rows down the table each kind of choice leads; 0 for one that the step does not
    // allow. The opening is over when it runs off the table.
    int advance[CHOICE_KINDS];
    int stones;
    Zone zones[STEP_MAX_STONES];
    int max_count;     // above 0, the stones come with a declared number of fifths
    int fifths;        // how many to offer, or FIFTHS_AS_DECLARED
    const char *phase; // swap2's released name for the step
} Step;

typedef struct {
    Rule usual_rule;
    int min_side;
    bool needs_centre;
    Step steps[OPENING_MAX_STEPS];
} OpeningTable;

// What a player does at one step. The fields that its kind does not use are zero.
typedef struct {
    ChoiceKind kind;
    Color color;     // the one taken
    int count;       // of fifths, declared with the stones
    int point_count; // the stones, the fifths, or the one picked
    Point points[OPENING_MAX_FIFTHS];
} Choice;

// {rule} is an opening at its start, which is an empty board with black first.
typedef struct {
    OpeningRule rule;
    int row; // of the table
    int choice_count;
    Choice choices[OPENING_MAX_STEPS];
    Color actors[OPENING_MAX_STEPS]; // the colour held by the maker of each choice, before it
} Opening;

typedef enum {
    FAULT_NONE,
    FAULT_KIND,        // the step does not allow that kind of choice
    FAULT_POINT_COUNT, // too many or too few stones or fifths
    FAULT_DECLARATION, // a count that is missing, out of range or not wanted
    FAULT_PASS,        // these and the rest concern points[index]
    FAULT_ILLEGAL,     // by the rules of the game
    FAULT_OUTSIDE_ZONE,
    FAULT_SYMMETRIC, // to points[other], or the same
    FAULT_NOT_OFFERED,
} FaultKind;

typedef struct {
    FaultKind kind;
    int index;
    int other;
} Fault;

// Each rule's name, then NULL.
extern const char *const OPENING_RULE_NAMES[];

const OpeningTable *opening_table(OpeningRule rule);

// The stones that a rule's steps place, unless a player chooses to add more.
int opening_fewest_stones(OpeningRule rule);

// NULL once the opening is over.
const Step *opening_step(const Opening *opening);

// The step to which a choice of this kind would lead, or NULL.
const Step *opening_step_after(const Opening *opening, ChoiceKind kind);

// The number of fifths that has been declared, or 0.
int opening_declared(const Opening *opening);

// The fifths that have been offered, or NULL.
const Choice *opening_offer(const Opening *opening);

// How many points a choice of this kind must have at the present step.
int opening_points_wanted(const Opening *opening, ChoiceKind kind);

// Makes a choice at the present step. After a fault the opening is unchanged, and the position has
// any stones that came before the faulty one.
Fault opening_play(Opening *opening, Position *position, const Choice *choice);

PointSet choice_points(const Choice *choice);

bool zone_contains(Zone zone, const Position *position, Point point);

// Those of its points that the side to move may play.
PointSet zone_points(Zone zone, const Position *position);

static inline bool zone_is_anywhere(Zone zone)
{
    return zone.inner == 0 && zone.outer == BOARD_MAX_SIDE;
}

static inline bool step_allows(const Step *step, ChoiceKind kind)
{
    return step && step->advance[kind] > 0;
}

// Whether the players exchange colours by this choice.
static inline bool choice_swaps(const Choice *choice, Color actor)
{
    return choice->kind == CHOICE_COLOR && choice->color != actor;
}
