#include "protocol/gomocup/limits.h"

enum {
    DEFAULT_TURN_MS = 1000, // when nothing else would end the search
    MAX_MS = INT32_MAX,     // which managers also send to mean "no limit"
    FASTEST_NODES = 1000,
    LONG_TURN_FRACTION = 50,  // a long turn can spare more than the plain reserve
    PROGRAM_BYTES = 24 << 20, // everything but the hash table
    SMALL_MEMORY_FRACTION = 8,
    KIB = 1024,
};

static int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static Micros usable_time(int64_t ms, int64_t reserve_ms)
{
    Micros time = smaller(ms, MAX_MS) * MICROS_PER_MS;
    Micros reserve = larger(reserve_ms * MICROS_PER_MS, time / LONG_TURN_FRACTION);
    return larger(time - smaller(reserve, time / 2), 1);
}

static int64_t game_clock_ms(const GomocupInfo *info)
{
    int64_t left = info->time_left != GOMOCUP_UNSET ? info->time_left : info->timeout_match;
    return info->timeout_match == 0 || left >= MAX_MS ? GOMOCUP_UNSET : left;
}

void gomocup_limit(const GomocupInfo *info, Micros asked, int64_t reserve_ms, SearchLimits *limits)
{
    if (info->max_node > 0)
        limits->nodes = (uint64_t)info->max_node;
    if (info->max_depth > 0)
        limits->depth = (int)smaller(info->max_depth, SEARCH_MAX_DEPTH);
    limits->threads = (int)smaller(info->thread_num, SEARCH_MAX_THREADS);
    if (info->max_memory > 0)
        limits->max_hash_bytes = (size_t)larger(info->max_memory - PROGRAM_BYTES,
                                                info->max_memory / SMALL_MEMORY_FRACTION + 1);
    if (info->hash_size > 0) {
        size_t bytes = (size_t)smaller(info->hash_size, INT64_C(1) << YIXIN_MAX_HASH_BITS) * KIB;
        if (limits->max_hash_bytes == 0 || bytes < limits->max_hash_bytes)
            limits->max_hash_bytes = bytes;
    }

    // Levels and node limits give the same move whatever came before. Yixin-Board always sends a
    // node limit, and its users expect one analysis to build on the last.
    limits->remember = limits->level == 0 && (limits->nodes == 0 || info->yixin);

    int64_t clock_ms = game_clock_ms(info);
    if (clock_ms != GOMOCUP_UNSET)
        limits->time_left = usable_time(clock_ms, reserve_ms);

    limits->increment = smaller(info->time_increment, MAX_MS) * MICROS_PER_MS;

    bool bounded = limits->level || limits->nodes || limits->depth || limits->time_left;
    if (info->timeout_turn > 0)
        limits->control.deadline = asked + usable_time(info->timeout_turn, reserve_ms);
    else if (info->timeout_turn == 0 && limits->nodes == 0)
        limits->nodes = FASTEST_NODES;
    else if (!bounded)
        limits->control.deadline = asked + (Micros)DEFAULT_TURN_MS * MICROS_PER_MS;
}
