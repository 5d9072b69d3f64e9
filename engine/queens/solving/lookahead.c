#include "engine/queens/solving/lookahead.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A search is taken to shrink by this much with each spot that is lost. Anything from 0.88 to 0.97
// does about as well on random boards.
static const double SHRINKAGE = 0.93;

typedef struct {
    uint32_t spot;
    uint32_t queens_before;
} Choice;

struct Lookahead {
    Packing *packing;
    uint32_t rows;
    uint32_t depth;   // how many choices stand
    Choice *choices;  // by depth
    uint64_t *states; // by depth; the one after the deepest is for trials
    bool alive;       // false if the deepest state is a dead end
    Trail trail;
    uint64_t steps;                       // of work, since they were last accounted for
    double shrunk[PACKING_MAX_SPOTS + 1]; // the powers of SHRINKAGE
};

// A line, by the search beneath it.
typedef struct {
    double size;
    uint32_t roomiest; // its spot that leaves the most
} Branching;

typedef enum { TRIED, DROPPED_A_SPOT } Trial;

static uint64_t *state_at(const Lookahead *lookahead, uint32_t depth)
{
    return &lookahead->states[(size_t)depth * lookahead->packing->words];
}

// The guards of the open lines that have the fewest spots. There is an open line.
static void find_tightest(const Packing *packing, const uint64_t *state, uint64_t *tightest)
{
    uint64_t rest[PACKING_MAX_WORDS];
    for (uint32_t word = 0; word < packing->words; word++)
        rest[word] = packing_strip(packing, word, packing_strip(packing, word, state[word]));
    for (uint64_t any = 0; !any;) {
        for (uint32_t word = 0; word < packing->words; word++) {
            rest[word] = packing_strip(packing, word, rest[word]);
            any |= tightest[word] = state[word] & packing->guards[word] & ~rest[word];
        }
    }
}

static Trial try_line(Lookahead *lookahead, uint32_t word, int guard, uint32_t live,
                      Branching *line)
{
    const Packing *packing = lookahead->packing;
    Trail *trail = &lookahead->trail;
    uint64_t *state = state_at(lookahead, lookahead->depth);
    uint64_t *trial = state_at(lookahead, lookahead->depth + 1);
    uint32_t queens = trail->count;
    uint32_t most_left = 0;
    line->size = 0;
    for (uint64_t bits = state[word] & packing_field(packing, word, guard); bits;
         bits &= bits - 1) {
        uint32_t spot = packing_spot(packing, word, bits_first(bits));
        bool possible = packing_place(packing, state, spot, trial, trail);
        lookahead->steps += (uint64_t)(trail->count - queens) * packing->words;
        trail->count = queens;
        if (!possible) {
            lookahead->alive = packing_drop(packing, state, spot, trail);
            return DROPPED_A_SPOT;
        }
        uint32_t left = packing_live(packing, trial);
        line->size += lookahead->shrunk[live - left];
        if (left >= most_left) {
            most_left = left;
            line->roomiest = spot;
        }
    }
    return TRIED;
}

// False if it dropped a spot instead, after which other lines may be the tightest.
static bool choose(Lookahead *lookahead, uint32_t *choice)
{
    const Packing *packing = lookahead->packing;
    const uint64_t *state = state_at(lookahead, lookahead->depth);
    uint64_t tightest[PACKING_MAX_WORDS];
    find_tightest(packing, state, tightest);
    uint32_t live = packing_live(packing, state);
    double smallest = INFINITY;
    bool unchanged = true;
    for (uint32_t word = 0; word < packing->words; word++) {
        for (uint64_t lines = tightest[word]; (lines &= state[word]); lines &= lines - 1) {
            Branching line = {0};
            if (try_line(lookahead, word, bits_first(lines), live, &line) == DROPPED_A_SPOT) {
                if (!lookahead->alive)
                    return false;
                unchanged = false;
            } else if (line.size < smallest) {
                smallest = line.size;
                *choice = line.roomiest;
            }
        }
    }
    return unchanged;
}

static void go_down(Lookahead *lookahead, uint32_t spot)
{
    uint32_t depth = lookahead->depth++;
    lookahead->choices[depth] = (Choice){spot, lookahead->trail.count};
    lookahead->alive = packing_place(lookahead->packing, state_at(lookahead, depth), spot,
                                     state_at(lookahead, depth + 1), &lookahead->trail);
}

static void go_back(Lookahead *lookahead)
{
    Choice failed = lookahead->choices[--lookahead->depth];
    lookahead->trail.count = failed.queens_before;
    lookahead->alive = packing_drop(lookahead->packing, state_at(lookahead, lookahead->depth),
                                    failed.spot, &lookahead->trail);
}

QueensOutcome lookahead_search(Lookahead *lookahead, uint64_t choices, Effort *effort, Spot *queens)
{
    while (!lookahead->alive || lookahead->trail.count < lookahead->rows) {
        if (!effort_work(effort, lookahead->steps))
            return QUEENS_UNKNOWN;
        lookahead->steps = 0;
        uint32_t spot = 0;
        if (!lookahead->alive) {
            if (lookahead->depth == 0)
                return QUEENS_IMPOSSIBLE;
            go_back(lookahead);
        } else if (choose(lookahead, &spot)) {
            if (choices-- == 0 || !effort_node(effort, lookahead->packing->words))
                return QUEENS_UNKNOWN;
            go_down(lookahead, spot);
        }
    }
    for (uint32_t i = 0; i < lookahead->rows; i++)
        queens[i] = lookahead->packing->spots[lookahead->trail.spots[i]];
    return QUEENS_SOLVED;
}

size_t lookahead_bytes(uint32_t rows)
{
    size_t spots = (size_t)rows * rows;
    size_t states = rows + 1 + (spots < PACKING_MAX_SPOTS ? spots : PACKING_MAX_SPOTS);
    return sizeof(Lookahead) + sizeof(Packing) + rows * sizeof(Choice) +
           states * PACKING_MAX_WORDS * sizeof(uint64_t);
}

Lookahead *lookahead_new(const Grid *grid)
{
    Lookahead *lookahead = calloc(1, sizeof *lookahead);
    if (!lookahead)
        return NULL;
    uint32_t rows = lookahead->rows = grid->first_line[LINE_COLUMN];
    const Packing *packing = lookahead->packing = packing_new(grid);
    lookahead->choices = calloc(rows, sizeof(Choice));
    lookahead->states = packing ? calloc(rows + 1, packing->words * sizeof(uint64_t)) : NULL;
    if (!lookahead->choices || !lookahead->states) {
        lookahead_free(lookahead);
        return NULL;
    }
    lookahead->shrunk[0] = 1;
    for (uint32_t lost = 1; lost <= grid->live; lost++)
        lookahead->shrunk[lost] = lookahead->shrunk[lost - 1] * SHRINKAGE;
    memcpy(lookahead->states, packing->start, packing->words * sizeof(uint64_t));
    lookahead->alive = packing_settle(packing, lookahead->states, &lookahead->trail);
    return lookahead;
}

void lookahead_free(Lookahead *lookahead)
{
    if (!lookahead)
        return;
    free(lookahead->packing);
    free(lookahead->choices);
    free(lookahead->states);
    free(lookahead);
}
