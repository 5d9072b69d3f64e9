// What to tell someone whose line could not be put as a command: what to type instead. Nothing is
// done on their behalf, so a loose match is enough. Any thread.
#pragma once

#include "protocol/text/buffer.h"
#include "protocol/text/text.h"

// For a move that is given as numbers, or only half given: "5,5", "x=5 y=5", "55", "e".
bool advise_on_point(Text line, Buffer *advice);

// By a word that stands anywhere in the line.
bool advise_on_keyword(Text line, bool (*is_a_command)(Text line), Buffer *advice);
