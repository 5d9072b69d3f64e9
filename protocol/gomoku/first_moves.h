// Which first moves an analysis is about, and whether it wants the best of them or the most even.
// Plain values; any thread.
#pragma once

#include "engine/gomoku/search/search.h"
#include "protocol/wire/args.h"

// All zeros is an ordinary analysis.
typedef struct {
    PointSet only; // empty for any
    PointSet exclude;
    bool distinct;
    bool balance;
} FirstMoves;

extern const ArgSpec FIRST_MOVES_ARGS[];

// The first of FIRST_MOVES_ARGS that asks for anything, or NULL.
const char *first_moves_field_given(const Args *args);

// Refuses a move in `only` that cannot be played, and a choice that leaves no move.
bool first_moves_from_args(const Args *args, const Position *position, FirstMoves *moves,
                           Error *error);

// NULL for an ordinary analysis.
json_t *first_moves_to_json(const FirstMoves *moves);
bool first_moves_from_json(json_t *object, const Position *position, FirstMoves *moves,
                           Error *error);

// `limits` then points into `moves`.
void first_moves_apply(const FirstMoves *moves, SearchLimits *limits);
