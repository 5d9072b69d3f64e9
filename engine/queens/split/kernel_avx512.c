// The scalar kernel's planes, with a word of all the lanes in one vector. Counting the bits of
// 16-bit words is one instruction here, and so is packing the states that pass a test.
#include "engine/queens/split/kernel.h"

#include "engine/common/numbers.h"
#include "engine/queens/vectors.h"

#ifdef HAVE_X86_KERNELS

typedef __m512i Vector;

enum {
    WORD_LAYERS = 16,
    STATE_WORDS = sizeof(State) / sizeof(uint16_t),
    VECTOR_STATES = sizeof(Vector) / sizeof(State),
};

// Packing in a register, and storing that: some processors are very slow to pack into memory.
AVX512 static size_t sift(State *out, const State *list, size_t count, State queen)
{
    const Vector diagonals = _mm512_set1_epi64((long long)queen);
    size_t kept = 0;
    for (size_t i = 0; i < count; i += VECTOR_STATES) {
        Vector placed = _mm512_xor_si512(_mm512_load_si512(list + i), diagonals);
        __mmask8 free = _mm512_testn_epi64_mask(placed, diagonals);
        _mm512_storeu_si512(out + kept, _mm512_mask_compress_epi64(placed, free, placed));
        kept += (size_t)bits_count(free);
    }
    return kept;
}

// words[w] gets word w of each state of a layer, which is cleared.
AVX512 static inline void split_words(Vector layer[STATE_WORDS], Vector words[STATE_WORDS])
{
    static const alignas(CACHE_LINE) uint16_t even_places[LANES] = {
        0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30,
        32, 34, 36, 38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 62};
    const Vector even = _mm512_load_si512(even_places);
    const Vector odd = _mm512_add_epi16(even, _mm512_set1_epi16(1));
    UNROLLED
    for (int w = 0; w < 2; w++) {
        Vector first = _mm512_permutex2var_epi16(layer[0], w ? odd : even, layer[1]);
        Vector second = _mm512_permutex2var_epi16(layer[2], w ? odd : even, layer[3]);
        words[w] = _mm512_permutex2var_epi16(first, even, second);
        words[w + 2] = _mm512_permutex2var_epi16(first, odd, second);
    }
    UNROLLED
    for (int i = 0; i < STATE_WORDS; i++)
        layer[i] = _mm512_setzero_si512();
}

// Exchanges the bits of `a` that are `shift` above the mask with the bits of `b` under it.
AVX512 static inline void swap_bits(Vector *a, Vector *b, int shift, int mask)
{
    Vector moved = _mm512_xor_si512(_mm512_srli_epi16(*a, shift), *b);
    Vector differing = _mm512_and_si512(moved, _mm512_set1_epi16((short)mask));
    *b = _mm512_xor_si512(*b, differing);
    *a = _mm512_xor_si512(*a, _mm512_slli_epi16(differing, shift));
}

// Turns 16 layers into one word of each diagonal's plane, and clears them.
AVX512 static void turn_layers(Bench *bench, State *layers, int word, int diagonals)
{
    Vector words[WORD_LAYERS][STATE_WORDS];
    for (int layer = 0; layer < WORD_LAYERS; layer++)
        split_words((Vector *)(layers + layer * LANES), words[layer]);
    for (int first = 0; first < diagonals; first += WORD_LAYERS) {
        Vector bits[WORD_LAYERS];
        UNROLLED
        for (int i = 0; i < WORD_LAYERS; i++)
            bits[i] = words[i][first / WORD_LAYERS];
        UNROLLED
        for (int shift = 1; shift < WORD_LAYERS; shift *= 2)
            UNROLLED
        for (int i = 0; i < WORD_LAYERS; i++)
            if (!(i & shift))
                swap_bits(&bits[i], &bits[i + shift], shift, UINT16_MAX / ((1 << shift) + 1));
        UNROLLED
        for (int i = 0; i < WORD_LAYERS; i++)
            if (first + i < diagonals)
                _mm512_store_si512(bench->diagonals[first + i].words[word], bits[i]);
    }
}

AVX512 static inline Vector both(const Plane *a, const Plane *b, int word)
{
    return _mm512_and_si512(_mm512_load_si512(a->words[word]), _mm512_load_si512(b->words[word]));
}

AVX512_INLINE static void cross_planes(Bench *bench, const Finish *finish, int words)
{
    for (unsigned rows = finish->rows; rows; rows &= rows - 1) {
        int row = bits_first(rows);
        for (unsigned columns = finish->endings->columns; columns; columns &= columns - 1) {
            int column = bits_first(columns);
            Crossing square = finish->quarter->squares[row][column];
            UNROLLED
            for (int w = 0; w < words; w++)
                _mm512_store_si512(
                    bench->squares[row][column].words[w],
                    both(&bench->diagonals[square.rising], &bench->diagonals[square.falling], w));
        }
    }
}

AVX512_INLINE static void count_pairs(const Bench *bench, const Finish *finish,
                                      const ColumnPair *columns, int words)
{
    const ColumnPair pair = columns[0];
    size_t next_place = columns[1].place;
    const RowPair *end = finish->row_pairs + finish->row_pair_count;
    for (const RowPair *rows = finish->row_pairs; rows < end; rows++) {
        const Plane *upper = planes_at(bench, rows->upper);
        const Plane *lower = planes_at(bench, rows->lower);
        __builtin_prefetch(&rows->table[next_place]);
        Vector ways = _mm512_setzero_si512();
        UNROLLED
        for (int w = 0; w < words; w++) {
            Vector one_way = _mm512_popcnt_epi16(both(&upper[pair.left], &lower[pair.right], w));
            Vector other_way = _mm512_popcnt_epi16(both(&upper[pair.right], &lower[pair.left], w));
            ways = _mm512_add_epi16(ways, _mm512_add_epi16(one_way, other_way));
        }
        __mmask32 peaceful = -(uint32_t)(rows->gap != pair.gap);
        Vector *cells = (Vector *)&rows->table[pair.place];
        *cells = _mm512_mask_adds_epu16(*cells, peaceful, *cells, ways);
    }
}

AVX512 static void finish_list(Bench *bench, const State *list, size_t count, const Finish *finish)
{
    State *layers = bench->layers;
    int left = (deal_states(layers, list, count, SLOTS_IN_ORDER) + WORD_LAYERS - 1) / WORD_LAYERS;
    for (; left > 0; left -= PLANE_WORDS) {
        int words = int_min(left, PLANE_WORDS);
        for (int w = 0; w < words; w++, layers += WORD_LAYERS * LANES)
            turn_layers(bench, layers, w, finish->quarter->diagonals);
        // Each length of plane gets its own unrolled copy of the loops.
        UNROLLED
        for (int length = 1; length <= PLANE_WORDS; length++) {
            if (length != words)
                continue;
            cross_planes(bench, finish, length);
            for (int i = 0; i < finish->endings->count; i++)
                count_pairs(bench, finish, &finish->endings->pairs[i], length);
        }
    }
}

const SplitKernel SPLIT_KERNEL_AVX512 = {sift, finish_list, split_multiply_avx2};

#endif
