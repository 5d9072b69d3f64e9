#include "engine/queens/counting/search.h"

#include <stdlib.h>

#include "engine/common/random.h"
#include "engine/queens/bits.h"
#include "engine/queens/counting/vectors.h"

enum {
    PROBES = 512,
    SHARD_NODES = 30 * 1000 * 1000, // on average; the scalar kernel takes a third of a second
};

// A search tree's shape, from random descents (Knuth's estimate).
typedef struct {
    double nodes[COUNT_MAX_N + 1]; // at each depth, times PROBES
    int widest[COUNT_MAX_N];       // the most children seen at each depth
} Shape;

static bool rows_inside(const Border *border, int n, FreeRows *rows)
{
    Square queens[BORDER_SIDES];
    border_squares(border, n, queens);
    return free_rows_of(&(QueensBoard){.n = n, .fixed = queens, .fixed_count = BORDER_SIDES}, rows);
}

static void probe(const FreeRows *rows, Random *random, Shape *shape)
{
    Attacks attacks = {0};
    double paths = 1;
    shape->nodes[0] += paths;
    for (int depth = 0; depth < rows->count; depth++) {
        uint32_t safe = safe_columns(rows, depth, attacks);
        int width = bits_count(safe);
        if (width == 0)
            return;
        if (width > shape->widest[depth])
            shape->widest[depth] = width;
        paths *= width;
        shape->nodes[depth + 1] += paths;
        for (uint32_t skip = random_below(random, (uint32_t)width); skip > 0; skip--)
            safe &= safe - 1;
        attacks = attacks_after(rows, depth, attacks, safe & -safe);
    }
}

// The seed is fixed and the arithmetic is IEEE, so every machine cuts the same shards.
static void choose_prefix(SearchPlan *plan)
{
    Random random = {0};
    Shape shape = {0};
    for (int i = 0; i < PROBES; i++) {
        FreeRows rows = plan->rows;
        size_t border = plan->border_count * (size_t)i / PROBES;
        if (!plan->borders || rows_inside(&plan->borders[border], plan->n, &rows))
            probe(&rows, &random, &shape);
    }

    double total = 0;
    for (int depth = 0; depth <= plan->n; depth++)
        total += shape.nodes[depth];
    while (total > shape.nodes[plan->prefix_rows] * SHARD_NODES &&
           shape.widest[plan->prefix_rows] > 0) {
        plan->choices[plan->prefix_rows] = shape.widest[plan->prefix_rows];
        plan->shards *= (uint64_t)plan->choices[plan->prefix_rows++];
    }
}

bool search_plan_init(SearchPlan *plan, const QueensBoard *board, CountKernel kernel)
{
    *plan = (SearchPlan){.n = board->n, .kernel = count_rows_scalar};
#ifdef HAVE_X86_KERNELS
    if (kernel >= KERNEL_AVX2)
        plan->kernel = count_rows_avx2;
#else
    (void)kernel;
#endif
    if (board_is_empty(board) && board->n >= BORDER_MIN_N) {
        plan->borders = borders_of(board->n, &plan->border_count);
        if (!plan->borders)
            return false;
        plan->shards = plan->border_count;
    } else {
        plan->shards = free_rows_of(board, &plan->rows);
    }
    if (plan->shards > 0)
        choose_prefix(plan);
    return true;
}

void search_plan_release(SearchPlan *plan)
{
    free(plan->borders);
}

typedef struct {
    const SearchPlan *plan;
    const Control *control;
    FreeRows rows;
    uint64_t count;
} Shard;

// `prefix` has a digit for each prefix row. A row with more safe columns than the probes saw
// deals them out in turn, so none is ever lost.
static bool count_prefix(Shard *shard, int depth, Attacks attacks, uint64_t prefix)
{
    const SearchPlan *plan = shard->plan;
    if (depth == plan->prefix_rows)
        return plan->kernel(&shard->rows, depth, attacks, shard->control, &shard->count);

    uint64_t choices = (uint64_t)plan->choices[depth];
    uint64_t index = 0;
    for (uint32_t safe = safe_columns(&shard->rows, depth, attacks); safe; safe &= safe - 1) {
        if (index++ % choices != prefix % choices)
            continue;
        Attacks next = attacks_after(&shard->rows, depth, attacks, safe & -safe);
        if (!count_prefix(shard, depth + 1, next, prefix / choices))
            return false;
    }
    return true;
}

bool search_plan_count(const SearchPlan *plan, uint64_t shard, const Control *control,
                       uint64_t *count)
{
    Shard work = {.plan = plan, .control = control, .rows = plan->rows};
    uint64_t weight = 1;
    if (plan->borders) {
        const Border *border = &plan->borders[shard % plan->border_count];
        if (!rows_inside(border, plan->n, &work.rows))
            return true;
        weight = border->weight;
        shard /= plan->border_count;
    }
    bool finished = count_prefix(&work, 0, (Attacks){0}, shard);
    *count += weight * work.count;
    return finished;
}
