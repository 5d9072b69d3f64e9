// The main gomoku engine: finds the best moves in a position, within limits.
// A Searcher is one thread's search memory, reused from search to search; no result depends on
// what it searched before.
#pragma once

#include <stddef.h>

#include "engine/common/control.h"
#include "engine/gomoku/rules/point_set.h"
#include "engine/gomoku/rules/position.h"

// Changes whenever the same seed, settings and position may give another move.
enum { ENGINE_VERSION = 2 };

enum {
    LEVEL_MIN = 1,
    LEVEL_MAX = 10,
    SEARCH_MAX_DEPTH = 64,
    SEARCH_MAX_LINES = 16,
    SEARCH_MAX_PV = 128,
    SEARCH_MAX_THREADS = 64,
};

typedef struct {
    Score score; // for the side that plays pv[0]
    int win_in;  // 0 unless proven: plies to the five, counting pv[0]; negative for a loss
    int length;  // at least 1; pv[0] is POINT_PASS only when no point is legal
    Point pv[SEARCH_MAX_PV];
} SearchLine;

typedef struct {
    int depth;
    uint64_t nodes;
    int line_count;
    SearchLine lines[SEARCH_MAX_LINES]; // best first, or with `balance` most even first
} SearchResult;

// Zero means "no limit" or "the default" in every field.
typedef struct {
    int level; // 0 is full strength; with a level, the other limits only cap it
    int depth;
    uint64_t nodes;
    uint64_t seed;
    int lines;
    int threads;           // at most; a search with no level starts helpers and joins them
    bool analysis;         // search a forced move too, where play would answer at once
    bool remember;         // start from the last search's table: stronger, but not repeatable
    bool patterns_only;    // evaluate without the network, as levels 1 to 8 always do
    bool steady;           // with level 9's network and settings, which no training changes
    Micros time_left;      // on the mover's game clock, from which the search budgets this move
    Micros increment;      // added to that clock after each move
    size_t max_hash_bytes; // the table is otherwise sized to the budget
    Control control;       // however early it expires, the result has a sensible legal move

    const struct SearchSettings *settings; // for the tuner: in place of those of tuning_values.h

    // Which first moves to consider. The caller owns the sets. If no legal point is left, the one
    // line is a pass.
    const PointSet *only;
    const PointSet *exclude;
    bool distinct; // one move of each set that the position's symmetries make alike

    // Each of these scores every first move on its own, on one thread, and so sees less far.
    bool survey;  // the best lines, as usual
    bool balance; // the lines whose scores are nearest to `bias`
    Score bias;

    // Called on the searching thread with the best so far, after each depth.
    void (*on_progress)(void *context, const SearchResult *so_far);
    // With `survey` or `balance`, called likewise each time that a first move has been scored.
    void (*on_root_move)(void *context, const SearchLine *line);
    void *context;
} SearchLimits;

typedef struct Searcher Searcher;

// Fills the tables for every rule, which the first search under each would otherwise wait for.
void search_prepare(void);

// NULL when memory is short.
Searcher *searcher_new(void);
void searcher_free(Searcher *searcher);

// Forgets what `remember` would keep, and gives the hash table's memory back.
void searcher_clear(Searcher *searcher);

typedef struct {
    size_t bytes;
    int percent_full;
} HashUsage;

HashUsage searcher_hash_usage(const Searcher *searcher);

// The game must not be over.
void search_run(Searcher *searcher, const Position *position, const SearchLimits *limits,
                SearchResult *result);

// What the side with this score can expect of the game, from 0 to 1; a draw counts half.
double search_win_rate(Score score);

// The most nodes that one move at this level searches.
uint64_t level_node_budget(int level);
