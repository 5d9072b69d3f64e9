// Plays the engine against itself and prints the games, from which the evaluation is learnt.
//
// A game is one line: rule, board side, winner (black, white or none), then the moves. A move of
// the random opening is a point. Any other is PLAYED:BEST:SCORE, with the search's best move and
// its score for the mover; now and then a lesser move is played, as the search meets those too.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/common/random.h"
#include "engine/gomoku/notation.h"
#include "engine/gomoku/search.h"

enum {
    OPENING_MIN_STONES = 2,
    OPENING_MAX_STONES = 8,
    OPENING_RADIUS = 3,
    OPENING_MAX_SCORE = 220, // an opening that one side leads by more is dropped
    OPENING_NODES = 400,
    MAX_PLIES = 110,
    DECIDED_PLIES = 5, // a win this near ends the game
    STRAY_PERCENT = 7,
    STRAY_LINES = 6,
};

typedef struct {
    Rule rule;
    int side; // 0 for any from 9 to 22
    int percent;
} Variant;

static const Variant VARIANTS[] = {
    {RULE_FREESTYLE, 15, 48}, {RULE_FREESTYLE, 20, 9}, {RULE_FREESTYLE, 0, 2},
    {RULE_STANDARD, 15, 13},  {RULE_RENJU, 15, 23},    {RULE_CARO, 15, 5},
};

typedef struct {
    Point best; // POINT_NONE in the opening
    Score score;
} Label;

typedef struct {
    Searcher *searcher;
    Random random;
    uint64_t nodes;
    Position position;
    Label labels[MAX_PLIES];
    Color winner;
} Game;

static int random_between(Random *random, int low, int high)
{
    return low + (int)random_below(random, (uint32_t)(high - low + 1));
}

static Variant draw_variant(Random *random)
{
    const Variant *variant = VARIANTS;
    for (int ticket = random_between(random, 0, 99); ticket >= variant->percent; variant++)
        ticket -= variant->percent;
    return (Variant){variant->rule,
                     .side = variant->side ? variant->side : random_between(random, 9, 22)};
}

static void scatter_stones(Game *game, Variant variant)
{
    Random *random = &game->random;
    Position *position = &game->position;
    position_init(position, variant.rule, variant.side, variant.side, BLACK);
    int centre_x = random_between(random, 1, variant.side - 2);
    int centre_y = random_between(random, 1, variant.side - 2);
    int radius = random_between(random, OPENING_RADIUS - 1, OPENING_RADIUS + 1);
    int stones = random_between(random, OPENING_MIN_STONES, OPENING_MAX_STONES);
    while (position->move_count < stones) {
        int x = centre_x + random_between(random, -radius, radius);
        int y = centre_y + random_between(random, -radius, radius);
        game->labels[position->move_count].best = POINT_NONE;
        if (position_contains(position, x, y))
            position_play(position, point_at(x, y));
    }
}

static void open_game(Game *game)
{
    Variant variant = draw_variant(&game->random);
    SearchResult result;
    do {
        scatter_stones(game, variant);
        SearchLimits limits = {.nodes = OPENING_NODES};
        search_run(game->searcher, &game->position, &limits, &result);
    } while (abs(result.lines[0].score) > OPENING_MAX_SCORE);
}

// One of the moves that look good at a glance.
static Point stray_move(Game *game)
{
    SearchLimits limits = {
        .depth = 1, .nodes = game->nodes, .lines = STRAY_LINES, .remember = true};
    SearchResult result;
    search_run(game->searcher, &game->position, &limits, &result);
    return result.lines[random_between(&game->random, 0, result.line_count - 1)].pv[0];
}

static void play_game(Game *game)
{
    Position *position = &game->position;
    SearchLimits limits = {
        .nodes = game->nodes, .seed = random_next(&game->random), .remember = true};
    game->winner = NO_COLOR;
    while (position->ending == ENDING_NONE && position->move_count < MAX_PLIES &&
           game->winner == NO_COLOR) {
        SearchResult result;
        search_run(game->searcher, position, &limits, &result);
        const SearchLine *line = &result.lines[0];
        if (line->win_in > 0 && line->win_in <= DECIDED_PLIES)
            game->winner = position_turn(position);
        game->labels[position->move_count] = (Label){line->pv[0], line->score};
        bool strays = !line->win_in && random_between(&game->random, 0, 99) < STRAY_PERCENT;
        position_play(position, strays ? stray_move(game) : line->pv[0]);
    }
}

static void print_game(const Game *game)
{
    const Position *position = &game->position;
    printf("%s %d %s", rule_name(position->rule), position->width,
           game->winner == NO_COLOR ? "none" : color_name(game->winner));
    for (int i = 0; i < position->move_count; i++) {
        char name[POINT_NAME_SIZE];
        printf(" %s", point_name(position->moves[i], name));
        if (game->labels[i].best != POINT_NONE)
            printf(":%s:%" PRId32, point_name(game->labels[i].best, name), game->labels[i].score);
    }
    printf("\n");
}

static bool parse_count(const char *text, uint64_t *count)
{
    char *end;
    *count = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && *end == '\0';
}

int main(int argc, char **argv)
{
    Game game = {0};
    uint64_t games;
    if (argc != 4 || !parse_count(argv[1], &games) || !parse_count(argv[2], &game.nodes) ||
        !parse_count(argv[3], &game.random.state) || game.nodes == 0) {
        fprintf(stderr, "usage: selfplay GAMES NODES_PER_MOVE SEED >> games.txt\n");
        return EXIT_FAILURE;
    }
    game.random.state = random_mix(game.random.state);
    game.searcher = searcher_new();
    bool healthy = game.searcher != NULL;
    for (uint64_t i = 0; healthy && i < games; i++) {
        open_game(&game);
        play_game(&game);
        print_game(&game);
        healthy = fflush(stdout) == 0; // whole games only, whenever the run is stopped
    }
    if (!healthy)
        perror("selfplay");
    searcher_free(game.searcher);
    return healthy ? EXIT_SUCCESS : EXIT_FAILURE;
}
