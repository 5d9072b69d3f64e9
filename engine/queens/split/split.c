#include "engine/queens/split/split.h"

#include <math.h>

#include "engine/common/numbers.h"
#include "engine/queens/split/kernel.h"

enum { PRODUCT_SAMPLES = 256 };

// A product takes about this much longer for each queen that one colour has over half in the even
// rows.
static const double CROWDING = 1.6;

static const Quarter *light_quarter(const SplitPlan *plan, Parity parity)
{
    return &plan->quarters.by_parity[parity][parity];
}

// The odd columns that the dark queens of the even rows leave go to the light queens of odd rows.
static int light_odd_queens(const SplitPlan *plan, int even_queens)
{
    int dark_even_queens = light_quarter(plan, EVEN)->rows.count - even_queens;
    return light_quarter(plan, ODD)->columns.count - dark_even_queens;
}

static double products_with(const SplitPlan *plan, LineSet even_rows)
{
    int even_queens = bits_count(even_rows);
    int odd_queens = light_odd_queens(plan, even_queens);
    double even_columns = choices(light_quarter(plan, EVEN)->columns.count, even_queens);
    double odd_columns = choices(light_quarter(plan, ODD)->columns.count, odd_queens);
    double odd_rows = choices(light_quarter(plan, ODD)->rows.count, odd_queens);
    Shares shares = symmetry_shares(&plan->symmetry, even_rows);
    const double spare_lanes = LANES / 2.0; // in the last chunk
    return odd_rows * shares.odd_rows * (even_columns * shares.even_columns + spare_lanes) *
           (odd_columns * shares.odd_columns + spare_lanes);
}

// Larger blocks share more prefixes; smaller ones keep tables and shards small on large boards.
static int block_rows_for(const SplitPlan *plan)
{
    int rows = light_quarter(plan, ODD)->rows.count;
    int lines = rows + light_quarter(plan, EVEN)->rows.count;
    return int_min(rows, lines <= 23 ? 11 : lines <= 24 ? 10 : lines <= 26 ? 9 : 8);
}

void split_plan_init(SplitPlan *plan, const QueensBoard *board)
{
    quarters_of(board, &plan->quarters);
    plan->symmetry = symmetry_of(board);
    plan->block_rows = block_rows_for(plan);
    plan->even_count = 0;
    const Quarter *even = light_quarter(plan, EVEN);
    for (int size = 0; size <= int_min(even->rows.count, even->columns.count); size++) {
        if (choices(light_quarter(plan, ODD)->rows.count, light_odd_queens(plan, size)) == 0)
            continue;
        unsigned first = (unsigned)bits_below(size);
        for (unsigned set = first; set <= all_of(&even->rows); set = next_of_size(set))
            if (symmetry_keeps_even_rows(&plan->symmetry, (LineSet)set))
                plan->even_rows[plan->even_count++] = (LineSet)set;
    }
}

uint64_t split_shards(const SplitPlan *plan)
{
    return (uint64_t)plan->even_count << (light_quarter(plan, ODD)->rows.count - plan->block_rows);
}

double split_products(const SplitPlan *plan)
{
    double products = 0;
    // Sets of one size are neighbours, and alike enough to be sampled.
    int step = 1 + plan->even_count / PRODUCT_SAMPLES;
    for (int i = step / 2; i < plan->even_count; i += step)
        products += step * products_with(plan, plan->even_rows[i]);
    return products;
}

static void list_rows(const SplitPlan *plan, LineSet even_rows, unsigned first, unsigned end,
                      RowSets *rows)
{
    int size = light_odd_queens(plan, bits_count(even_rows));
    rows->even_rows = even_rows;
    rows->count = 0;
    for (unsigned set = first; set < end; set++)
        if (bits_count(set) == size &&
            symmetry_keeps_odd_rows(&plan->symmetry, even_rows, (LineSet)set))
            rows->odd_rows[rows->count++] = (LineSet)set;
}

void split_shard_rows(const SplitPlan *plan, uint64_t shard, RowSets *rows)
{
    unsigned block = (unsigned)(shard / (uint64_t)plan->even_count);
    list_rows(plan, plan->even_rows[shard % (uint64_t)plan->even_count], block << plan->block_rows,
              (block + 1) << plan->block_rows, rows);
}

int split_widest_block(const SplitPlan *plan)
{
    return choices(plan->block_rows, plan->block_rows / 2);
}

static double work_with(const SplitPlan *plan, LineSet even_rows)
{
    double excess = fabs(bits_count(even_rows) - light_quarter(plan, EVEN)->rows.count / 2.0);
    return products_with(plan, even_rows) * pow(CROWDING, excess);
}

double split_draw_rows(const SplitPlan *plan, Random *random, RowSets *rows)
{
    double total = 0;
    LineSet drawn = 0;
    for (int i = 0; i < plan->even_count; i++) {
        double work = work_with(plan, plan->even_rows[i]);
        total += work;
        if (random_unit(random) * total < work)
            drawn = plan->even_rows[i];
    }
    list_rows(plan, drawn, 0, all_of(&light_quarter(plan, ODD)->rows) + 1U, rows);
    return work_with(plan, drawn) / total;
}
