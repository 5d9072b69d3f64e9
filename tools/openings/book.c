// balanced-book: prints engine/gomoku/rules/balanced_book.c. Each position is a few random stones
// and one that evens them out, kept only if ever longer searches go on finding it even.

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/common/random.h"
#include "engine/gomoku/rules/balanced.h"
#include "engine/gomoku/rules/notation.h"
#include "engine/gomoku/rules/symmetry.h"
#include "engine/gomoku/search/search.h"

enum { MIN_STONES = 3, STONE_COUNTS = 3, BALANCING_NODES = 10000, LARGE_SIDE = 20, PER_LINE = 6 };

typedef struct {
    int side;
    uint64_t nodes;
    Score most; // that either side may lead by
} Trial;

static const Trial TRIALS[] = {
    {BOARD_DEFAULT_SIDE, 25000, 60},
    {LARGE_SIDE, 25000, 100},
    {BOARD_DEFAULT_SIDE, 100000, 50},
    {BOARD_DEFAULT_SIDE, 400000, 50},
};

// The same stones around the centre of a board of another size.
static Position on_board(const Position *from, int side)
{
    Position position;
    position_init(&position, from->rule, side, side, BLACK);
    for (int i = 0; i < from->move_count; i++)
        position_play(&position,
                      (Point)(from->moves[i] - position_centre(from) + position_centre(&position)));
    return position;
}

static Position propose(Searcher *searcher, Rule rule, int stones, Random *random)
{
    Position square;
    position_init(&square, rule, BALANCED_SIDE, BALANCED_SIDE, BLACK);
    while (square.move_count < stones - 1) {
        int x = (int)random_below(random, BALANCED_SIDE);
        position_play(&square, point_at(x, (int)random_below(random, BALANCED_SIDE)));
    }
    Position position = on_board(&square, BOARD_DEFAULT_SIDE);
    int corner = position_centre(&position) - position_centre(&square);
    PointSet inside = {0};
    for (int i = 0; i < BALANCED_SIDE * BALANCED_SIDE; i++)
        point_set_add(&inside, (Point)(corner + point_at(i % BALANCED_SIDE, i / BALANCED_SIDE)));
    SearchResult result;
    search_run(searcher, &position,
               &(SearchLimits){.nodes = BALANCING_NODES, .only = &inside, .balance = true},
               &result);
    position_play(&square, (Point)(result.lines[0].pv[0] - corner));
    return square;
}

static bool is_even(Searcher *searcher, const Position *square)
{
    for (size_t i = 0; i < sizeof TRIALS / sizeof *TRIALS; i++) {
        Position position = on_board(square, TRIALS[i].side);
        SearchResult result;
        search_run(searcher, &position, &(SearchLimits){.nodes = TRIALS[i].nodes}, &result);
        if (abs(result.lines[0].score) > TRIALS[i].most)
            return false;
    }
    return true;
}

static bool are_alike(const Position *one, const Position *other)
{
    for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
        bool alike = one->move_count == other->move_count;
        for (int i = 0; alike && i < one->move_count; i++) {
            Point image =
                symmetry_map((Symmetry)symmetry, BALANCED_SIDE, BALANCED_SIDE, one->moves[i]);
            alike = position_stone(other, image) == position_mover(one, i);
        }
        if (alike)
            return true;
    }
    return false;
}

static void print_rule(Searcher *searcher, Rule rule)
{
    static Position kept[BALANCED_POSITIONS];
    Random random = {rule};
    printf("    { // %s", rule_name(rule));
    for (int count = 0; count < BALANCED_POSITIONS;) {
        Position square = propose(searcher, rule, MIN_STONES + count % STONE_COUNTS, &random);
        bool is_new = true;
        for (int i = 0; i < count; i++)
            is_new = is_new && !are_alike(&square, &kept[i]);
        if (!is_new || !is_even(searcher, &square))
            continue;
        printf("%s\"", count % PER_LINE ? " " : "\n        ");
        char name[POINT_NAME_SIZE];
        for (int i = 0; i < square.move_count; i++)
            printf("%s", point_name(square.moves[i], name));
        printf("\",");
        fflush(stdout);
        kept[count++] = square;
    }
    puts("\n    },");
}

int main(void)
{
    Searcher *searcher = searcher_new();
    if (searcher == NULL)
        errx(EXIT_FAILURE, "not enough memory");
    puts("// Made by: build/balanced-book > engine/gomoku/rules/balanced_book.c\n"
         "#include \"engine/gomoku/rules/balanced.h\"\n\n"
         "// clang-format off\n"
         "const char *const BALANCED_BOOK[BALANCED_RULES][BALANCED_POSITIONS] = {");
    for (int rule = 0; rule < BALANCED_RULES; rule++)
        print_rule(searcher, (Rule)rule);
    puts("};");
    searcher_free(searcher);
    return EXIT_SUCCESS;
}
