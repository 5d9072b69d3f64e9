// Backtracking with no branch that depends on the board. Each depth keeps a batch of states; a pass
// over a batch gives every state its next queen, eight at a time, and packs the survivors.
#include "engine/queens/counting/rows.h"
#include "engine/queens/vectors.h"

#ifdef HAVE_X86_KERNELS

#include <stdlib.h>

enum {
    LANES = 8,
    BATCH = 256,
    CAPACITY = 2 * BATCH + 2 * LANES, // a batch not yet full, one more pass, and a vector's overrun
    LAST_ROWS = 3,                    // finished in registers
    LOOKAHEAD = 3,                    // a state is dropped if one of these next rows is full
};

typedef struct {
    uint32_t down[CAPACITY];
    uint32_t rightward[CAPACITY];
    uint32_t leftward[CAPACITY];
    uint32_t untried[CAPACITY];
    int size;
} Batch;

typedef struct {
    __m256i down, rightward, leftward, untried;
} States;

typedef struct {
    const FreeRows *rows;
    const Control *control;
    uint64_t count;
    uint64_t packings[1 << LANES]; // for each set of dead lanes, the live ones, a byte each
    Batch batches[COUNT_MAX_N];
} Search;

// One row, in every lane.
typedef struct {
    __m256i open, gap;
} Row;

AVX2_INLINE static Row row_at(const FreeRows *rows, int depth)
{
    return (Row){_mm256_set1_epi32((int)rows->open[depth]), _mm256_set1_epi32(rows->gap[depth])};
}

AVX2_INLINE static __m256i is_zero(__m256i lanes)
{
    return _mm256_cmpeq_epi32(lanes, _mm256_setzero_si256());
}

AVX2_INLINE static __m256i lowest_bit(__m256i lanes)
{
    return lanes & _mm256_sub_epi32(_mm256_setzero_si256(), lanes);
}

AVX2_INLINE static States load_states(const Batch *batch, int at)
{
    return (States){_mm256_loadu_si256((const __m256i *)&batch->down[at]),
                    _mm256_loadu_si256((const __m256i *)&batch->rightward[at]),
                    _mm256_loadu_si256((const __m256i *)&batch->leftward[at]),
                    _mm256_loadu_si256((const __m256i *)&batch->untried[at])};
}

AVX2_INLINE static void store_packed(uint32_t *to, __m256i lanes, __m256i packing)
{
    _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32(lanes, packing));
}

// Writes the states that are not `dead` from `at` on, and returns where they end.
AVX2_INLINE static int store_live(const Search *search, Batch *batch, int at, States states,
                                  __m256i dead)
{
    unsigned lanes = (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(dead));
    __m256i packing =
        _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&search->packings[lanes]));
    store_packed(&batch->down[at], states.down, packing);
    store_packed(&batch->rightward[at], states.rightward, packing);
    store_packed(&batch->leftward[at], states.leftward, packing);
    store_packed(&batch->untried[at], states.untried, packing);
    return at + LANES - __builtin_popcount(lanes);
}

// The states one row further down, with `queen` (which may be none) placed in `row`.
AVX2_INLINE static States descend(States states, __m256i queen, Row row, Row next)
{
    States below = {.down = states.down | queen,
                    .rightward = _mm256_sllv_epi32(states.rightward | queen, row.gap),
                    .leftward = _mm256_srlv_epi32(states.leftward | queen, row.gap)};
    below.untried = _mm256_andnot_si256(below.down | below.rightward | below.leftward, next.open);
    return below;
}

// Makes the lanes past the batch's end dead.
AVX2_INLINE static void pad(Batch *batch)
{
    _mm256_storeu_si256((__m256i *)&batch->untried[batch->size], _mm256_setzero_si256());
}

// Places one more queen for each of the newest states at `depth`.
AVX2 static void expand(Search *search, int depth)
{
    Batch *parents = &search->batches[depth];
    Batch *children = parents + 1;
    Row rows[LOOKAHEAD + 1];
    for (int i = 0; i <= LOOKAHEAD; i++)
        rows[i] = row_at(search->rows, depth + i);

    pad(parents);
    int end = parents->size;
    int kept = end > BATCH ? end - BATCH : 0;
    int born = children->size;
    for (int at = kept; at < end; at += LANES) {
        States parent = load_states(parents, at);
        __m256i queen = lowest_bit(parent.untried);
        parent.untried ^= queen;
        kept = store_live(search, parents, kept, parent, is_zero(parent.untried));

        States child = descend(parent, queen, rows[0], rows[1]);
        __m256i fewest = _mm256_min_epu32(queen, child.untried);
        States ahead = child;
        for (int i = 1; i < LOOKAHEAD; i++) {
            ahead = descend(ahead, _mm256_setzero_si256(), rows[i], rows[i + 1]);
            fewest = _mm256_min_epu32(fewest, ahead.untried);
        }
        born = store_live(search, children, born, child, is_zero(fewest));
    }
    parents->size = kept;
    children->size = born;
}

// Three columns are left, so the rows have at most three choices, two and one.
AVX2 static void finish(Search *search, int depth)
{
    Batch *batch = &search->batches[depth];
    Row first = row_at(search->rows, depth);
    Row second = row_at(search->rows, depth + 1);
    Row third = row_at(search->rows, depth + 2);
    __m256i found = _mm256_setzero_si256();

    pad(batch);
    for (int at = 0; at < batch->size; at += LANES) {
        States top = load_states(batch, at);
        for (int i = 0; i < LAST_ROWS; i++) {
            __m256i top_queen = lowest_bit(top.untried);
            top.untried ^= top_queen;
            States middle = descend(top, top_queen, first, second);
            middle.untried = _mm256_andnot_si256(is_zero(top_queen), middle.untried);
            __m256i one = lowest_bit(middle.untried);
            __m256i choices[] = {one, middle.untried ^ one};
            for (int j = 0; j < 2; j++) {
                __m256i last = descend(middle, choices[j], second, third).untried;
                __m256i solved = _mm256_min_epu32(last, choices[j]);
                found = _mm256_add_epi32(found, _mm256_min_epu32(solved, _mm256_set1_epi32(1)));
            }
        }
    }
    batch->size = 0;

    uint32_t lanes[LANES];
    _mm256_storeu_si256((__m256i *)lanes, found);
    for (int i = 0; i < LANES; i++)
        search->count += lanes[i];
}

// Works on `depth` until it holds fewer than `least` states, and leaves no deeper batch full.
AVX2 static bool drain(Search *search, int depth, int least)
{
    if (depth == search->rows->count - LAST_ROWS) {
        finish(search, depth);
        return true;
    }
    while (search->batches[depth].size >= least) {
        expand(search, depth);
        if (search->batches[depth + 1].size >= BATCH && !drain(search, depth + 1, BATCH))
            return false;
    }
    return !control_stopped(search->control);
}

AVX2 static void fill_packings(uint64_t *packings)
{
    const uint64_t lane_numbers = 0x0706050403020100U;
    const uint64_t low_bit_of_each_byte = 0x0101010101010101U;
    for (unsigned dead = 0; dead < 1 << LANES; dead++) {
        uint64_t live_bytes = _pdep_u64(~dead, low_bit_of_each_byte) * UINT8_MAX;
        packings[dead] = _pext_u64(lane_numbers, live_bytes);
    }
}

AVX2 bool count_rows_avx2(const FreeRows *rows, int depth, Attacks attacks, const Control *control,
                          uint64_t *count)
{
    if (rows->count - depth <= LAST_ROWS)
        return count_rows_scalar(rows, depth, attacks, control, count);
    Search *search = malloc(sizeof *search);
    if (!search)
        return false;
    search->rows = rows;
    search->control = control;
    search->count = 0;
    fill_packings(search->packings);
    for (int i = depth; i < rows->count; i++)
        search->batches[i].size = 0;

    Batch *root = &search->batches[depth];
    root->down[0] = attacks.down;
    root->rightward[0] = attacks.rightward;
    root->leftward[0] = attacks.leftward;
    root->untried[0] = safe_columns(rows, depth, attacks);
    root->size = 1;

    bool finished = true;
    for (int i = depth; finished && i <= rows->count - LAST_ROWS; i++)
        finished = drain(search, i, 1);
    *count += search->count;
    free(search);
    return finished;
}

#endif
