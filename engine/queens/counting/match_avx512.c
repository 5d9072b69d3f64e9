// The method of match_avx2.c, on 512 patterns at a time and with the processor's own bit count.
#include "engine/queens/bits.h"
#include "engine/queens/counting/keys.h"
#include "engine/queens/counting/vectors.h"

#ifdef HAVE_X86_KERNELS

enum {
    VECTOR_BITS = 512,
    MAX_VECTORS = AVX512_MATCH_BLOCK / VECTOR_BITS,
    GROUP = 8, // rows of bits that are transposed together, in registers
    TABLE_BITS = 5,
    TABLE_SIZE = 1 << TABLE_BITS,
    USUAL_TABLES = 6,
    MAX_TABLES = (2 * KEY_MAX_DIAGONALS + TABLE_BITS - 1) / TABLE_BITS,
};

typedef struct {
    __m512i entries[MAX_TABLES * TABLE_SIZE * MAX_VECTORS];
    Key contested; // the diagonals that index the tables
    int count;
} Tables;

// Zeros past the end, which attack nothing.
AVX512_INLINE static __m512i load_from(KeySpan span, size_t first)
{
    first = first < span.count ? first : span.count;
    return _mm512_maskz_loadu_epi64(avx512_lanes_from(span, first), &span.keys[first]);
}

AVX512_INLINE static Key diagonals_taken(KeySpan span)
{
    __m512i all = _mm512_setzero_si512();
    size_t i = 0;
    for (; i + AVX512_KEYS <= span.count; i += AVX512_KEYS)
        all |= _mm512_loadu_si512(&span.keys[i]);
    return (Key)_mm512_reduce_or_epi64(all | load_from(span, i));
}

// Transposes 8 by 8 blocks, each `width` bits wide, in every lane.
AVX512_INLINE static void transpose_group(__m512i rows[GROUP], int width)
{
#pragma GCC unroll 3
    for (int distance = 1; distance < GROUP; distance *= 2) {
        unsigned shift = (unsigned)(distance * width);
        __m512i low = _mm512_set1_epi64((long long)(UINT64_MAX / (bit_at((int)shift) + 1)));
#pragma GCC unroll 8
        for (int i = 0; i < GROUP; i++) {
            if (i & distance)
                continue;
            __m512i upper = rows[i];
            __m512i lower = rows[i + distance];
            rows[i] = (upper & low) | (_mm512_slli_epi64(lower, shift) & ~low);
            rows[i + distance] = (_mm512_srli_epi64(upper, shift) & low) | (lower & ~low);
        }
    }
}

// takers[d] gets a bit for each of the 512 patterns from `first` on that has bit d.
AVX512 static void transpose(KeySpan patterns, size_t first, __m512i takers[WORD_BITS])
{
    for (int group = 0; group < GROUP; group++) {
        __m512i rows[GROUP];
#pragma GCC unroll 8
        for (int i = 0; i < GROUP; i++)
            rows[i] = load_from(patterns, first + (size_t)(group * GROUP + i) * AVX512_KEYS);
        transpose_group(rows, GROUP);
#pragma GCC unroll 8
        for (int i = 0; i < GROUP; i++)
            takers[i * GROUP + group] = rows[i];
    }
    for (int group = 0; group < GROUP; group++)
        transpose_group(&takers[group * GROUP], 1);
}

// Each entry, every `stride` vectors, unites the takers of the diagonals that its index names.
AVX512_INLINE static void fill_tables(const Tables *tables, __m512i *entry, int stride,
                                      const __m512i takers[WORD_BITS])
{
    Key rest = tables->contested;
    for (int t = 0; t < tables->count; t++, entry += TABLE_SIZE * stride) {
        __m512i of_bit[TABLE_BITS];
        for (int bit = 0; bit < TABLE_BITS; bit++, rest &= rest - 1)
            of_bit[bit] = takers[_tzcnt_u64(rest) % WORD_BITS]; // past the last, never looked up
        __m512i unions[TABLE_SIZE];
        entry[0] = unions[0] = _mm512_setzero_si512();
#pragma GCC unroll 64
        for (int i = 1; i < TABLE_SIZE; i++)
            entry[i * stride] = unions[i] = unions[i & (i - 1)] | of_bit[bits_first((uint64_t)i)];
    }
}

// The pairs that attack each other.
AVX512_INLINE static uint64_t count_attacks(const Tables *tables, KeySpan queries, int count,
                                            int vectors)
{
    __m512i total = _mm512_setzero_si512();
    for (size_t i = 0; i < queries.count; i++) {
        Key query = _pext_u64(queries.keys[i], tables->contested);
        __m512i attacked[MAX_VECTORS] = {0};
#pragma GCC unroll 10
        for (int t = 0; t < count; t++) {
            const __m512i *table = &tables->entries[t * TABLE_SIZE * vectors];
            const __m512i *entry = &table[(query >> t * TABLE_BITS) % TABLE_SIZE * vectors];
            for (int v = 0; v < vectors; v++)
                attacked[v] |= entry[v];
        }
        for (int v = 0; v < vectors; v++)
            total = _mm512_add_epi64(total, _mm512_popcnt_epi64(attacked[v]));
    }
    return (uint64_t)_mm512_reduce_add_epi64(total);
}

// The usual numbers of tables get loops of their own, with nothing left to decide inside.
AVX512_INLINE static uint64_t count_attacks_in(const Tables *tables, KeySpan queries, int vectors)
{
    switch (tables->count - USUAL_TABLES) {
    case -1:
        return count_attacks(tables, queries, USUAL_TABLES - 1, vectors);
    case 0:
        return count_attacks(tables, queries, USUAL_TABLES, vectors);
    case 1:
        return count_attacks(tables, queries, USUAL_TABLES + 1, vectors);
    case 2:
        return count_attacks(tables, queries, USUAL_TABLES + 2, vectors);
    default:
        return count_attacks(tables, queries, tables->count, vectors);
    }
}

AVX512 uint64_t match_keys_avx512(KeySpan patterns, KeySpan queries)
{
    Tables tables;
    tables.contested = diagonals_taken(patterns) & diagonals_taken(queries);
    tables.count = (bits_count(tables.contested) + TABLE_BITS - 1) / TABLE_BITS;
    int vectors = (int)((patterns.count + VECTOR_BITS - 1) / VECTOR_BITS);
    for (int v = 0; v < vectors; v++) {
        __m512i takers[WORD_BITS];
        transpose(patterns, (size_t)v * VECTOR_BITS, takers);
        fill_tables(&tables, &tables.entries[v], vectors, takers);
    }
    uint64_t attacks = vectors == 1   ? count_attacks_in(&tables, queries, 1)
                       : vectors == 2 ? count_attacks_in(&tables, queries, 2)
                                      : count_attacks_in(&tables, queries, MAX_VECTORS);
    return patterns.count * queries.count - attacks;
}

#endif
