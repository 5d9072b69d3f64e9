// Plays the engine against itself and prints the games, from which the evaluation is learnt. Now
// and then a lesser move is played, as the search meets those too.
#include <err.h>
#include <stdlib.h>

#include "tools/train/games.h"

enum { STRAY_PERCENT = 7, STRAY_LINES = 6 };

static const char USAGE[] = "usage: selfplay GAMES NODES_PER_MOVE SEED >> games.txt";

// One of the moves that look good at a glance.
static Point stray_move(const Game *game, Searcher *searcher, Random *random, uint64_t nodes)
{
    SearchLimits limits = {.depth = 1, .nodes = nodes, .lines = STRAY_LINES, .remember = true};
    SearchResult result;
    search_run(searcher, &game->position, &limits, &result);
    return result.lines[random_below(random, (uint32_t)result.line_count)].pv[0];
}

static void play_game(Searcher *searcher, Random *random, uint64_t nodes)
{
    Game game;
    game_open(&game, searcher, random);
    SearchLimits limits = {.nodes = nodes, .seed = random_next(random), .remember = true};
    while (!game_is_over(&game)) {
        SearchResult result;
        search_run(searcher, &game.position, &limits, &result);
        const SearchLine *line = &result.lines[0];
        bool strays = !line->win_in && random_below(random, 100) < STRAY_PERCENT;
        game_play(&game, strays ? stray_move(&game, searcher, random, nodes) : line->pv[0], line);
    }
    game_print(&game, stdout);
}

int main(int argc, char **argv)
{
    if (argc != 4 || count_argument(argv[2], USAGE) == 0)
        errx(EXIT_FAILURE, "%s", USAGE);
    uint64_t games = count_argument(argv[1], USAGE);
    uint64_t nodes = count_argument(argv[2], USAGE);
    Random random = {random_mix(count_argument(argv[3], USAGE))};
    Searcher *searcher = searcher_new();
    if (!searcher)
        errx(EXIT_FAILURE, "not enough memory");
    while (games-- > 0)
        play_game(searcher, &random, nodes);
    searcher_free(searcher);
    return EXIT_SUCCESS;
}
