// The 26 named openings of renju: the ways to place three stones around the centre, rotations and
// reflections aside. Constant data; any thread.
#pragma once

#include "engine/gomoku/rules/position.h"

typedef struct {
    const char *code; // D for direct or I for indirect, and a number from 1 to 13
    const char *name;
    const char *kanji;
    int dx; // of the third stone from the first, with the second above the first or to its
    int dy; // upper right
} NamedOpening;

// The opening of a renju game's first three moves, or NULL.
const NamedOpening *named_opening_of(const Position *position);
