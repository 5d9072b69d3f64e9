// What a record says of its opening: the rule, in RU; its name, in ON; and the fifth moves that
// were offered, in FA. Any thread.
#pragma once

#include "engine/gomoku/rules/openings.h"
#include "protocol/trees/tree.h"

// A rule as people write it, such as "Soosyrv-8", from its name on the wire.
const char *opening_title(const char *name);

// OPENING_NONE if the record names none that we have.
OpeningRule tree_opening_rule(const MoveTree *tree);

// The offer, with the fifth that was played; no points if the record has none. `position` is the
// main line's.
Choice tree_fifths(const MoveTree *tree, const Position *position);

// These are for a tree that tree_from_position has made, and keep what it says already.
// `rule_title` is that of the game's own rule, such as "Renju".
void tree_set_opening_rule(MoveTree *tree, const char *rule_title, OpeningRule opening);
void tree_set_opening_name(MoveTree *tree, const Position *position);
void tree_add_fifths(MoveTree *tree, const Position *position, const Point *fifths, int count);
