// Makes sense of the free text in which records give a rule, a size or a result, and names those
// for writing. Pure functions; any thread.
#pragma once

#include "protocol/records/record.h"

// From a rule's name, an opening system or a tournament. False, leaving `rule`, if it names none.
bool hint_rule(const char *text, Rule *rule);

// "B+R", "0-1", "Draw" and the like. "1-0" is a win for black.
Outcome hint_outcome(const char *text);

// As SGF's RE has it.
const char *hint_outcome_text(Outcome outcome);

// "15", "21x18" or "21:18", whatever follows.
bool hint_size(const char *text, int *width, int *height);

// Takes the digits at `*text`. A number too large for any board stays so, without overflow.
bool hint_take_number(const char **text, int *number);

// "Freestyle", "Renju"...
const char *hint_rule_title(Rule rule);
