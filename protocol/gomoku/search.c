#include "protocol/gomoku/search.h"

#include <math.h>
#include <stdlib.h>

#include "engine/gomoku/classic/classic.h"
#include "protocol/gomoku/points.h"
#include "protocol/text/fields.h"
#include "protocol/text/memory.h"

// The classic engine keeps no time of its own, so on a clock it gets this part of what is left.
enum { CLASSIC_CLOCK_SHARES = 20 };

static json_t *line_to_json(const SearchLine *line, Engine engine)
{
    json_t *object = json_object();
    field_set(object, "move", point_to_json(line->pv[0]));
    field_set_integer(object, "score", line->score);
    if (engine == ENGINE_MAIN) // classic scores are not calibrated
        field_set(object, "win_rate", json_real(round(search_win_rate(line->score) * 1e3) / 1e3));
    if (line->win_in)
        field_set_integer(object, "win_in", line->win_in);
    field_set(object, "pv", points_to_json(line->pv, line->length));
    return object;
}

json_t *search_result_to_json(const SearchResult *result, Engine engine, Micros took,
                              bool with_lines)
{
    json_t *object = line_to_json(&result->lines[0], engine);
    field_set_integer(object, "depth", result->depth);
    field_set_integer(object, "nodes", (int64_t)result->nodes);
    field_set_integer(object, "ms", took / MICROS_PER_MS);
    if (with_lines) {
        json_t *lines = json_array();
        for (int i = 0; i < result->line_count; i++)
            json_array_append_new(lines, line_to_json(&result->lines[i], engine));
        field_set(object, "lines", lines);
    }
    return object;
}

static json_t *bound_to_json(Score bound)
{
    return abs(bound) >= CLASSIC_INFINITY / 2 ? json_null() : json_integer(bound);
}

static void add_trace(json_t *object, const ClassicTrace *trace)
{
    json_t *steps = json_array();
    for (const ClassicStep *step = trace->steps; step < trace->steps + trace->count; step++)
        json_array_append_new(
            steps, json_pack("{s:i, s:o, s:i, s:o, s:o, s:i, s:b}", "ply", step->ply, "move",
                             point_to_json(step->move), "stone_score", step->stone_score, "alpha",
                             bound_to_json(step->alpha), "beta", bound_to_json(step->beta), "value",
                             step->value, "cutoff", step->cutoff));
    field_set(object, "steps", steps);
    field_set_boolean(object, "steps_truncated", trace->truncated);
}

typedef struct {
    Work *work;
    bool with_lines;
} Reporter;

static void report_classic(void *context, const SearchResult *so_far, double done)
{
    const Reporter *reporter = context;
    json_t *fields = search_result_to_json(
        so_far, ENGINE_CLASSIC, clock_now() - reporter->work->arrival, reporter->with_lines);
    field_set(fields, "done", json_real(done));
    work_report(reporter->work, fields);
}

static void run_classic(Work *work, const Position *position, const SearchSettings *settings,
                        const SearchLimits *limits, ClassicTrace *trace, SearchResult *result)
{
    ClassicLimits classic = {
        .depth = limits->depth,
        .no_pruning = !settings->pruning,
        .nodes = limits->nodes,
        .control = limits->control,
        .trace = trace->steps ? trace : NULL,
        .on_progress = report_classic,
        .context = &(Reporter){work, limits->lines > 0},
    };
    Micros share_ends = clock_now() + limits->time_left / CLASSIC_CLOCK_SHARES;
    if (limits->time_left && (!classic.control.deadline || share_ends < classic.control.deadline))
        classic.control.deadline = share_ends;
    classic_search(position, &classic, result);
}

SearchLimits search_limits_for(Work *work, const SearchSettings *settings, SearchLimits limits)
{
    if (settings->time_ms)
        work_limit_time(work, settings->time_ms);
    limits.level = settings->level;
    limits.depth = settings->depth;
    limits.nodes = (uint64_t)settings->nodes;
    limits.seed = (uint64_t)settings->seed;
    limits.max_hash_bytes = work->allowance.hash_bytes;
    limits.control = work->control;
    if (limits.threads > work->allowance.threads)
        limits.threads = work->allowance.threads;
    return limits;
}

json_t *search_to_json(Work *work, const Position *position, const SearchSettings *settings,
                       SearchLimits limits, Point *move)
{
    limits = search_limits_for(work, settings, limits);
    ClassicTrace trace = {.capacity = CLASSIC_TRACE_LIMIT};
    if (settings->trace)
        trace.steps = allocate(trace.capacity * sizeof *trace.steps);

    SearchResult result;
    Micros started = clock_now();
    if (settings->engine == ENGINE_CLASSIC)
        run_classic(work, position, settings, &limits, &trace, &result);
    else
        search_run(work->searcher, position, &limits, &result);

    json_t *object =
        search_result_to_json(&result, settings->engine, clock_now() - started, limits.lines > 0);
    if (trace.steps)
        add_trace(object, &trace);
    free(trace.steps);
    if (move)
        *move = result.lines[0].pv[0];
    return object;
}
