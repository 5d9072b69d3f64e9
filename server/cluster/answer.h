// A worker's answers, checked against what was asked and read into plain values. Nothing that a
// worker wrote reaches a client or the store as it came. Any thread.
#pragma once

#include "engine/queens/counting/count.h"
#include "server/cluster/task.h"

json_t *answer_of_shards(uint64_t first, uint64_t shards, const Tally *tally);

// It must be for these shards, and possible on a board of `n`. Only a recount could tell more.
bool answer_read_shards(const json_t *answer, int n, uint64_t first, uint64_t shards, Tally *tally,
                        Error *error);

// The answer to a search is its result as a client gets it. The referee must accept every line.
bool answer_read_search(const json_t *answer, const SearchTask *task, SearchResult *result,
                        Error *error);
