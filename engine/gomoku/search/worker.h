// One thread's share of a search: its board, what it has learnt, and its budget.
// Private to the main engine. A Searcher owns one, and each helper thread another.
#pragma once

#include "engine/gomoku/eval/score.h"
#include "engine/gomoku/search/claims.h"
#include "engine/gomoku/search/picker.h"
#include "engine/gomoku/search/search.h"
#include "engine/gomoku/search/table.h"

enum {
    WORKER_MAX_PLY = SEARCH_MAX_PV - 1, // the search of fours may go further
    WORKER_POLL_NODES = 128,
};

// What the search keeps for each ply of the line that it is in.
typedef struct {
    Score estimate; // the evaluation, corrected by history
    Point killer;
    int pv_length;
    Point pv[SEARCH_MAX_PV];
} SearchFrame;

// Counts nodes, and notices when the search must end.
typedef struct {
    uint64_t nodes;
    uint64_t node_limit;
    _Atomic int64_t *spare_nodes; // from which threads raise their limits; may be NULL
    Control control;
    const atomic_bool *dismissed;      // raised when the main thread has finished; may be NULL
    _Atomic uint64_t *published_nodes; // where another thread reads `nodes`; may be NULL
    bool stopped;                      // once set, scores coming back mean nothing
} NodeCounter;

// The first moves that a search may choose. All zeros is any.
typedef struct {
    bool restricted;
    bool exhaustive;  // none of the allowed moves is pruned, however unlikely
    PointSet allowed; // all legal
} RootFilter;

typedef struct {
    Evaluator evaluator;
    Board board;
    Table *table;
    Claims *claims; // NULL in a search on one thread
    const SearchSettings *settings;
    History history[2];
    SearchFrame frames[WORKER_MAX_PLY + 1];

    int max_fours; // the longest run of fours that a leaf looks for
    NodeCounter counter;

    RootFilter root;
    int root_depth;
    int taken_count; // root moves that belong to better lines, and are skipped
    Point taken[SEARCH_MAX_LINES];
    SearchLine root_line; // the best at the root in this call of search_root; length 0 if none
} SearchWorker;

// Searches the root to `depth` plies. As soon as a move is found to score above alpha, it is in
// `root_line`, even if the worker then stops.
Score search_root(SearchWorker *worker, Score alpha, Score beta, int depth, Point first_move);

// A win for the side to move by fours alone, or 0. `move`, unless NULL, receives the first.
Score search_fours(SearchWorker *worker, Point *move);

static inline void counter_poll(NodeCounter *counter)
{
    if (counter->published_nodes)
        *counter->published_nodes = counter->nodes;
    counter->stopped |=
        control_expired(&counter->control) || (counter->dismissed && *counter->dismissed);
}

static inline bool counter_draw_spare_nodes(NodeCounter *counter)
{
    int64_t spare =
        counter->spare_nodes ? atomic_fetch_sub(counter->spare_nodes, WORKER_POLL_NODES) : 0;
    if (spare > 0)
        counter->node_limit += spare < WORKER_POLL_NODES ? (uint64_t)spare : WORKER_POLL_NODES;
    return spare > 0;
}

// Plays a move and counts the node, unless the budget is spent.
static inline bool worker_play(SearchWorker *worker, Point move)
{
    NodeCounter *counter = &worker->counter;
    // Not before the first node, so that even a search that begins too late has looked ahead.
    if (counter->nodes % WORKER_POLL_NODES == WORKER_POLL_NODES - 1)
        counter_poll(counter);
    counter->stopped |= counter->nodes >= counter->node_limit && !counter_draw_spare_nodes(counter);
    if (counter->stopped)
        return false;
    counter->nodes++;
    board_play(&worker->board, move);
    return true;
}

static inline void worker_begin_picking(SearchWorker *worker, Picker *picker, Point hash_move,
                                        Point killer)
{
    picker_begin(picker, &worker->board, &worker->evaluator, worker->settings,
                 &worker->history[worker->board.turn], hash_move, killer);
}

static inline bool worker_has_taken(const SearchWorker *worker, Point root_move)
{
    for (int i = 0; i < worker->taken_count; i++)
        if (worker->taken[i] == root_move)
            return true;
    return false;
}

static inline bool worker_may_start_with(const SearchWorker *worker, Point move)
{
    return (!worker->root.restricted || point_set_has(&worker->root.allowed, move)) &&
           !worker_has_taken(worker, move);
}
