// One line of a search: finds it to a given depth, and plays it out for showing. Private to the
// main engine.
#pragma once

#include "engine/gomoku/search/worker.h"

// A result of one move, which has not been searched.
void result_of_move(SearchWorker *worker, Point move, SearchResult *result);

// The root move to play on sight; POINT_PASS if none is allowed.
Point likeliest_root_move(SearchWorker *worker);

// Searches one line in an aspiration window around its last score, widening it until the score
// falls inside. False if the worker stopped first; `line` then holds any better move that it found.
bool search_line(SearchWorker *worker, int depth, SearchLine *line);

// Plays a proven line on to its five, and continues one that the search's end cut short of `depth`.
void complete_line(SearchWorker *worker, SearchLine *line, int depth);
