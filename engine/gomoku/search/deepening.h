// Iterative deepening on one worker: searches the root ever deeper, for one line or several, and
// keeps a result that is fit to play at every moment. Private to the main engine.
#pragma once

#include "engine/gomoku/search/budget.h"
#include "engine/gomoku/search/worker.h"

typedef struct {
    const SearchBudget *budget;
    int lines;
    int first_depth;
    int last_depth;
    int depths_after_proof; // spent looking for a shorter win, or a longer defence
    void (*on_depth)(void *context, SearchResult *so_far);       // may be NULL
    void (*on_root_move)(void *context, const SearchLine *line); // likewise; a survey's only
    void *context;
} Deepening;

// Fills all of `result` but its node count.
void deepen(SearchWorker *worker, const Deepening *plan, SearchResult *result);
