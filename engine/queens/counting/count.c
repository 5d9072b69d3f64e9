#include "engine/queens/counting/count.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/queens/counting/plan.h"
#include "engine/queens/counting/symmetric.h"
#include "engine/queens/vectors.h"

static_assert((int)COUNT_MAX_N <= (int)SPLIT_MAX_N, "the split takes every board");

enum { TERM_SOLUTIONS, TERM_HALF_TURN, TERM_QUARTER_TURN };
enum { SEARCH_BYTES = 1 << 20 };

// What the split costs, in the search's nodes: measured with the AVX2 kernels.
static const double NODES_TO_START = 2e5;
static const double NODES_A_PRODUCT = 5;

CountKernel count_best_kernel(void)
{
#ifdef HAVE_X86_KERNELS
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
        bool wider = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                     __builtin_cpu_supports("avx512bitalg");
        return wider ? KERNEL_AVX512 : KERNEL_AVX2;
    }
#endif
    return KERNEL_SCALAR;
}

static const SplitKernel *split_kernel(CountKernel kernel)
{
#ifdef HAVE_X86_KERNELS
    if (kernel != KERNEL_SCALAR)
        return kernel == KERNEL_AVX512 ? &SPLIT_KERNEL_AVX512 : &SPLIT_KERNEL_AVX2;
#endif
    (void)kernel;
    return &SPLIT_KERNEL_SCALAR;
}

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

// Steps of the golden ratio leave the most even gaps.
static uint64_t stride_for(uint64_t shards)
{
    const uint64_t golden_fraction = 0x9e3779b97f4a7c15U;
    uint64_t stride = (uint64_t)((unsigned __int128)shards * golden_fraction >> 64);
    while (common_divisor(shards, stride) != 1)
        stride++;
    return stride;
}

// Makes the split's plan if it may be wanted. Every machine must choose alike, whatever its kernel.
static bool choose_split(CountPlan *plan, const QueensBoard *board, CountMethod method)
{
    if (method == COUNT_BY_SEARCH || plan->search.shards == 0)
        return false;
    if (method == COUNT_FASTEST && plan->nodes < NODES_TO_START)
        return false;
    split_plan_init(&plan->split, board);
    double nodes = split_products(&plan->split) * NODES_A_PRODUCT;
    bool wins = method == COUNT_BY_SPLIT || plan->empty || nodes < plan->nodes;
    if (!wins || split_shards(&plan->split) == 0)
        return false;
    plan->nodes = nodes;
    return true;
}

CountPlan *count_plan_with(const QueensBoard *board, CountMethod method, CountKernel kernel)
{
    CountPlan *plan = malloc(sizeof *plan);
    if (!plan)
        return NULL;
    plan->n = board->n;
    plan->empty = board_is_empty(board);
    search_plan_init(&plan->search, board, kernel);
    plan->nodes = plan->search.nodes;
    plan->splits = choose_split(plan, board, method);
    counters_init(&plan->counters, &plan->split, split_kernel(kernel));
    plan->shards = plan->splits ? split_shards(&plan->split) : plan->search.shards;
    plan->shards += plan->shards == 0;
    plan->stride = stride_for(plan->shards);
    // Raise a method's number with any change to what one of its shards counts.
    const char *name = plan->splits ? "split-1" : plan->empty ? "search-2" : "search-1";
    (void)snprintf(plan->scheme, sizeof plan->scheme, "%s/%" PRIu64, name, plan->shards);
    return plan;
}

CountPlan *count_plan_new(const QueensBoard *board)
{
    return count_plan_with(board, COUNT_FASTEST, count_best_kernel());
}

void count_plan_free(CountPlan *plan)
{
    if (plan)
        counters_release(&plan->counters);
    free(plan);
}

uint64_t count_plan_shards(const CountPlan *plan)
{
    return plan->shards;
}

const char *count_plan_scheme(const CountPlan *plan)
{
    return plan->scheme;
}

ShardBytes count_plan_shard_bytes(const CountPlan *plan)
{
    if (!plan->splits)
        return (ShardBytes){SEARCH_BYTES, SEARCH_BYTES};
    return (ShardBytes){split_least_bytes(&plan->split), split_most_bytes(&plan->split)};
}

void count_plan_allow(CountPlan *plan, size_t shard_bytes)
{
    plan->counters.bytes = shard_bytes;
}

ShardStatus shard_status_of(SplitStatus status)
{
    static const ShardStatus statuses[] = {
        [SPLIT_MORE] = SHARD_RESTING,      [SPLIT_DONE] = SHARD_COUNTED,
        [SPLIT_STOPPED] = SHARD_STOPPED,   [SPLIT_NO_ROOM] = SHARD_NO_MEMORY,
        [SPLIT_OVERFLOW] = SHARD_OVERFLOW,
    };
    return statuses[status];
}

static ShardStatus split_shard(CountPlan *plan, uint64_t shard, const Control *control,
                               uint64_t *solutions)
{
    Loan *loan = counters_borrow(&plan->counters, shard);
    if (!loan)
        return SHARD_NO_MEMORY;
    SplitStatus status;
    do {
        status = split_step(loan->counter, control);
        loan->progress = split_progress(loan->counter);
    } while (status == SPLIT_MORE && (control_stopped(control) || !control_expired(control)));
    *solutions = split_sum(loan->counter);
    counters_return(&plan->counters, loan, status == SPLIT_MORE);
    return shard_status_of(status);
}

static ShardStatus search_shard(const CountPlan *plan, uint64_t shard, const Control *control,
                                uint64_t *solutions)
{
    if (plan->search.shards == 0 || search_plan_count(&plan->search, shard, control, solutions))
        return SHARD_COUNTED;
    return control_stopped(control) ? SHARD_STOPPED : SHARD_NO_MEMORY;
}

// Each shard of an empty board takes its share of the small search for symmetric solutions.
static bool count_symmetric(const CountPlan *plan, uint64_t shard, const Control *control,
                            Symmetric *found)
{
    uint64_t pieces = plan->empty ? symmetric_shards(plan->n) : 0;
    for (uint64_t piece = shard; piece < pieces; piece += plan->shards)
        if (!symmetric_count(plan->n, piece, control, found))
            return false;
    return true;
}

static ShardStatus count_shard(CountPlan *plan, uint64_t shard, const Control *control,
                               Tally *tally)
{
    if (control_stopped(control))
        return SHARD_STOPPED;
    uint64_t piece = (uint64_t)((unsigned __int128)shard * plan->stride % plan->shards);
    uint64_t solutions = 0;
    ShardStatus status = plan->splits ? split_shard(plan, piece, control, &solutions)
                                      : search_shard(plan, piece, control, &solutions);
    if (status != SHARD_COUNTED)
        return status;
    Symmetric symmetric = {0};
    if (!count_symmetric(plan, shard, control, &symmetric))
        return SHARD_STOPPED;
    tally->terms[TERM_SOLUTIONS] += solutions;
    tally->terms[TERM_HALF_TURN] += symmetric.half_turn;
    tally->terms[TERM_QUARTER_TURN] += symmetric.quarter_turn;
    return SHARD_COUNTED;
}

ShardStatus count_shards(CountPlan *plan, uint64_t *next, uint64_t end, const Control *control,
                         Tally *tally)
{
    while (*next < end) {
        ShardStatus status = count_shard(plan, *next, control, tally);
        if (status != SHARD_COUNTED)
            return status;
        if (++*next < end && control_expired(control) && !control_stopped(control))
            return SHARD_RESTING;
    }
    return SHARD_COUNTED;
}

double count_plan_under_way(CountPlan *plan)
{
    return counters_progress(&plan->counters);
}

CountTotal count_total(const CountPlan *plan, const Tally *tally)
{
    CountTotal total = {.count = tally->terms[TERM_SOLUTIONS] / (plan->splits ? WEIGHT_UNIT : 1)};
    Symmetric symmetric = {tally->terms[TERM_HALF_TURN], tally->terms[TERM_QUARTER_TURN]};
    if (plan->empty)
        total.unique = unique_solutions(total.count, symmetric);
    return total;
}
