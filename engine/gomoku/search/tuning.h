// The search's margins, reductions and extensions. Constant data; any thread.
#pragma once

enum { ONE_PLY = 16 };

typedef struct SearchSettings {
#define SETTING(name, steady, tuned, step, least) int name;
#include "engine/gomoku/search/tuning_values.h"
#undef SETTING
} SearchSettings;

extern const SearchSettings STEADY_SETTINGS;
extern const SearchSettings TUNED_SETTINGS;
