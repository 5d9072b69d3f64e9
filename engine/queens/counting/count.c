#include "engine/queens/counting/count.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/queens/counting/join.h"
#include "engine/queens/counting/search.h"
#include "engine/queens/counting/symmetric.h"
#include "engine/queens/counting/vectors.h"

enum { TERM_SOLUTIONS, TERM_HALF_TURN, TERM_QUARTER_TURN };
enum { JOIN_WINS_FROM_N = 12 };
enum { SCHEME_SIZE = 48, SEARCH_BYTES = 1 << 20 };

// The pieces of work are the method's shards and then, on an empty board, the symmetric ones.
// Shard i is piece i * stride, wrapped, so any run of shards is a fair sample of the whole.
struct CountPlan {
    int n;
    JoinPlan *join; // or NULL, and then the search counts
    SearchPlan search;
    uint64_t method_shards;
    uint64_t symmetric_shards;
    uint64_t stride;
    char scheme[SCHEME_SIZE];
};

CountKernel count_best_kernel(void)
{
#ifdef HAVE_X86_KERNELS
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
        bool wider = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                     __builtin_cpu_supports("avx512vpopcntdq");
        return wider ? KERNEL_AVX512 : KERNEL_AVX2;
    }
#endif
    return KERNEL_SCALAR;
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

static bool should_join(const QueensBoard *board, CountMethod method)
{
    int least_n = method == COUNT_BY_JOIN ? JOIN_MIN_N : JOIN_WINS_FROM_N;
    return method != COUNT_BY_SEARCH && board_is_empty(board) && board->n >= least_n &&
           board->n <= JOIN_MAX_N;
}

CountPlan *count_plan_with(const QueensBoard *board, CountMethod method, CountKernel kernel)
{
    CountPlan *plan = calloc(1, sizeof *plan);
    if (!plan)
        return NULL;
    plan->n = board->n;
    bool ready;
    if (should_join(board, method)) {
        plan->join = join_plan_new(board->n, kernel);
        ready = plan->join != NULL;
    } else {
        ready = search_plan_init(&plan->search, board, kernel);
    }
    if (!ready) {
        free(plan);
        return NULL;
    }
    plan->method_shards = plan->join ? join_plan_shards(plan->join) : plan->search.shards;
    plan->symmetric_shards = board_is_empty(board) ? symmetric_shards(board->n) : 0;
    plan->stride = stride_for(count_plan_shards(plan));
    // Raise a method's number with any change to what one of its shards counts.
    (void)snprintf(plan->scheme, sizeof plan->scheme, "%s/%" PRIu64,
                   plan->join ? "join-1" : "search-1", count_plan_shards(plan));
    return plan;
}

CountPlan *count_plan_new(const QueensBoard *board)
{
    return count_plan_with(board, COUNT_FASTEST, count_best_kernel());
}

void count_plan_free(CountPlan *plan)
{
    if (!plan)
        return;
    join_plan_free(plan->join);
    search_plan_release(&plan->search);
    free(plan);
}

uint64_t count_plan_shards(const CountPlan *plan)
{
    uint64_t pieces = plan->method_shards + plan->symmetric_shards;
    return pieces ? pieces : 1;
}

const char *count_plan_scheme(const CountPlan *plan)
{
    return plan->scheme;
}

size_t count_plan_bytes(const CountPlan *plan)
{
    return plan->join ? join_bytes(plan->n) : SEARCH_BYTES;
}

size_t count_empty_board_bytes(int n)
{
    return should_join(&(QueensBoard){.n = n}, COUNT_FASTEST) ? join_bytes(n) : SEARCH_BYTES;
}

bool count_shard(CountPlan *plan, uint64_t shard, const Control *control, Tally *tally)
{
    if (control_stopped(control))
        return false;
    uint64_t piece = (uint64_t)((unsigned __int128)shard * plan->stride % count_plan_shards(plan));
    uint64_t solutions = 0;
    Symmetric symmetric = {0};
    bool finished = true;
    if (piece < plan->method_shards && plan->join)
        finished = join_plan_count(plan->join, piece, control, &solutions);
    else if (piece < plan->method_shards)
        finished = search_plan_count(&plan->search, piece, control, &solutions);
    else if (plan->symmetric_shards > 0)
        finished = symmetric_count(plan->n, piece - plan->method_shards, control, &symmetric);
    if (!finished)
        return false;
    tally->terms[TERM_SOLUTIONS] += solutions;
    tally->terms[TERM_HALF_TURN] += symmetric.half_turn;
    tally->terms[TERM_QUARTER_TURN] += symmetric.quarter_turn;
    return true;
}

CountTotal count_total(const CountPlan *plan, const Tally *tally)
{
    CountTotal total = {.count = tally->terms[TERM_SOLUTIONS]};
    Symmetric symmetric = {tally->terms[TERM_HALF_TURN], tally->terms[TERM_QUARTER_TURN]};
    if (plan->symmetric_shards > 0)
        total.unique = unique_solutions(total.count, symmetric);
    return total;
}
