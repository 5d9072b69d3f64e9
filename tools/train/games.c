#include "tools/train/games.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "engine/common/numbers.h"
#include "engine/gomoku/eval/score.h"
#include "engine/gomoku/rules/balanced.h"
#include "engine/gomoku/rules/notation.h"
#include "engine/gomoku/rules/openings.h"

enum {
    OPENING_MIN_STONES = 2,
    OPENING_MAX_STONES = 8,
    OPENING_RADIUS = 3,
    OPENING_MAX_SCORE = 220, // an opening that one side leads by more is dropped
    OPENING_NODES = 400,
    TOURNAMENT_PERCENT = 25,
    DECIDED_PLIES = 5, // a win this near ends the game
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

// Plays a legal point of the zone, at most `radius` from `centre`.
static void play_near(Position *position, Point centre, int radius, Zone zone, Random *random)
{
    for (int before = position->move_count; position->move_count == before;) {
        int x = point_x(centre) + random_between(random, -radius, radius);
        int y = point_y(centre) + random_between(random, -radius, radius);
        if (position_contains(position, x, y) && zone_contains(zone, position, point_at(x, y)))
            position_play(position, point_at(x, y));
    }
}

static void scatter_stones(Position *position, Random *random)
{
    int x = random_between(random, 1, position->width - 2);
    int y = random_between(random, 1, position->height - 2);
    int radius = random_between(random, OPENING_RADIUS - 1, OPENING_RADIUS + 1);
    int stones = random_between(random, OPENING_MIN_STONES, OPENING_MAX_STONES);
    while (position->move_count < stones)
        play_near(position, point_at(x, y), radius, (Zone){0, BOARD_MAX_SIDE}, random);
}

// The stones that an opening rule asks for, each drawn from its zone, then up to two more.
static void follow_opening_rule(Position *position, OpeningRule rule, Random *random)
{
    Point centre = position_centre(position);
    const Step *steps = opening_table(rule)->steps;
    if (rule == OPENING_BALANCED)
        balanced_draw(position, random_next(random));
    for (const Step *step = steps; step < steps + OPENING_MAX_STEPS; step++)
        for (const Zone *zone = step->zones; zone < step->zones + step->stones; zone++)
            play_near(position, centre, int_max(zone->inner, OPENING_RADIUS), *zone, random);
    for (int more = random_between(random, 0, 2); more > 0; more--)
        play_near(position, centre, OPENING_RADIUS, (Zone){0, BOARD_MAX_SIDE}, random);
}

// OPENING_NONE stands for scattered stones, which is also how the swap rules begin.
static OpeningRule draw_opening_rule(Variant variant, Random *random)
{
    static const OpeningRule RULES[2][3] = {
        {OPENING_PRO, OPENING_LONG_PRO, OPENING_BALANCED},
        {OPENING_RIF, OPENING_TARAGUCHI10, OPENING_BALANCED},
    };
    if (variant.side % 2 == 0 || random_below(random, 100) >= TOURNAMENT_PERCENT)
        return OPENING_NONE;
    return RULES[variant.rule == RULE_RENJU][random_below(random, 3)];
}

void game_open(Game *game, Searcher *searcher, Random *random)
{
    Variant variant = draw_variant(random);
    OpeningRule opening = draw_opening_rule(variant, random);
    Position *position = &game->position;
    SearchResult result;
    do {
        position_init(position, variant.rule, variant.side, variant.side, BLACK);
        if (opening == OPENING_NONE)
            scatter_stones(position, random);
        else
            follow_opening_rule(position, opening, random);
        search_run(searcher, position, &(SearchLimits){.nodes = OPENING_NODES}, &result);
    } while (abs(result.lines[0].score) > OPENING_MAX_SCORE);
    for (int i = 0; i < position->move_count; i++)
        game->labels[i] = (Label){.best = POINT_NONE};
    game->winner = NO_COLOR;
}

bool game_is_over(const Game *game)
{
    return game->winner != NO_COLOR || game->position.ending != ENDING_NONE ||
           game->position.move_count >= GAME_MAX_PLIES;
}

void game_play(Game *game, Point move, const SearchLine *found)
{
    if (found->win_in > 0 && found->win_in <= DECIDED_PLIES)
        game->winner = position_turn(&game->position);
    game->labels[game->position.move_count] = (Label){found->pv[0], found->score};
    position_play(&game->position, move);
}

void game_print(const Game *game, FILE *out)
{
    const Position *position = &game->position;
    fprintf(out, "%s %d %s", rule_name(position->rule), position->width,
            game->winner == NO_COLOR ? "none" : color_name(game->winner));
    for (int i = 0; i < position->move_count; i++) {
        char name[POINT_NAME_SIZE];
        fprintf(out, " %s", point_name(position->moves[i], name));
        if (game->labels[i].best != POINT_NONE)
            fprintf(out, ":%s:%" PRId32, point_name(game->labels[i].best, name),
                    game->labels[i].score);
    }
    fputc('\n', out);
    if (fflush(out) != 0) // whole games only, whenever the run is stopped
        err(EXIT_FAILURE, "cannot write a game");
}

// Each of these takes NULL for a word that is missing.
static bool parse_number(const char *word, long lowest, long highest, int *number)
{
    if (word == NULL)
        return false;
    char *end;
    long value = strtol(word, &end, 10);
    *number = (int)value;
    return end != word && *end == '\0' && value >= lowest && value <= highest;
}

static bool parse_move(const char *word, const Position *position, Point *move)
{
    return word != NULL && point_parse(word, strlen(word), move) &&
           position_check(position, *move) == MOVE_LEGAL;
}

static bool parse_winner(const char *word, Color *winner)
{
    *winner = NO_COLOR;
    for (Color color = BLACK; word != NULL && color <= WHITE; color++)
        if (strcmp(word, color_name(color)) == 0)
            *winner = color;
    return *winner != NO_COLOR || (word != NULL && strcmp(word, "none") == 0);
}

static bool parse_ply(char *word, Game *game)
{
    Position *position = &game->position;
    Label label = {.best = POINT_NONE};
    Point played;
    if (position->move_count == GAME_MAX_PLIES ||
        !parse_move(strsep(&word, ":"), position, &played))
        return false;
    if (word != NULL && !(parse_move(strsep(&word, ":"), position, &label.best) &&
                          parse_number(word, -SCORE_WIN, SCORE_WIN, &label.score)))
        return false;
    game->labels[position->move_count] = label;
    position_play(position, played);
    return true;
}

bool game_parse(char *line, Game *game)
{
    line[strcspn(line, "\r\n")] = '\0';
    Rule rule;
    int side;
    if (!rule_parse(strsep(&line, " "), &rule) ||
        !parse_number(strsep(&line, " "), BOARD_MIN_SIDE, BOARD_MAX_SIDE, &side) ||
        !parse_winner(strsep(&line, " "), &game->winner))
        return false;
    position_init(&game->position, rule, side, side, BLACK);
    while (line != NULL)
        if (!parse_ply(strsep(&line, " "), game))
            return false;
    return true;
}

uint64_t count_argument(const char *text, const char *usage)
{
    char *end;
    uint64_t count = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end != '\0')
        errx(EXIT_FAILURE, "'%s' is not a whole number\n%s", text, usage);
    return count;
}
