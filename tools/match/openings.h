// Opening positions for matches: read from a file, or made so that neither side is ahead.
// A file has one a line: {"moves":["h8","i9"]}, h8 i9, or Gomocup's offsets 0,0, 1,-1.
// Main thread only.
#pragma once

#include <jansson.h>

#include "engine/gomoku/rules/position.h"
#include "protocol/text/error.h"
#include "tools/match/options.h"

// The file's rows, each checked against the rule and size; without a file, the empty board.
// NULL if the file is refused.
json_t *openings_load(const Options *options, Error *error);

// The opening for a pair of games. Each time round the list, the board is turned or mirrored anew.
Position openings_pick(const json_t *openings, const Options *options, int64_t pair);

// Prints new openings on standard output, and exits if there are too few.
void openings_make(const Options *options);

// A new array with the names of a position's moves.
json_t *move_names(const Position *position);
