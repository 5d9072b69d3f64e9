// The search's margins, reductions and extensions, as constants. The tuner, tools/train/tune.c,
// compiles the search with them as variables.
#pragma once

enum { ONE_PLY = 16 };

#ifdef SETTINGS_ARE_VARIABLES
#define SETTING(name, value, step) extern int(name);
#else
#define SETTING(name, value, step) enum { name = (value) };
#endif
#include "engine/gomoku/search/tuning_values.h"
#undef SETTING
