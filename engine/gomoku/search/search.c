#include "engine/gomoku/search/search.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

#include "engine/common/numbers.h"
#include "engine/common/pages.h"
#include "engine/common/random.h"
#include "engine/gomoku/board/threats.h"
#include "engine/gomoku/search/deepening.h"
#include "engine/gomoku/search/levels.h"
#include "engine/gomoku/search/lines.h"
#include "engine/gomoku/search/root_moves.h"
#include "engine/gomoku/search/survey.h"

// A search's scores are surer of themselves than the games bear out, so this is above
// SCORE_PER_LOGIT. Fitted by tools/train/calibrate.py.
enum { SCORE_PER_WIN_LOGIT = 220 };

enum {
    FORCED_MOVE_DEPTH = 2, // enough for a score to go with the move
    DEPTHS_AFTER_PROOF_IN_PLAY = 3,
    DEPTHS_AFTER_PROOF_IN_ANALYSIS = 16,
};

struct Searcher {
    SearchWorker worker;
    Table table;
};

typedef struct SmpSearch SmpSearch;

// Helpers search the same root, and help through the table and the claims. Each learns a history of
// its own: a shared one reaches a depth sooner, but chooses worse moves.
typedef struct {
    SmpSearch *smp;
    int number; // from 1
    SearchWorker *worker;
    pthread_t thread;
    _Atomic uint64_t nodes;
    int depth; // once it has ended: the last that it finished, and its best line
    SearchLine line;
} Helper;

// One search, on all its threads.
struct SmpSearch {
    Searcher *searcher;
    const Position *position;
    const SearchLimits *limits;
    SearchBudget budget;
    _Atomic int64_t spare_nodes; // all but the main thread's share, for whichever thread gets on
    RootFilter root;
    Claims claims;
    atomic_bool dismissed;
    int helper_count;
    Helper helpers[SEARCH_MAX_THREADS - 1];
};

void search_prepare(void)
{
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        pattern_values_for(rule);
}

Searcher *searcher_new(void)
{
    Searcher *searcher = aligned_new(_Alignof(Searcher), sizeof *searcher);
    if (!searcher)
        return NULL;
    searcher->table = (Table){0};
    if (!table_begin(&searcher->table, 0, false)) {
        aligned_free(searcher);
        return NULL;
    }
    return searcher;
}

void searcher_free(Searcher *searcher)
{
    if (searcher)
        table_free(&searcher->table);
    aligned_free(searcher);
}

void searcher_clear(Searcher *searcher)
{
    table_clear(&searcher->table);
}

HashUsage searcher_hash_usage(const Searcher *searcher)
{
    const Table *table = &searcher->table;
    return (HashUsage){(table->mask + 1) * sizeof(Bucket), table_percent_full(table)};
}

static void prepare_worker(SmpSearch *smp, SearchWorker *worker, uint64_t node_share)
{
    const Level *level = level_get(smp->limits->level);
    board_set(&worker->board, smp->position);
    bool steady = smp->limits->steady;
    const NetworkWeights *weights = steady ? &STEADY_WEIGHTS : level->weights;
    const SearchSettings *usual = level->is_tuned && !steady ? &TUNED_SETTINGS : &STEADY_SETTINGS;
    worker->settings = smp->limits->settings ? smp->limits->settings : usual;
    evaluator_begin_with(&worker->evaluator, &worker->board,
                         smp->limits->patterns_only ? NULL : weights, random_mix(smp->limits->seed),
                         level->noise);
    memset(worker->history, 0, sizeof worker->history);
    for (int ply = 0; ply <= WORKER_MAX_PLY; ply++)
        worker->frames[ply].killer = POINT_NONE;
    worker->table = &smp->searcher->table;
    worker->claims = smp->budget.threads > 1 ? &smp->claims : NULL;
    worker->max_fours = level->max_fours;
    worker->root = smp->root;
    worker->taken_count = 0;
    worker->counter = (NodeCounter){
        .node_limit = node_share,
        .spare_nodes = &smp->spare_nodes,
        .control = smp->budget.control,
        .dismissed = &smp->dismissed,
    };
}

static void *help(void *argument)
{
    Helper *helper = argument;
    SmpSearch *smp = helper->smp;
    prepare_worker(smp, helper->worker, 0);
    helper->worker->counter.published_nodes = &helper->nodes;
    // Starting at different depths keeps the threads from walking in step.
    Deepening plan = {&smp->budget, .lines = 1, .first_depth = 1 + helper->number % 3,
                      .last_depth = smp->budget.depth};
    SearchResult result;
    deepen(helper->worker, &plan, &result);
    helper->depth = result.depth;
    helper->line = result.lines[0];
    helper->nodes = helper->worker->counter.nodes;
    return NULL;
}

// Starts as many helpers as memory, the system and the time allow.
static void start_helpers(SmpSearch *smp)
{
    while (smp->helper_count < smp->budget.threads - 1 && !control_expired(&smp->budget.control)) {
        Helper *helper = &smp->helpers[smp->helper_count];
        helper->smp = smp;
        helper->number = smp->helper_count + 1;
        helper->worker = aligned_new(_Alignof(SearchWorker), sizeof(SearchWorker));
        if (!helper->worker || pthread_create(&helper->thread, NULL, help, helper) != 0) {
            aligned_free(helper->worker);
            return;
        }
        smp->helper_count++;
    }
}

static void dismiss_helpers(SmpSearch *smp)
{
    smp->dismissed = true;
    for (int i = 0; i < smp->helper_count; i++) {
        pthread_join(smp->helpers[i].thread, NULL);
        aligned_free(smp->helpers[i].worker);
    }
}

// A helper may have got further than the main thread. No estimate displaces a proof.
static void adopt_deepest_line(const SmpSearch *smp, SearchResult *result)
{
    for (const Helper *helper = smp->helpers; helper < &smp->helpers[smp->helper_count]; helper++) {
        if (helper->depth > result->depth && !result->lines[0].win_in) {
            result->depth = helper->depth;
            result->lines[0] = helper->line;
        }
    }
}

static uint64_t count_nodes(const SmpSearch *smp)
{
    uint64_t nodes = smp->searcher->worker.counter.nodes;
    for (int i = 0; i < smp->helper_count; i++)
        nodes += smp->helpers[i].nodes;
    return nodes;
}

static void report_depth(void *context, SearchResult *so_far)
{
    const SmpSearch *smp = context;
    so_far->nodes = count_nodes(smp);
    smp->limits->on_progress(smp->limits->context, so_far);
}

static void report_root_move(void *context, const SearchLine *line)
{
    const SmpSearch *smp = context;
    smp->limits->on_root_move(smp->limits->context, line);
}

// Whether there is nothing to think about: the first stone, or the one block of a four.
static bool is_forced(const Board *board)
{
    Point blocks[BOARD_MAX_POINTS];
    return board->empty_count == board->width * board->height ||
           (board_tally(board, color_other(board->turn))->fives &&
            threats_blocks(board, blocks) <= 1);
}

static void think(SmpSearch *smp, SearchResult *result)
{
    const SearchLimits *limits = smp->limits;
    SearchWorker *worker = &smp->searcher->worker;
    Deepening plan = {
        .budget = &smp->budget,
        .lines = int_clamp(limits->lines, 1, SEARCH_MAX_LINES),
        .first_depth = 1,
        .last_depth = smp->budget.depth,
        .depths_after_proof =
            limits->analysis ? DEPTHS_AFTER_PROOF_IN_ANALYSIS : DEPTHS_AFTER_PROOF_IN_PLAY,
        .on_depth = limits->on_progress ? report_depth : NULL,
        .on_root_move = limits->on_root_move ? report_root_move : NULL,
        .context = smp,
    };
    if (is_survey(limits)) {
        survey_root_moves(worker, &plan, limits, result);
        return;
    }
    if (!limits->analysis && is_forced(&worker->board))
        plan.last_depth = int_min(plan.last_depth, FORCED_MOVE_DEPTH);
    else
        start_helpers(smp);
    deepen(worker, &plan, result);
    dismiss_helpers(smp);
    if (plan.lines == 1)
        adopt_deepest_line(smp, result);
}

void search_run(Searcher *searcher, const Position *position, const SearchLimits *limits,
                SearchResult *result)
{
    SmpSearch smp = {searcher, position, limits, .budget = budget_plan(limits)};
    uint64_t share = smp.budget.nodes / (uint64_t)smp.budget.threads;
    uint64_t spare = smp.budget.nodes - share;
    smp.spare_nodes = spare < INT64_MAX ? (int64_t)spare : INT64_MAX;
    if (root_moves_are_filtered(limits))
        smp.root = (RootFilter){.restricted = true,
                                .exhaustive = limits->only != NULL,
                                .allowed = root_moves_allowed(position, limits)};
    SearchWorker *worker = &searcher->worker;
    table_begin(&searcher->table, smp.budget.hash_bytes, limits->remember);
    prepare_worker(&smp, worker, share);

    Point lapse = limits->lines > 1 || is_survey(limits)
                      ? POINT_NONE
                      : level_lapse(level_get(limits->level), &worker->board, limits->seed);
    if (lapse != POINT_NONE && worker_may_start_with(worker, lapse))
        result_of_move(worker, lapse, result);
    else
        think(&smp, result);
    result->nodes = count_nodes(&smp);
}

double search_win_rate(Score score)
{
    if (score_is_proven(score))
        return score > 0;
    return 1 / (1 + exp(-(double)score / SCORE_PER_WIN_LOGIT));
}
