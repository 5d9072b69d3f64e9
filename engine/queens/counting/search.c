#include "engine/queens/counting/search.h"

#include "engine/common/random.h"
#include "engine/queens/bits.h"
#include "engine/queens/vectors.h"

enum {
    PROBES = 512,
    SHARD_NODES = 30 * 1000 * 1000, // on average; the scalar kernel takes a third of a second
};

// A search tree's shape, from random descents (Knuth's estimate).
typedef struct {
    double nodes[COUNT_MAX_N + 1]; // at each depth, times PROBES
    int widest[COUNT_MAX_N];       // the most children seen at each depth
} Shape;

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
    for (int i = 0; i < PROBES; i++)
        probe(&plan->rows, &random, &shape);

    double total = 0;
    for (int depth = 0; depth <= plan->rows.count; depth++)
        total += shape.nodes[depth];
    plan->nodes = total / PROBES;
    while (total > shape.nodes[plan->prefix_rows] * SHARD_NODES &&
           shape.widest[plan->prefix_rows] > 0) {
        plan->choices[plan->prefix_rows] = shape.widest[plan->prefix_rows];
        plan->shards *= (uint64_t)plan->choices[plan->prefix_rows++];
    }
}

void search_plan_init(SearchPlan *plan, const QueensBoard *board, CountKernel kernel)
{
    *plan = (SearchPlan){.kernel = count_rows_scalar};
#ifdef HAVE_X86_KERNELS
    if (kernel >= KERNEL_AVX2)
        plan->kernel = count_rows_avx2;
#else
    (void)kernel;
#endif
    plan->shards = free_rows_of(board, &plan->rows);
    if (plan->shards > 0)
        choose_prefix(plan);
}

// `prefix` has a digit for each prefix row. A row with more safe columns than the probes saw
// deals them out in turn, so none is ever lost.
static bool count_prefix(const SearchPlan *plan, int depth, Attacks attacks, uint64_t prefix,
                         const Control *control, uint64_t *count)
{
    if (depth == plan->prefix_rows)
        return plan->kernel(&plan->rows, depth, attacks, control, count);

    uint64_t choices = (uint64_t)plan->choices[depth];
    uint64_t index = 0;
    for (uint32_t safe = safe_columns(&plan->rows, depth, attacks); safe; safe &= safe - 1) {
        if (index++ % choices != prefix % choices)
            continue;
        Attacks next = attacks_after(&plan->rows, depth, attacks, safe & -safe);
        if (!count_prefix(plan, depth + 1, next, prefix / choices, control, count))
            return false;
    }
    return true;
}

bool search_plan_count(const SearchPlan *plan, uint64_t shard, const Control *control,
                       uint64_t *count)
{
    return count_prefix(plan, 0, (Attacks){0}, shard, control, count);
}
