#include "engine/queens/solving/learning.h"

#include <assert.h>
#include <float.h>
#include <stdlib.h>

#include "engine/queens/solving/clauses.h"

enum {
    FIRST_KEPT = 1000, // learnt clauses; then half are forgotten, and the search starts over
    MORE_KEPT = 20,    // each time, so that it must end
    IMPLIED_DEPTH = 6,
};

// Spots in recent conflicts are the most active: older conflicts fade by this much with each.
static const double DECAY = 0.98;
static const double ACTIVITY_LIMIT = 1e100;

struct Learner {
    Clauses *clauses;
    double activity[LEARNING_MAX_SPOTS];
    double bump;

    // The clause being learnt. Its first literal is the one that it will force.
    Literal learnt[LEARNING_MAX_SPOTS];
    uint32_t size;
    bool seen[LEARNING_MAX_SPOTS];
    uint16_t marked[LEARNING_MAX_SPOTS]; // the spots that are seen
    uint32_t marked_count;
    uint64_t level_stamps[LEARNING_MAX_SPOTS + 1]; // the last conflict that had each level
    uint64_t conflicts;
    uint32_t most_kept;
};

static_assert(sizeof(Learner) + sizeof(Clauses) < LEARNING_BYTES, "as the header promises");

// The literals whose failing forced a spot, perhaps with its own among them.
static void reason_for(Clauses *clauses, uint32_t spot, Conflict *reason)
{
    Reason why = clauses->reasons[spot];
    if (why >= BY_QUEEN) {
        *reason = (Conflict){reason->pair, 1, {opposite((Literal)(why - BY_QUEEN))}};
    } else {
        const Clause *clause = clause_at(clauses, why);
        *reason = (Conflict){.literals = clause->literals, .size = clause->size};
    }
}

static void mark(Learner *learner, uint32_t spot)
{
    learner->seen[spot] = true;
    learner->marked[learner->marked_count++] = (uint16_t)spot;
}

// Resolves the conflict back to the first literal that alone leads to it at the latest level.
static void find_cause(Learner *learner, Conflict *conflict)
{
    Clauses *clauses = learner->clauses;
    uint32_t unresolved = 0;
    uint32_t at = clauses->trail_length;
    learner->size = 1;
    for (;;) {
        for (uint32_t i = 0; i < conflict->size; i++) {
            uint32_t spot = spot_of(conflict->literals[i]);
            if (learner->seen[spot] || clauses->levels[spot] == 0)
                continue;
            mark(learner, spot);
            learner->activity[spot] += learner->bump;
            if (clauses->levels[spot] == clauses->level)
                unresolved++;
            else
                learner->learnt[learner->size++] = conflict->literals[i];
        }
        while (!learner->seen[spot_of(clauses->trail[--at])])
            continue;
        if (--unresolved == 0)
            break;
        reason_for(clauses, spot_of(clauses->trail[at]), conflict);
    }
    learner->learnt[0] = opposite(clauses->trail[at]);
}

// One queen explains many empty spots, so naming her in their place makes a much shorter clause.
static void name_the_queens(Learner *learner)
{
    Clauses *clauses = learner->clauses;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < learner->size; i++) {
        Literal literal = learner->learnt[i];
        Reason why = clauses->reasons[spot_of(literal)];
        if (why >= BY_QUEEN) {
            literal = opposite((Literal)(why - BY_QUEEN));
            if (learner->seen[spot_of(literal)])
                continue;
            mark(learner, spot_of(literal));
            learner->activity[spot_of(literal)] += learner->bump;
        }
        learner->learnt[kept++] = literal;
    }
    learner->size = kept;
}

static bool is_implied(Learner *learner, uint32_t spot, int depth)
{
    Clauses *clauses = learner->clauses;
    if (clauses->reasons[spot] == CHOSEN || depth == 0)
        return false;
    Conflict reason;
    reason_for(clauses, spot, &reason);
    for (uint32_t i = 0; i < reason.size; i++) {
        uint32_t cause = spot_of(reason.literals[i]);
        if (cause == spot || learner->seen[cause] || clauses->levels[cause] == 0)
            continue;
        if (!is_implied(learner, cause, depth - 1))
            return false;
        mark(learner, cause);
    }
    return true;
}

static void drop_implied(Learner *learner)
{
    uint32_t kept = 1;
    for (uint32_t i = 1; i < learner->size; i++)
        if (!is_implied(learner, spot_of(learner->learnt[i]), IMPLIED_DEPTH))
            learner->learnt[kept++] = learner->learnt[i];
    learner->size = kept;
}

static void fade(Learner *learner)
{
    learner->bump /= DECAY;
    if (learner->bump < ACTIVITY_LIMIT)
        return;
    for (uint32_t spot = 0; spot < learner->clauses->spot_count; spot++)
        learner->activity[spot] /= ACTIVITY_LIMIT;
    learner->bump /= ACTIVITY_LIMIT;
}

// Goes back to the level where the new clause forces its first literal.
static void learn(Learner *learner, Conflict *conflict)
{
    Clauses *clauses = learner->clauses;
    Literal *learnt = learner->learnt;
    find_cause(learner, conflict);
    name_the_queens(learner);
    drop_implied(learner);
    while (learner->marked_count > 0)
        learner->seen[learner->marked[--learner->marked_count]] = false;

    learner->conflicts++;
    uint32_t glue = 1;
    uint16_t latest = 0;
    for (uint32_t i = 1; i < learner->size; i++) {
        Literal literal = learnt[i];
        uint16_t level = clauses->levels[spot_of(literal)];
        glue += learner->level_stamps[level] != learner->conflicts;
        learner->level_stamps[level] = learner->conflicts;
        if (level > latest) {
            latest = level;
            learnt[i] = learnt[1];
            learnt[1] = literal;
        }
    }
    clauses_undo_to(clauses, latest);
    clauses_assume(clauses, learnt[0],
                   learner->size > 1 ? clauses_add(clauses, learnt, learner->size, glue) : CHOSEN);
    fade(learner);
}

// How much a line is worth branching on: it is active, and has few spots left. 0 if it is settled.
static double urgency(const Learner *learner, uint32_t line, uint32_t *most_active)
{
    const Clauses *clauses = learner->clauses;
    double sum = 0;
    double most = -1;
    double open = 0;
    for (uint32_t i = clauses->line_starts[line]; i < clauses->line_starts[line + 1]; i++) {
        if (clauses->truths[clauses->line_spots[i]] != UNKNOWN)
            continue;
        uint32_t spot = spot_of(clauses->line_spots[i]);
        open++;
        sum += learner->activity[spot];
        if (learner->activity[spot] > most) {
            most = learner->activity[spot];
            *most_active = spot;
        }
    }
    return open > 0 ? (sum + DBL_EPSILON) / (open * open * open) : 0;
}

// False when every row has its queen.
static bool choose(const Learner *learner, uint32_t *choice)
{
    double best = 0;
    for (uint32_t line = 0; line < learner->clauses->rows_and_columns; line++) {
        uint32_t spot = 0;
        double worth = urgency(learner, line, &spot);
        if (worth > best) {
            best = worth;
            *choice = spot;
        }
    }
    return best > 0;
}

// False if the board is impossible.
static bool settle(Learner *learner)
{
    Clauses *clauses = learner->clauses;
    for (Conflict conflict; !clauses_propagate(clauses, &conflict);) {
        if (clauses->level == 0)
            return false;
        learn(learner, &conflict);
        if (clauses->learnt_count > learner->most_kept || !clauses_have_room(clauses)) {
            clauses_undo_to(clauses, 0);
            clauses_forget(clauses);
            learner->most_kept += MORE_KEPT;
        }
    }
    return true;
}

QueensOutcome learner_search(Learner *learner, uint64_t choices, Effort *effort, Spot *queens)
{
    Clauses *clauses = learner->clauses;
    for (;; choices--) {
        uint32_t choice = 0;
        if (!settle(learner))
            return QUEENS_IMPOSSIBLE;
        if (!choose(learner, &choice))
            break;
        if (choices == 0 || !effort_node(effort, clauses->steps + clauses->spot_count))
            return QUEENS_UNKNOWN;
        clauses->steps = 0;
        clauses->level++;
        clauses_assume(clauses, queen_on(choice), CHOSEN);
    }
    for (uint32_t spot = 0; spot < clauses->spot_count; spot++)
        if (clauses->truths[queen_on(spot)] == HOLDS)
            *queens++ = clauses->spots[spot];
    return QUEENS_SOLVED;
}

Learner *learner_new(const Grid *grid, Random *random)
{
    Learner *learner = calloc(1, sizeof *learner);
    if (!learner || !(learner->clauses = clauses_new(grid))) {
        free(learner);
        return NULL;
    }
    learner->bump = 1;
    learner->most_kept = FIRST_KEPT;
    for (uint32_t spot = 0; spot < grid->live; spot++)
        learner->activity[spot] = random_unit(random);
    return learner;
}

void learner_free(Learner *learner)
{
    if (learner)
        clauses_free(learner->clauses);
    free(learner);
}
