// Test cases from JSON Lines files, and positions written as text. A fault fails the running test.
// Link the target `test_support`. The caller releases the arrays with json_decref.
#pragma once

#include <jansson.h>

#include "engine/gomoku/rules/position.h"

// The rows of a file under tests/data, such as "gomoku/tactics.jsonl".
json_t *cases_load(const char *name);

// The path of a file under ../shared/data, valid until the next call. Skips the running test,
// saying so, where the file is absent.
const char *shared_path(const char *name);

// The rows of a file under ../shared/data, skipping likewise.
json_t *cases_load_shared(const char *name);

// Whether an array of point names holds `point`.
bool case_lists(const json_t *names, Point point);

// The position in a row's rule, size, width, height, black, white, turn and moves.
Position case_position(const json_t *row, Rule default_rule);

Point point_named(const char *name);

// Plays moves such as "h8 i9 pass", which must be legal.
void play_moves(Position *position, const char *moves);

// A square board after `moves`.
Position position_after(Rule rule, int side, const char *moves);

// A square board with stones such as "h8 i9" set up.
Position position_with(Rule rule, int side, const char *black, const char *white, Color turn);
