// Counting an empty board by meeting in the middle. For each way to share the columns between the
// top half and the bottom, quadrants are joined into halves, and the peaceful pairs of halves are
// counted without being listed. A plan is shared by all threads.
#pragma once

#include "engine/queens/counting/count.h"

// The quadrants of n=24 would take about 4 GB.
enum { JOIN_MIN_N = 4, JOIN_MAX_N = 23 };

typedef struct JoinPlan JoinPlan;

// NULL when memory is short. The first shard builds the tables.
JoinPlan *join_plan_new(int n, CountKernel kernel);
void join_plan_free(JoinPlan *plan);

uint64_t join_plan_shards(const JoinPlan *plan);
size_t join_bytes(int n);

// Adds to `count`, which means nothing after a false: stopped, or short of memory.
bool join_plan_count(JoinPlan *plan, uint64_t shard, const Control *control, uint64_t *count);
