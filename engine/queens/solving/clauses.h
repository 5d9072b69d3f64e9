// The state of the learning search: which spots have a queen or cannot, why, and the clauses that
// pass that on. Lines need no clauses for "at most one": a queen empties her lines directly.
// It owns its arrays; one thread at a time.
#pragma once

#include "engine/queens/solving/learning.h"

// Twice a spot's number for "a queen is here", and one more for "none is".
typedef uint16_t Literal;

static inline Literal queen_on(uint32_t spot)
{
    return (Literal)(2 * spot);
}

static inline Literal opposite(Literal literal)
{
    return literal ^ 1;
}

static inline uint32_t spot_of(Literal literal)
{
    return literal / 2U;
}

static inline bool is_queen(Literal literal)
{
    return literal % 2 == 0;
}

// At least one literal holds. The first two are watched: each has the clause in its list.
typedef struct {
    uint32_t next[2]; // in those lists
    uint16_t size;
    uint16_t glue; // the choices that it involved when learnt; 0 for a row's or a column's
    Literal literals[];
} Clause;

// A clause is named by its place in the store, in words. No place has the top bit.
enum { NO_CLAUSE = 0, STORE_WORDS = 3 << 20 };

// Why a literal holds: a clause, or BY_QUEEN plus the literal of the queen that attacks it.
typedef uint32_t Reason;
enum { CHOSEN = NO_CLAUSE, BY_QUEEN = 1 << 30 };

typedef enum { UNKNOWN, HOLDS, FAILS } Truth;

typedef struct {
    Spot spots[LEARNING_MAX_SPOTS];
    uint32_t spot_count;
    uint32_t rows_and_columns;
    uint32_t *line_starts; // in `line_spots`
    uint16_t line_spots[LINE_KINDS * LEARNING_MAX_SPOTS];

    uint8_t truths[2 * LEARNING_MAX_SPOTS];
    uint16_t levels[LEARNING_MAX_SPOTS]; // how many choices had been made when each was settled
    Reason reasons[LEARNING_MAX_SPOTS];
    Literal trail[LEARNING_MAX_SPOTS];
    uint32_t trail_length;
    uint32_t propagated;
    uint16_t level;
    uint64_t steps; // of work, since the caller last took them

    uint32_t watchers[2 * LEARNING_MAX_SPOTS];
    uint32_t store_used;
    uint32_t learnt_count;
    uint32_t store[STORE_WORDS];
} Clauses;

// Every open row and column has a live spot. NULL when memory is short.
Clauses *clauses_new(const Grid *grid);
void clauses_free(Clauses *clauses);

static inline Clause *clause_at(Clauses *clauses, uint32_t place)
{
    return (Clause *)&clauses->store[place];
}

static inline void clauses_assume(Clauses *clauses, Literal literal, Reason reason)
{
    clauses->truths[literal] = HOLDS;
    clauses->truths[opposite(literal)] = FAILS;
    clauses->levels[spot_of(literal)] = clauses->level;
    clauses->reasons[spot_of(literal)] = reason;
    clauses->trail[clauses->trail_length++] = literal;
}

// The literals that cannot all fail, but do.
typedef struct {
    const Literal *literals;
    uint32_t size;
    Literal pair[2];
} Conflict;

// Draws every consequence of the trail. False at a conflict.
bool clauses_propagate(Clauses *clauses, Conflict *conflict);

void clauses_undo_to(Clauses *clauses, uint16_t level);

// Room for a clause of any length.
bool clauses_have_room(const Clauses *clauses);

// Of two literals or more.
uint32_t clauses_add(Clauses *clauses, const Literal *literals, uint32_t size, uint32_t glue);

// Forgets the looser half of the learnt clauses. No choice may be standing.
void clauses_forget(Clauses *clauses);
