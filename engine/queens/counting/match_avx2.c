// Counts the peaceful pairs between a block of patterns and any number of queries. The patterns are
// turned on their side, a bit each. Tables then give, for every value of a few diagonals, the
// patterns that those attack: so a query meets 256 patterns in one load for each table.
#include "engine/queens/bits.h"
#include "engine/queens/counting/keys.h"
#include "engine/queens/counting/vectors.h"

#ifdef HAVE_X86_KERNELS

enum {
    LANES = 4,
    BYTE_BITS = 8,
    VECTOR_BITS = 256,
    MAX_VECTORS = AVX2_MATCH_BLOCK / VECTOR_BITS,
    MAX_DIAGONALS = 2 * KEY_MAX_DIAGONALS,
    TABLE_BITS = 6,
    TABLE_SIZE = 1 << TABLE_BITS,
    MIN_TABLES = 4,
    MAX_TABLES = MAX_DIAGONALS / TABLE_BITS,
    QUERIES_PER_SUM = 255 / (BYTE_BITS * MAX_VECTORS), // before a byte's count could overflow
};

AVX2_INLINE static __m256i load(const Key *keys)
{
    return _mm256_loadu_si256((const __m256i *)keys);
}

AVX2_INLINE static Key union_of(KeySpan span)
{
    Key all = 0;
    for (size_t i = 0; i < span.count; i++)
        all |= span.keys[i];
    return all;
}

// Byte b of 32 keys goes to planes[b]. Their order changes, but in the same way for every plane.
AVX2_INLINE static void split_into_bytes(const Key *keys, __m256i planes[BYTE_BITS])
{
    const int rounds = 4;
    const int half = BYTE_BITS / 2;
    for (int i = 0; i < BYTE_BITS; i++)
        planes[i] = load(&keys[i * LANES]);
#pragma GCC unroll 4
    for (int round = 0; round < rounds; round++) {
        __m256i mixed[BYTE_BITS];
        for (int i = 0; i < half; i++) {
            mixed[2 * i] = _mm256_unpacklo_epi8(planes[i], planes[i + half]);
            mixed[2 * i + 1] = _mm256_unpackhi_epi8(planes[i], planes[i + half]);
        }
        for (int i = 0; i < BYTE_BITS; i++)
            planes[i] = mixed[i];
    }
}

// Transposes the 8 by 8 bits that eight vectors have in each byte position.
AVX2_INLINE static void split_into_bits(__m256i rows[BYTE_BITS])
{
    static const char low_bits[] = {[1] = 0x55, [2] = 0x33, [4] = 0x0f};
#pragma GCC unroll 3
    for (int distance = 1; distance < BYTE_BITS; distance *= 2) {
        __m256i mask = _mm256_set1_epi8(low_bits[distance]);
#pragma GCC unroll 8
        for (int i = 0; i < BYTE_BITS; i++) {
            if (i & distance)
                continue;
            __m256i change = (_mm256_srli_epi64(rows[i], distance) ^ rows[i + distance]) & mask;
            rows[i + distance] ^= change;
            rows[i] ^= _mm256_slli_epi64(change, distance);
        }
    }
}

// takers[d] gets a bit for each of 256 keys that has bit d.
AVX2 static void transpose(const Key *keys, int bits, __m256i takers[MAX_DIAGONALS + BYTE_BITS])
{
    for (int group = 0; group < BYTE_BITS; group++) {
        __m256i planes[BYTE_BITS];
        split_into_bytes(&keys[group * BYTE_BITS * LANES], planes);
        for (int byte = 0; byte <= MAX_DIAGONALS / BYTE_BITS; byte++)
            takers[byte * BYTE_BITS + group] = planes[byte];
    }
    for (int first = 0; first < bits; first += BYTE_BITS)
        split_into_bits(&takers[first]);
}

// Entry i, every `stride` vectors, is `base` with the takers of each bit of i.
AVX2_INLINE static void fill_table(__m256i *table, int stride, __m256i base, const __m256i *takers)
{
    const int half_bits = TABLE_BITS / 2;
    __m256i low[1 << TABLE_BITS / 2] = {base};
    __m256i high[1 << TABLE_BITS / 2] = {_mm256_setzero_si256()};
#pragma GCC unroll 8
    for (int i = 1; i < 1 << half_bits; i++) {
        low[i] = low[i & (i - 1)] | takers[bits_first((uint64_t)i)];
        high[i] = high[i & (i - 1)] | takers[half_bits + bits_first((uint64_t)i)];
    }
    for (int i = 0; i < 1 << half_bits; i++) {
#pragma GCC unroll 8
        for (int j = 0; j < 1 << half_bits; j++)
            table[((i << half_bits) + j) * stride] = high[i] | low[j];
    }
}

AVX2_INLINE static __m256i zeros_in_each_byte(__m256i bits)
{
    const __m256i zeros_in_nibble =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(4, 3, 3, 2, 3, 2, 2, 1, 3, 2, 2, 1, 2, 1, 1, 0));
    const __m256i nibble = _mm256_set1_epi8(0x0f);
    return _mm256_add_epi8(
        _mm256_shuffle_epi8(zeros_in_nibble, bits & nibble),
        _mm256_shuffle_epi8(zeros_in_nibble, _mm256_srli_epi16(bits, 4) & nibble));
}

typedef struct {
    __m256i entries[MAX_TABLES * TABLE_SIZE * MAX_VECTORS];
    Key contested; // the diagonals that index the tables
} Tables;

AVX2_INLINE static uint64_t look_up(const Tables *tables, KeySpan queries, int table_count,
                                    int vectors)
{
    __m256i total = _mm256_setzero_si256();
    for (size_t i = 0; i < queries.count;) {
        size_t end = i + QUERIES_PER_SUM < queries.count ? i + QUERIES_PER_SUM : queries.count;
        __m256i bytes = _mm256_setzero_si256();
        for (; i < end; i++) {
            Key query = _pext_u64(queries.keys[i], tables->contested);
            __m256i attacked[MAX_VECTORS] = {0};
#pragma GCC unroll 8
            for (int t = 0; t < table_count; t++) {
                size_t entry = (query >> t * TABLE_BITS & (TABLE_SIZE - 1)) + t * TABLE_SIZE;
                for (int v = 0; v < vectors; v++)
                    attacked[v] |= tables->entries[entry * vectors + v];
            }
            for (int v = 0; v < vectors; v++)
                bytes = _mm256_add_epi8(bytes, zeros_in_each_byte(attacked[v]));
        }
        total = _mm256_add_epi64(total, _mm256_sad_epu8(bytes, _mm256_setzero_si256()));
    }
    return (uint64_t)(total[0] + total[1] + total[2] + total[3]);
}

// Each shape of table gets a loop of its own, with nothing left to decide inside it.
AVX2_INLINE static uint64_t look_up_tables(const Tables *tables, KeySpan queries, int table_count,
                                           int vectors)
{
    switch (table_count) {
    case 4:
        return look_up(tables, queries, 4, vectors);
    case 5:
        return look_up(tables, queries, 5, vectors);
    case 6:
        return look_up(tables, queries, 6, vectors);
    case 7:
        return look_up(tables, queries, 7, vectors);
    default:
        return look_up(tables, queries, MAX_TABLES, vectors);
    }
}

AVX2 uint64_t match_keys_avx2(KeySpan patterns, KeySpan queries)
{
    Tables tables;
    tables.contested = union_of(patterns) & union_of(queries);
    int table_count = (bits_count(tables.contested) + TABLE_BITS - 1) / TABLE_BITS;
    table_count = table_count > MIN_TABLES ? table_count : MIN_TABLES;
    int vectors = (int)((patterns.count + VECTOR_BITS - 1) / VECTOR_BITS);

    // The places left over in the last vector take a bit of their own, which every query attacks.
    int filler_bit = table_count * TABLE_BITS;
    for (int v = 0; v < vectors; v++) {
        Key packed[VECTOR_BITS];
        size_t first = (size_t)v * VECTOR_BITS;
        size_t count = patterns.count - first < VECTOR_BITS ? patterns.count - first : VECTOR_BITS;
        for (size_t i = 0; i < count; i++)
            packed[i] = _pext_u64(patterns.keys[first + i], tables.contested);
        for (size_t i = count; i < VECTOR_BITS; i++)
            packed[i] = bit_at(filler_bit);

        __m256i takers[MAX_DIAGONALS + BYTE_BITS];
        transpose(packed, filler_bit + 1, takers);
        for (int t = 0; t < table_count; t++)
            fill_table(&tables.entries[t * TABLE_SIZE * vectors + v], vectors, takers[filler_bit],
                       &takers[t * TABLE_BITS]);
    }

    switch (vectors) {
    case 1:
        return look_up_tables(&tables, queries, table_count, 1);
    case 2:
        return look_up_tables(&tables, queries, table_count, 2);
    default:
        return look_up_tables(&tables, queries, table_count, MAX_VECTORS);
    }
}

#endif
