#include "tools/match/game.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>

#include "protocol/gomocup/stones.h"

enum {
    START_PATIENCE_MS = 30000,
    ABOUT_PATIENCE_MS = 500,
    ABOUT_TRIES = 60,
    UNTIMED_PATIENCE_MS = 600000,
    TOURNAMENT_MEMORY = 350 << 20,
    NO_CLOCK = INT32_MAX,
};

typedef struct {
    const Side *side;
    Process *process;
    Usage *usage;
    int moves_known; // the brain's board has this many of the game's moves; 0 before BOARD
} Player;

const char *fault_name(Fault fault)
{
    static const char *const names[FAULT_KINDS] = {"none", "crash", "illegal", "time"};
    return names[fault];
}

static bool starts_with(const char *line, const char *word)
{
    return gomocup_take_word(&line, word);
}

typedef bool LineTest(const char *line);

static bool is_refusal(const char *line)
{
    return starts_with(line, "ERROR") || starts_with(line, "UNKNOWN");
}

static bool is_ok(const char *line)
{
    return starts_with(line, "OK");
}

static bool is_about(const char *line)
{
    return !gomocup_is_blank(line) && !starts_with(line, "MESSAGE") && !starts_with(line, "DEBUG");
}

static bool is_move(const char *line)
{
    gomocup_take_word(&line, "SUGGEST");
    int64_t x;
    int64_t y;
    return gomocup_take_number(&line, &x) && gomocup_take_number(&line, &y);
}

// Skips banners and remarks, which brains print in many forms.
static Heard hear_answer(const Player *player, LineTest *expected, Micros *patience,
                         char line[GOMOCUP_LINE_SIZE])
{
    Heard heard;
    do
        heard = process_hear(player->process, patience, line);
    while (heard == HEARD_LINE && !expected(line) && !is_refusal(line));
    return heard;
}

// Asks ABOUT until it is answered. The brain has then acted on INFO, so that work is not charged to
// a move; and some brains drop a command that comes too soon after their own move.
static void wait_until_listening(const Player *player)
{
    char line[GOMOCUP_LINE_SIZE];
    Heard heard = HEARD_NOTHING;
    for (int tries = 0; tries < ABOUT_TRIES && heard == HEARD_NOTHING; tries++) {
        fputs("ABOUT\r\n", player->process->input);
        Micros patience = (Micros)ABOUT_PATIENCE_MS * MICROS_PER_MS;
        heard = hear_answer(player, is_about, &patience, line);
    }
    if (heard == HEARD_NOTHING)
        errx(EXIT_FAILURE, "%s did not answer ABOUT", player->side->command);
    if (heard == HEARD_LINE && starts_with(line, "ERROR"))
        errx(EXIT_FAILURE, "%s refused the settings: %s", player->side->command, line);
}

static void send_start(const Player *player, int size)
{
    fprintf(player->process->input, "START %d\r\n", size);
    Micros patience = (Micros)START_PATIENCE_MS * MICROS_PER_MS;
    char line[GOMOCUP_LINE_SIZE];
    if (hear_answer(player, is_ok, &patience, line) != HEARD_LINE)
        errx(EXIT_FAILURE, "%s did not answer START", player->side->command);
    if (is_refusal(line))
        errx(EXIT_FAILURE, "%s refused the game: %s", player->side->command, line);
}

static void send_info(FILE *input, const char *key, int64_t value)
{
    fprintf(input, "INFO %s %" PRId64 "\r\n", key, value);
}

static void start_game(const Player *player, const Position *position)
{
    const Side *side = player->side;
    if (player->process->pid == 0)
        process_start(player->process, side->command);
    else
        wait_until_listening(player);
    send_start(player, position->width);

    FILE *input = player->process->input;
    send_info(input, "rule", gomocup_rule_mask(position->rule));
    send_info(input, "max_memory", TOURNAMENT_MEMORY);
    send_info(input, "thread_num", side->threads);
    send_info(input, "timeout_match", side->clock_ms);
    if (side->time_ms > 0)
        send_info(input, "timeout_turn", side->time_ms + side->reserve_ms);
    if (side->nodes > 0)
        send_info(input, "max_node", side->nodes);
    if (side->depth > 0)
        send_info(input, "max_depth", side->depth);
}

static bool can_send_turn(const Player *player, const Position *position)
{
    return player->moves_known > 0 && player->moves_known == position->move_count - 1 &&
           position->moves[player->moves_known] != POINT_PASS;
}

static void ask_for_move(const Player *player, const Position *position)
{
    FILE *input = player->process->input;
    char name[GOMOCUP_POINT_SIZE];
    if (position->move_count == 0) {
        fputs("BEGIN\r\n", input);
    } else if (can_send_turn(player, position)) {
        fprintf(input, "TURN %s\r\n",
                gomocup_point_name(position->moves[player->moves_known], name));
    } else {
        fputs("BOARD\r\n", input);
        for (int i = 0; i < position->move_count; i++) {
            bool own = position_mover(position, i) == position_turn(position);
            if (position->moves[i] != POINT_PASS)
                fprintf(input, "%s,%d\r\n", gomocup_point_name(position->moves[i], name),
                        own ? OWNER_BRAIN : OWNER_OPPONENT);
        }
        fputs("DONE\r\n", input);
    }
}

static int64_t clock_left_ms(const Player *player)
{
    if (player->side->clock_ms == 0)
        return NO_CLOCK;
    return player->side->clock_ms - player->usage->total / MICROS_PER_MS;
}

static Micros time_allowed(const Player *player)
{
    const Side *side = player->side;
    int64_t ms = side->time_ms > 0 ? side->time_ms + side->reserve_ms : UNTIMED_PATIENCE_MS;
    return (clock_left_ms(player) < ms ? clock_left_ms(player) : ms) * MICROS_PER_MS;
}

static void charge(Usage *usage, Micros used, Micros allowed)
{
    usage->moves++;
    usage->late_moves += used > allowed;
    usage->total += used;
    if (used > usage->longest)
        usage->longest = used;
}

// A brain that suggests a move is told to play it, as in a tournament. What it then answers counts.
static Heard hear_move(const Player *player, Micros *patience, char line[GOMOCUP_LINE_SIZE])
{
    Heard heard = hear_answer(player, is_move, patience, line);
    const char *text = line;
    int64_t x;
    int64_t y;
    if (heard != HEARD_LINE || !gomocup_take_word(&text, "SUGGEST") ||
        !gomocup_take_number(&text, &x) || !gomocup_take_number(&text, &y))
        return heard;
    fprintf(player->process->input, "PLAY %" PRId64 ",%" PRId64 "\r\n", x, y);
    return hear_answer(player, is_move, patience, line);
}

static Fault take_turn(Player *player, Position *position, Micros tolerance)
{
    // Some brains add BOARD's stones to the ones that they already have.
    if (player->moves_known > 0 && !can_send_turn(player, position))
        start_game(player, position);
    wait_until_listening(player);
    send_info(player->process->input, "time_left", clock_left_ms(player));
    ask_for_move(player, position);

    Micros allowed = time_allowed(player);
    Micros patience = allowed + tolerance;
    char line[GOMOCUP_LINE_SIZE];
    Micros asked = clock_now();
    Heard heard = hear_move(player, &patience, line);
    charge(player->usage, clock_now() - asked, allowed);
    if (heard == HEARD_EXIT)
        return FAULT_CRASH;
    if (heard == HEARD_NOTHING || patience < 0)
        return FAULT_TIME;

    const char *text = line;
    Point move;
    if (!gomocup_take_point(&text, position->width, position->height, &move) ||
        position_play(position, move) != MOVE_LEGAL) {
        warnx("%s answered: %s", player->side->command, line);
        return FAULT_ILLEGAL;
    }
    player->moves_known = position->move_count;
    return FAULT_NONE;
}

static bool has_legal_point(const Position *position)
{
    for (int x = 0; x < position->width; x++)
        for (int y = 0; y < position->height; y++)
            if (position_check(position, point_at(x, y)) == MOVE_LEGAL)
                return true;
    return false;
}

static int side_of(const Game *game, Color color)
{
    return color == BLACK ? game->black_side : 1 - game->black_side;
}

void game_play(Game *game, const Options *options, Process processes[SIDES])
{
    Position *position = &game->position;
    Player players[SIDES];
    for (int i = 0; i < SIDES; i++) {
        players[i] = (Player){&options->sides[i], &processes[i], &game->usage[i], 0};
        start_game(&players[i], position);
    }

    while (position->ending == ENDING_NONE &&
           (options->draw_after == 0 || position->move_count < options->draw_after)) {
        if (!has_legal_point(position)) {
            position_play(position, POINT_PASS);
            continue;
        }
        int mover = side_of(game, position_turn(position));
        game->fault = take_turn(&players[mover], position, options->tolerance_ms * MICROS_PER_MS);
        if (game->fault != FAULT_NONE) {
            process_end(&processes[mover]);
            game->winning_side = 1 - mover;
            return;
        }
    }
    game->winning_side = position->winner == NO_COLOR ? NO_SIDE : side_of(game, position->winner);
}
