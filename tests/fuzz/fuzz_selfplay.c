// A line of self-play. A game that is read has labels that training can use, and reads back the
// same once printed.

#include <stdlib.h>
#include <string.h>

#include "engine/gomoku/eval/score.h"
#include "tests/fuzz/fuzz.h"
#include "tools/train/games.h"

static char *printed(const Game *game)
{
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    game_print(game, out);
    fclose(out);
    return text;
}

static void check_game(const Game *game)
{
    const Position *position = &game->position;
    REQUIRE(position->move_count <= GAME_MAX_PLIES);
    for (const Label *label = game->labels; label < game->labels + position->move_count; label++) {
        REQUIRE(abs(label->score) <= SCORE_WIN);
        REQUIRE(label->best < 0 ||
                position_contains(position, point_x(label->best), point_y(label->best)));
    }
    Game again;
    char *line = printed(game);
    char *cut_up = strdup(line);
    REQUIRE(game_parse(cut_up, &again));
    char *line_again = printed(&again);
    REQUIRE(strcmp(line, line_again) == 0);
    free(line);
    free(cut_up);
    free(line_again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text input = fuzz_text(data, size);
    char *line = fuzz_next_string(&input);
    Game game;
    if (game_parse(line, &game))
        check_game(&game);
    free(line);
    return 0;
}
