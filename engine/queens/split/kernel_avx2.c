// A plane has a byte for each lane and four states in each byte, because a byte shuffle counts the
// bits of a nibble in one step. Nothing here gathers, or uses pext or pdep: some processors take
// ten times as long over those.
#include "engine/queens/split/kernel.h"

#include "engine/queens/vectors.h"

#ifdef HAVE_X86_KERNELS

typedef __m256i Vector;

enum {
    STATE_BYTES = sizeof(State),
    BLOCK_VECTORS = STATE_BLOCK * sizeof(State) / sizeof(Vector),
    SIFT_AHEAD = 96, // states
    LAYER_VECTORS = LANES * sizeof(State) / sizeof(Vector),
    NIBBLE = 4, // layers in a vector of a plane
    PLANE_VECTORS = sizeof(Plane) / sizeof(Vector),
};

// Where a lane's states are dealt so that its cell comes out in its place: split_bytes reorders a
// layer, and widening bytes to cells exchanges a vector's second and third quarters.
static const uint8_t SLOTS[LANES] = {0,  4,  1,  5,  8,  12, 9,  13, 2,  6,  3,
                                     7,  10, 14, 11, 15, 16, 20, 17, 21, 24, 28,
                                     25, 29, 18, 22, 19, 23, 26, 30, 27, 31};

// For each difference between the gaps of two rows and of two columns, how many bits a nibble has;
// but none where the gaps are the same, and the queens would attack each other.
#define ONES                                                                                       \
    {                                                                                              \
        0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4                                             \
    }
#define SEVEN_ONES ONES, ONES, ONES, ONES, ONES, ONES, ONES
static const alignas(16) uint8_t ONES_BY_GAP[2 * MOST_LINES + 1][16] = {
    SEVEN_ONES, SEVEN_ONES, {0}, SEVEN_ONES, SEVEN_ONES};

static int bytes_for(int diagonals)
{
    return (diagonals + 7) / 8;
}

// bytes[b] gets byte b of each state of a layer, in an order of its own.
AVX2_INLINE static void split_bytes(const Vector layer[LAYER_VECTORS], Vector bytes[STATE_BYTES])
{
    Vector halves[2][4];
    UNROLLED
    for (int i = 0; i < 4; i++) {
        Vector even = _mm256_unpacklo_epi8(layer[2 * i], layer[2 * i + 1]);
        Vector odd = _mm256_unpackhi_epi8(layer[2 * i], layer[2 * i + 1]);
        halves[0][i] = _mm256_unpacklo_epi16(even, odd);
        halves[1][i] = _mm256_unpackhi_epi16(even, odd);
    }
    UNROLLED
    for (int half = 0; half < 2; half++) {
        const Vector *in = halves[half];
        Vector low[] = {_mm256_unpacklo_epi32(in[0], in[1]), _mm256_unpacklo_epi32(in[2], in[3])};
        Vector high[] = {_mm256_unpackhi_epi32(in[0], in[1]), _mm256_unpackhi_epi32(in[2], in[3])};
        bytes[4 * half] = _mm256_unpacklo_epi64(low[0], low[1]);
        bytes[4 * half + 1] = _mm256_unpackhi_epi64(low[0], low[1]);
        bytes[4 * half + 2] = _mm256_unpacklo_epi64(high[0], high[1]);
        bytes[4 * half + 3] = _mm256_unpackhi_epi64(high[0], high[1]);
    }
}

// For each set of a vector's four states: the halves to keep, and how many bytes those are.
static const uint8_t HALVES_KEPT[16][8] = {
    {0},
    {0, 1},
    {2, 3},
    {0, 1, 2, 3},
    {4, 5},
    {0, 1, 4, 5},
    {2, 3, 4, 5},
    {0, 1, 2, 3, 4, 5},
    {6, 7},
    {0, 1, 6, 7},
    {2, 3, 6, 7},
    {0, 1, 2, 3, 6, 7},
    {4, 5, 6, 7},
    {0, 1, 4, 5, 6, 7},
    {2, 3, 4, 5, 6, 7},
    {0, 1, 2, 3, 4, 5, 6, 7},
};
static const size_t BYTES_KEPT[16] = {0, 8, 8, 16, 8, 16, 16, 24, 8, 16, 16, 24, 16, 24, 24, 32};

AVX2 static size_t sift(State *out, const State *list, size_t count, State queen)
{
    const Vector diagonals = _mm256_set1_epi64x((long long)queen);
    char *end = (char *)out;
    for (const State *block = list; block < list + count; block += STATE_BLOCK) {
        Vector states[BLOCK_VECTORS];
        unsigned free[BLOCK_VECTORS];
        UNROLLED
        for (int i = 0; i < BLOCK_VECTORS; i++) {
            states[i] = ((const Vector *)block)[i];
            Vector both = _mm256_cmpeq_epi64(states[i] & diagonals, diagonals);
            free[i] = (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(both));
        }
        __builtin_prefetch(block + SIFT_AHEAD);
        __builtin_prefetch(block + SIFT_AHEAD + CACHE_LINE / sizeof(State));
        UNROLLED
        for (int i = 0; i < BLOCK_VECTORS; i++) {
            Vector kept =
                _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)HALVES_KEPT[free[i]]));
            _mm256_storeu_si256((Vector *)end,
                                _mm256_permutevar8x32_epi32(states[i] ^ diagonals, kept));
            end += BYTES_KEPT[free[i]];
        }
    }
    return (size_t)((State *)end - out);
}

// Exchanges the bits of `a` that are `shift` above the mask with the bits of `b` under it.
AVX2_INLINE static void swap_bits(Vector *a, Vector *b, int shift, char mask)
{
    Vector differing = (_mm256_srli_epi16(*a, shift) ^ *b) & _mm256_set1_epi8(mask);
    *b ^= differing;
    *a ^= _mm256_slli_epi16(differing, shift);
}

// Turns four layers into one vector of each diagonal's plane, and clears them.
AVX2 static void turn_layers(Bench *bench, State *layers, int vector, int diagonals)
{
    Vector bytes[NIBBLE][STATE_BYTES];
    UNROLLED
    for (int layer = 0; layer < NIBBLE; layer++) {
        Vector *block = (Vector *)layers + layer * LAYER_VECTORS;
        split_bytes(block, bytes[layer]);
        UNROLLED
        for (int i = 0; i < LAYER_VECTORS; i++)
            block[i] = _mm256_setzero_si256();
    }
    const Vector nibble = _mm256_set1_epi8(0x0f);
    for (int b = 0; b < bytes_for(diagonals); b++) {
        Vector bits[NIBBLE] = {bytes[0][b], bytes[1][b], bytes[2][b], bytes[3][b]};
        swap_bits(&bits[0], &bits[1], 1, 0x55);
        swap_bits(&bits[2], &bits[3], 1, 0x55);
        swap_bits(&bits[0], &bits[2], 2, 0x33);
        swap_bits(&bits[1], &bits[3], 2, 0x33);
        Plane *planes = &bench->diagonals[8 * b];
        UNROLLED
        for (int i = 0; i < NIBBLE; i++) {
            ((Vector *)&planes[i])[vector] = bits[i] & nibble;
            ((Vector *)&planes[NIBBLE + i])[vector] = _mm256_srli_epi16(bits[i], NIBBLE) & nibble;
        }
    }
}

AVX2_INLINE static void cross_planes(Bench *bench, const Finish *finish, int vectors)
{
    for (unsigned rows = finish->rows; rows; rows &= rows - 1) {
        int row = bits_first(rows);
        for (unsigned columns = finish->endings->columns; columns; columns &= columns - 1) {
            int column = bits_first(columns);
            Crossing square = finish->quarter->squares[row][column];
            const Vector *rising = (const Vector *)&bench->diagonals[square.rising];
            const Vector *falling = (const Vector *)&bench->diagonals[square.falling];
            UNROLLED
            for (int v = 0; v < vectors; v++)
                ((Vector *)&bench->squares[row][column])[v] = rising[v] & falling[v];
        }
    }
}

AVX2_INLINE static void count_pairs(const Bench *bench, const Finish *finish,
                                    const ColumnPair *columns, int vectors)
{
    const Vector zero = _mm256_setzero_si256();
    const char *left = (const char *)&bench->squares[0][columns->left];
    const char *right = (const char *)&bench->squares[0][columns->right];
    const uint64_t *ones_by_gap = (const uint64_t *)ONES_BY_GAP[MOST_LINES - columns->gap / 2];
    size_t place = columns[0].place * sizeof(Cells);
    size_t next_place = columns[1].place * sizeof(Cells);
    const RowPair *end = finish->row_pairs + finish->row_pair_count;
    for (const RowPair *rows = finish->row_pairs; rows < end; rows++) {
        const Vector *upper_left = (const Vector *)(left + rows->upper);
        const Vector *upper_right = (const Vector *)(right + rows->upper);
        const Vector *lower_left = (const Vector *)(left + rows->lower);
        const Vector *lower_right = (const Vector *)(right + rows->lower);
        Vector ones = _mm256_broadcastsi128_si256(*(const __m128i *)(ones_by_gap + rows->gap));
        __builtin_prefetch((char *)rows->table + next_place);
        Vector ways = zero;
        UNROLLED
        for (int v = 0; v < vectors; v++) {
            ways = _mm256_add_epi8(
                ways, _mm256_add_epi8(_mm256_shuffle_epi8(ones, upper_left[v] & lower_right[v]),
                                      _mm256_shuffle_epi8(ones, upper_right[v] & lower_left[v])));
            __asm__("" : "+x"(ways)); // or GCC does all the loads first, and runs out of registers
        }
        Vector *cells = (Vector *)((char *)rows->table + place);
        cells[0] = _mm256_adds_epu16(cells[0], _mm256_unpacklo_epi8(ways, zero));
        cells[1] = _mm256_adds_epu16(cells[1], _mm256_unpackhi_epi8(ways, zero));
    }
}

AVX2_INLINE static void finish_planes(Bench *bench, const Finish *finish, int vectors)
{
    cross_planes(bench, finish, vectors);
    for (int i = 0; i < finish->endings->count; i++) {
        count_pairs(bench, finish, &finish->endings->pairs[i], vectors);
    }
}

AVX2 static void finish_list(Bench *bench, const State *list, size_t count, const Finish *finish)
{
    State *layers = bench->layers;
    int left = (deal_states(layers, list, count, SLOTS) + NIBBLE - 1) / NIBBLE;
    for (int batches = (left + PLANE_VECTORS - 1) / PLANE_VECTORS; batches > 0; batches--) {
        int vectors = (left + batches - 1) / batches;
        left -= vectors;
        for (int v = 0; v < vectors; v++, layers += NIBBLE * LANES)
            turn_layers(bench, layers, v, finish->quarter->diagonals);
        // Each length of plane gets its own unrolled copy of the loops.
        UNROLLED
        for (int length = 1; length <= PLANE_VECTORS; length++)
            if (length == vectors)
                finish_planes(bench, finish, length);
    }
}

// Transposes the 8 by 8 cells in each half of the vectors.
AVX2_INLINE static void transpose_cells(Vector rows[8])
{
    UNROLLED
    for (int round = 0; round < 3; round++) {
        Vector mixed[8];
        UNROLLED
        for (int i = 0; i < 4; i++) {
            mixed[2 * i] = _mm256_unpacklo_epi16(rows[i], rows[i + 4]);
            mixed[2 * i + 1] = _mm256_unpackhi_epi16(rows[i], rows[i + 4]);
        }
        UNROLLED
        for (int i = 0; i < 8; i++)
            rows[i] = mixed[i];
    }
}

AVX2 bool split_multiply_avx2(const Cells light[LANES], const Cells dark[LANES], uint64_t *sum)
{
    Vector total = _mm256_setzero_si256();
    Vector seen = total;
    for (int i = 0; i < LANES; i += 8) {
        for (int j = 0; j < LANES; j += 16) {
            Vector turned[8];
            UNROLLED
            for (int k = 0; k < 8; k++)
                turned[k] = _mm256_loadu2_m128i((const __m128i *)&dark[j + 8 + k].lanes[i],
                                                (const __m128i *)&dark[j + k].lanes[i]);
            transpose_cells(turned);
            UNROLLED
            for (int k = 0; k < 8; k += 2) {
                Vector first = *(const Vector *)&light[i + k].lanes[j];
                Vector second = *(const Vector *)&light[i + k + 1].lanes[j];
                seen |= first | second | turned[k] | turned[k + 1];
                // Four products of cells below CELL_LIMIT fit in 32 bits.
                Vector products = _mm256_add_epi32(_mm256_madd_epi16(first, turned[k]),
                                                   _mm256_madd_epi16(second, turned[k + 1]));
                total += _mm256_srli_epi64(products, 32) + (products & UINT32_MAX);
            }
        }
    }
    *sum += (uint64_t)(total[0] + total[1] + total[2] + total[3]);
    return _mm256_testz_si256(seen, _mm256_set1_epi16((short)CELL_LIMIT));
}

const SplitKernel SPLIT_KERNEL_AVX2 = {sift, finish_list, split_multiply_avx2};

#endif
