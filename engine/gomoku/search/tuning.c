#include "engine/gomoku/search/tuning.h"

const SearchSettings STEADY_SETTINGS = {
#define SETTING(name, steady, tuned, step, least) steady,
#include "engine/gomoku/search/tuning_values.h"
#undef SETTING
};

const SearchSettings TUNED_SETTINGS = {
#define SETTING(name, steady, tuned, step, least) tuned,
#include "engine/gomoku/search/tuning_values.h"
#undef SETTING
};
