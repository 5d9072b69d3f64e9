#include "protocol/gomoku/settings.h"

#include "engine/gomoku/classic/classic.h"
#include "protocol/text/fields.h"

// Up to this depth, with pruning, the classic engine takes this long at most.
enum { SHALLOW_CLASSIC_DEPTH = 2, SHALLOW_CLASSIC_MS = 20 };

static const char *const ENGINE_NAMES[] = {"main", "classic", NULL};

const ArgSpec SEARCH_ARGS[] = {
    {"engine", ARG_CHOICE, "the strong engine, or the textbook one", .choices = ENGINE_NAMES,
     .fallback = "main"},
    {"level", ARG_INTEGER, "a calibrated strength, which the limits only cap", .min = LEVEL_MIN,
     .max = LEVEL_MAX},
    {"time_ms", ARG_INTEGER, "the most time, from the request's arrival", .min = 1,
     .max = SETTINGS_MAX_TIME_MS},
    {"nodes", ARG_INTEGER, "the most nodes", .min = 1, .max = INT64_MAX},
    {"depth", ARG_INTEGER, "the most plies; for classic, 6 at most and 2 by default", .min = 1,
     .max = SEARCH_MAX_DEPTH},
    {"seed", ARG_INTEGER, "the same seed gives the same moves", .min = 0, .max = INT64_MAX},
    {"pruning", ARG_BOOLEAN, "for classic: false runs plain minimax", .fallback = "true"},
    {"trace", ARG_BOOLEAN, "for classic: add the tree as it was visited", .fallback = "false"},
    {0},
};

SearchSettings settings_from_args(const Args *args, SearchSettings usual)
{
    SearchSettings settings = {
        .engine = (Engine)args_choice(args, "engine"),
        .level = (int)args_integer(args, "level"),
        .depth = (int)args_integer(args, "depth"),
        .time_ms = args_integer(args, "time_ms"),
        .nodes = args_integer(args, "nodes"),
        .seed = args_has(args, "seed") ? args_integer(args, "seed") : usual.seed,
        .pruning = args_boolean(args, "pruning"),
        .trace = args_boolean(args, "trace"),
    };
    if (settings.engine == ENGINE_CLASSIC) {
        settings.level = 0;
        settings.depth = settings.depth ? settings.depth : CLASSIC_DEFAULT_DEPTH;
    } else if (!settings.level && !settings.depth && !settings.time_ms && !settings.nodes) {
        settings.level = usual.level;
        settings.time_ms = usual.time_ms;
        settings.nodes = usual.nodes;
    }
    return settings;
}

bool settings_check(const Args *args, Error *error)
{
    SearchSettings settings = settings_from_args(args, (SearchSettings){0});
    if (settings.engine == ENGINE_CLASSIC && settings.depth > CLASSIC_MAX_DEPTH)
        return refuse(error, ERROR_BAD_ARGUMENT, "depth",
                      "depth must be from 1 to %d for the classic engine, not %d",
                      CLASSIC_MAX_DEPTH, settings.depth);
    if (settings.engine == ENGINE_MAIN && (settings.trace || !settings.pruning)) {
        const char *field = settings.trace ? "trace" : "pruning";
        return refuse(error, ERROR_BAD_ARGUMENT, field,
                      "%s is a setting of the classic engine only", field);
    }
    return true;
}

static void set_if_given(json_t *object, const char *name, int64_t value)
{
    if (value)
        field_set_integer(object, name, value);
}

json_t *settings_to_json(const SearchSettings *settings)
{
    json_t *object = json_object();
    field_set_string(object, "engine", ENGINE_NAMES[settings->engine]);
    set_if_given(object, "level", settings->level);
    set_if_given(object, "time_ms", settings->time_ms);
    set_if_given(object, "nodes", settings->nodes);
    set_if_given(object, "depth", settings->depth);
    field_set_integer(object, "seed", settings->seed);
    if (settings->engine == ENGINE_CLASSIC) {
        field_set_boolean(object, "pruning", settings->pruning);
        field_set_boolean(object, "trace", settings->trace);
    }
    return object;
}

bool settings_from_json(json_t *object, SearchSettings *settings, Error *error)
{
    if (!json_is_object(object))
        return refuse(error, ERROR_BAD_ARGUMENT, NULL, "search settings must be an object");
    Args args = {&(ArgSpecs){{SEARCH_ARGS}}, object};
    if (!args_check(&args, "search settings", error) || !settings_check(&args, error))
        return false;
    *settings = settings_from_args(&args, (SearchSettings){0});
    return true;
}

static Micros lowered_to(Micros longest, uint64_t limit)
{
    return limit > 0 && limit < (uint64_t)longest ? (Micros)limit : longest;
}

// A node takes about a microsecond.
Micros settings_longest(const SearchSettings *settings)
{
    Micros longest = (Micros)SETTINGS_MAX_TIME_MS * MICROS_PER_MS;
    longest = lowered_to(longest, (uint64_t)settings->time_ms * MICROS_PER_MS);
    longest = lowered_to(longest, (uint64_t)settings->nodes);
    if (settings->engine == ENGINE_MAIN)
        return lowered_to(longest, level_node_budget(settings->level));
    bool is_shallow = settings->depth <= (settings->pruning ? SHALLOW_CLASSIC_DEPTH : 1);
    return lowered_to(longest, is_shallow ? SHALLOW_CLASSIC_MS * MICROS_PER_MS : 0);
}

bool settings_are_quick(const SearchSettings *settings)
{
    return settings_longest(settings) <= COST_QUICK_MS * MICROS_PER_MS;
}
