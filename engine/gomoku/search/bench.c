#include "engine/gomoku/search/bench.h"

#include <string.h>

#include "engine/gomoku/rules/notation.h"
#include "engine/gomoku/search/search.h"

typedef struct {
    Rule rule;
    int side;
    const char *moves;
} BenchCase;

static const BenchCase CASES[] = {
    {RULE_FREESTYLE, 15, "h2 g4 j4"},
    {RULE_FREESTYLE, 15, "c3 e4 d6 f6 e2"},
    {RULE_FREESTYLE, 15, "h8 h9 k11 i8 g10 j7 k6 i7"},
    {RULE_FREESTYLE, 20, "c17 e16 f18 d14 g15"},
    {RULE_STANDARD, 15, "m8 k9 l11 j7 n10"},
    {RULE_RENJU, 15, "h8 i9 f6 g9 h9 h10"},
    {RULE_RENJU, 15, "h8 h9 h6 i10 g8"},
    {RULE_CARO, 15, "h8 i9 j8 i8 i7 g9"},
};

static void set_case(Position *position, const BenchCase *bench)
{
    position_init(position, bench->rule, bench->side, bench->side, BLACK);
    for (const char *text = bench->moves; *text; text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        Point move;
        if (point_parse(text, length, &move))
            position_play(position, move);
        text += length;
    }
}

bool bench_run(int depth, BenchResult *result)
{
    enum { HASH_BYTES = 16 << 20 };
    Searcher *searcher = searcher_new();
    if (!searcher)
        return false;
    *result = (BenchResult){.positions = sizeof CASES / sizeof *CASES};
    for (int i = 0; i < result->positions; i++) {
        Position position;
        set_case(&position, &CASES[i]);
        SearchLimits limits = {.depth = depth, .max_hash_bytes = HASH_BYTES};
        SearchResult found;
        Micros start = clock_now();
        search_run(searcher, &position, &limits, &found);
        result->time += clock_now() - start;
        result->nodes += found.nodes;
    }
    searcher_free(searcher);
    return true;
}
