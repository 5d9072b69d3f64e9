#include "engine/gomoku/search/survey.h"

#include "engine/common/numbers.h"
#include "engine/gomoku/search/lines.h"

enum {
    FULL_DEPTH_MARGIN = 2,  // moves beyond the lines asked for that are searched in full
    PLIES_PER_DOUBLING = 3, // a move twice as far down the order is searched this much less deeply
};

typedef struct {
    int depth; // 0 until it has been searched
    SearchLine line;
} RootMove;

typedef struct {
    SearchWorker *worker;
    const SearchLimits *limits;
    int lines;
    int count;
    RootMove *order[BOARD_MAX_POINTS]; // most wanted first, and those not yet searched last
    RootMove moves[BOARD_MAX_POINTS];
} Survey;

static void list_moves(Survey *survey)
{
    SearchWorker *worker = survey->worker;
    Picker picker;
    worker_begin_picking(worker, &picker, POINT_NONE, POINT_NONE);
    survey->count = 0;
    do {
        for (Point move; (move = picker_next(&picker)) != POINT_NONE;) {
            if (!worker_may_start_with(worker, move))
                continue;
            RootMove *root = &survey->moves[survey->count];
            *root = (RootMove){.line = {.length = 1, .pv = {move}}};
            survey->order[survey->count++] = root;
        }
    } while (picker_widen(&picker));
}

// Lower is more wanted.
static Score distance(const Survey *survey, const RootMove *move)
{
    if (move->depth == 0)
        return INT32_MAX;
    return survey->limits->balance ? abs(move->line.score - survey->limits->bias)
                                   : -move->line.score;
}

// An insertion sort: the moves are nearly in order already, and ties fall the same way everywhere.
static void sort_moves(Survey *survey)
{
    for (int i = 1; i < survey->count; i++) {
        RootMove *moving = survey->order[i];
        int j = i;
        for (; j > 0 && distance(survey, survey->order[j - 1]) > distance(survey, moving); j--)
            survey->order[j] = survey->order[j - 1];
        survey->order[j] = moving;
    }
}

// The first move that has been searched less deeply than its place deserves, or NULL. A move that
// climbs the order is thereby searched again, so the lines reported all have the full depth.
static RootMove *next_due(const Survey *survey, int depth, int *due_depth)
{
    for (int place = 0; place < survey->count; place++) {
        unsigned band = (unsigned)(place / (survey->lines + FULL_DEPTH_MARGIN));
        int doublings = 31 - __builtin_clz(band + 1);
        *due_depth = int_max(depth - PLIES_PER_DOUBLING * doublings, 1);
        RootMove *move = survey->order[place];
        if (move->depth < *due_depth && !move->line.win_in)
            return move;
    }
    return NULL;
}

static bool search_alone(Survey *survey, RootMove *move, int depth)
{
    SearchWorker *worker = survey->worker;
    RootFilter filter = worker->root;
    worker->root = (RootFilter){.restricted = true, .exhaustive = true};
    point_set_add(&worker->root.allowed, move->line.pv[0]);
    SearchLine line = move->line;
    bool finished = search_line(worker, depth, &line);
    worker->root = filter;
    if (finished)
        *move = (RootMove){depth, line};
    return finished;
}

// False if the worker stopped first.
static bool survey_depth(Survey *survey, const Deepening *plan, int depth)
{
    int due_depth;
    for (RootMove *move; (move = next_due(survey, depth, &due_depth));) {
        if (!search_alone(survey, move, due_depth))
            return false;
        if (plan->on_root_move)
            plan->on_root_move(plan->context, &move->line);
        sort_moves(survey);
    }
    return true;
}

// True if any of the lines may yet change.
static bool report(const Survey *survey, int depth, SearchResult *result)
{
    bool open = false;
    for (int i = 0; i < int_min(survey->lines, survey->count) && survey->order[i]->depth; i++) {
        result->depth = depth;
        result->line_count = i + 1;
        result->lines[i] = survey->order[i]->line;
        complete_line(survey->worker, &result->lines[i], depth);
        open |= !result->lines[i].win_in;
    }
    return open;
}

void survey_root_moves(SearchWorker *worker, const Deepening *plan, const SearchLimits *limits,
                       SearchResult *result)
{
    result_of_move(worker, likeliest_root_move(worker), result);
    Survey *survey = malloc(sizeof *survey);
    if (!survey)
        return;
    survey->worker = worker;
    survey->limits = limits;
    survey->lines = plan->lines;
    list_moves(survey);
    for (int depth = 1; depth <= plan->last_depth; depth++) {
        if (!survey_depth(survey, plan, depth)) {
            if (depth == 1)
                report(survey, 0, result);
            break;
        }
        bool open = report(survey, depth, result);
        if (plan->on_depth)
            plan->on_depth(plan->context, result);
        if (!open || !budget_allows_deepening(plan->budget, 0, 0))
            break;
    }
    free(survey);
}
