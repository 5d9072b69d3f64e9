// Plays a whole match, several games at once if asked, and prints its report. Main thread only.
#pragma once

#include "tools/match/options.h"

// Exits if the openings or the results cannot be read.
void match_play(const Options *options);
