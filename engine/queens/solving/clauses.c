#include "engine/queens/solving/clauses.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_GLUE = 63 };

static uint32_t words_for(uint32_t size)
{
    return (uint32_t)(sizeof(Clause) + (size + 1) * sizeof(Literal)) / sizeof(uint32_t);
}

static void watch(Clauses *clauses, uint32_t place)
{
    Clause *clause = clause_at(clauses, place);
    for (int i = 0; i < 2; i++) {
        clause->next[i] = clauses->watchers[clause->literals[i]];
        clauses->watchers[clause->literals[i]] = place;
    }
}

uint32_t clauses_add(Clauses *clauses, const Literal *literals, uint32_t size, uint32_t glue)
{
    assert(size >= 2 && clauses->store_used + words_for(size) <= STORE_WORDS);
    uint32_t place = clauses->store_used;
    Clause *clause = clause_at(clauses, place);
    clause->size = (uint16_t)size;
    clause->glue = (uint16_t)(glue < MOST_GLUE ? glue : MOST_GLUE);
    memcpy(clause->literals, literals, size * sizeof *literals);
    clauses->store_used += words_for(size);
    clauses->learnt_count += glue > 0;
    watch(clauses, place);
    return place;
}

bool clauses_have_room(const Clauses *clauses)
{
    return clauses->store_used + words_for(LEARNING_MAX_SPOTS) <= STORE_WORDS;
}

static void list_lines(Clauses *clauses, const Grid *grid)
{
    uint32_t end = 0;
    for (uint32_t line = 0; line < grid_lines(grid); line++)
        clauses->line_starts[line] = end += grid->spots_on[line];
    clauses->line_starts[grid_lines(grid)] = end;
    for (uint32_t spot = 0; spot < grid->live; spot++)
        for (int kind = 0; kind < LINE_KINDS; kind++)
            clauses->line_spots[--clauses->line_starts[grid->spots[spot].lines[kind]]] =
                queen_on(spot);
}

Clauses *clauses_new(const Grid *grid)
{
    assert(grid->live <= LEARNING_MAX_SPOTS);
    Clauses *clauses = calloc(1, sizeof *clauses);
    uint32_t *line_starts = calloc(grid_lines(grid) + 1, sizeof *line_starts);
    if (!clauses || !line_starts) {
        free(clauses);
        free(line_starts);
        return NULL;
    }
    memcpy(clauses->spots, grid->spots, grid->live * sizeof *grid->spots);
    clauses->spot_count = grid->live;
    clauses->rows_and_columns = grid->first_line[LINE_FALLING];
    clauses->line_starts = line_starts;
    clauses->store_used = NO_CLAUSE + 1;
    list_lines(clauses, grid);
    for (uint32_t line = 0; line < clauses->rows_and_columns; line++) {
        const Literal *queens = &clauses->line_spots[line_starts[line]];
        assert(grid->spots_on[line] > 0);
        if (grid->spots_on[line] > 1)
            clauses_add(clauses, queens, grid->spots_on[line], 0);
        else if (clauses->truths[queens[0]] == UNKNOWN)
            clauses_assume(clauses, queens[0], CHOSEN);
    }
    return clauses;
}

void clauses_free(Clauses *clauses)
{
    if (clauses)
        free(clauses->line_starts);
    free(clauses);
}

static bool empty_lines(Clauses *clauses, Literal queen, Conflict *conflict)
{
    for (int kind = 0; kind < LINE_KINDS; kind++) {
        const uint32_t *start = &clauses->line_starts[clauses->spots[spot_of(queen)].lines[kind]];
        clauses->steps += start[1] - start[0];
        for (uint32_t i = start[0]; i < start[1]; i++) {
            Literal other = clauses->line_spots[i];
            if (clauses->truths[other] == UNKNOWN) {
                clauses_assume(clauses, opposite(other), BY_QUEEN + queen);
            } else if (clauses->truths[other] == HOLDS && other != queen) {
                *conflict = (Conflict){conflict->pair, 2, {opposite(queen), opposite(other)}};
                return false;
            }
        }
    }
    return true;
}

// Each clause that watches a failed literal finds another to watch, or has one way left to hold.
static bool visit_watchers(Clauses *clauses, Literal failed, Conflict *conflict)
{
    const uint8_t *truths = clauses->truths;
    for (uint32_t *link = &clauses->watchers[failed]; *link != NO_CLAUSE;) {
        uint32_t place = *link;
        Clause *clause = clause_at(clauses, place);
        Literal *literals = clause->literals;
        int side = literals[1] == failed;
        Literal other = literals[!side];
        clauses->steps++;
        if (truths[other] == HOLDS) {
            link = &clause->next[side];
            continue;
        }
        uint32_t i = 2;
        while (i < clause->size && truths[literals[i]] == FAILS)
            i++;
        if (i < clause->size) {
            literals[side] = literals[i];
            literals[i] = failed;
            *link = clause->next[side];
            clause->next[side] = clauses->watchers[literals[side]];
            clauses->watchers[literals[side]] = place;
        } else if (truths[other] == FAILS) {
            *conflict = (Conflict){.literals = literals, .size = clause->size};
            return false;
        } else {
            clauses_assume(clauses, other, place);
            link = &clause->next[side];
        }
    }
    return true;
}

bool clauses_propagate(Clauses *clauses, Conflict *conflict)
{
    // Queens go first: their lines are cheap, and make for short reasons.
    for (uint32_t emptied = clauses->propagated; clauses->propagated < clauses->trail_length;) {
        for (; emptied < clauses->trail_length; emptied++)
            if (is_queen(clauses->trail[emptied]) &&
                !empty_lines(clauses, clauses->trail[emptied], conflict))
                return false;
        if (!visit_watchers(clauses, opposite(clauses->trail[clauses->propagated++]), conflict))
            return false;
    }
    return true;
}

void clauses_undo_to(Clauses *clauses, uint16_t level)
{
    for (; clauses->trail_length > 0; clauses->trail_length--) {
        Literal last = clauses->trail[clauses->trail_length - 1];
        if (clauses->levels[spot_of(last)] <= level)
            break;
        clauses->truths[last] = clauses->truths[opposite(last)] = UNKNOWN;
    }
    if (clauses->propagated > clauses->trail_length)
        clauses->propagated = clauses->trail_length;
    clauses->level = level;
}

static uint32_t after(Clauses *clauses, uint32_t place)
{
    return place + words_for(clause_at(clauses, place)->size);
}

// Halves are by words, so the store is sure to have room afterwards. Older clauses go first.
void clauses_forget(Clauses *clauses)
{
    assert(clauses->level == 0);
    uint32_t end = clauses->store_used;
    int64_t words[MOST_GLUE + 1] = {0};
    for (uint32_t place = NO_CLAUSE + 1; place < end; place = after(clauses, place))
        words[clause_at(clauses, place)->glue] += after(clauses, place) - place;
    int64_t to_drop = (end - words[0]) / 2;
    int loosest = MOST_GLUE;
    while (loosest > 1 && to_drop > words[loosest])
        to_drop -= words[loosest--];

    memset(clauses->watchers, 0, 2 * clauses->spot_count * sizeof *clauses->watchers);
    clauses->store_used = NO_CLAUSE + 1;
    clauses->learnt_count = 0;
    for (uint32_t place = NO_CLAUSE + 1, next; place < end; place = next) {
        next = after(clauses, place);
        int glue = clause_at(clauses, place)->glue;
        if (glue > loosest || (glue == loosest && to_drop > 0)) {
            to_drop -= glue == loosest ? next - place : 0;
            continue;
        }
        memmove(&clauses->store[clauses->store_used], &clauses->store[place],
                (next - place) * sizeof *clauses->store);
        watch(clauses, clauses->store_used);
        clauses->store_used += next - place;
        clauses->learnt_count += glue > 0;
    }
    clauses->steps += end;
}
