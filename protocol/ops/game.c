#include "protocol/ops/game.h"

#include "protocol/gomoku/position.h"
#include "protocol/gomoku/settings.h"
#include "protocol/words/game.h"

enum { TOKEN_MIN_LENGTH = 22, CLOCK_MAX_MS = 30 * 60 * 60 * 1000, LIST_MAX_PAGE = 1000 };

const char *const OPPONENT_NAMES[] = {"ai", "human", NULL};
const char *const OFFER_NAMES[] = {"draw", "undo", "rematch", NULL};
static const char *const COLOR_CHOICES[] = {"black", "white", "random", NULL};
static const char *const OPENING_NAMES[] = {"swap2", NULL};

static const ArgSpec GAME_ARGS[] = {
    {"game", ARG_NAME, "the game; without an id, this connection's latest by default", .min = 1,
     .max = HANDLE_MAX_LENGTH},
    {0},
};

const ArgSpec SEAT_ARGS[] = {
    {"game", ARG_NAME, "the game; without an id, this connection's latest by default", .min = 1,
     .max = HANDLE_MAX_LENGTH},
    {"token", ARG_NAME, "the seat's secret, unless this connection holds just that seat", .min = 1,
     .max = SECRET_MAX_LENGTH},
    {0},
};

static const ArgSpec REV_ARGS[] = {
    {"rev", ARG_INTEGER, "act only if the game is still at this revision", .min = 0,
     .max = INT64_MAX},
    {0},
};

static const ArgSpec PLAYER_ARGS[] = {
    {"name", ARG_NAME, "your name, as others will see it", .min = 0,
     .max = PLAYER_NAME_MAX_CHARACTERS},
    {"token", ARG_NAME, "a secret of your own for the seat, which makes a retry safe",
     .min = TOKEN_MIN_LENGTH, .max = SECRET_MAX_LENGTH},
    {0},
};

static const ArgSpec CLOCK_ARGS[] = {
    {"initial_ms", ARG_INTEGER, "each player's time at the start", .required = true, .min = 1,
     .max = CLOCK_MAX_MS},
    {"increment_ms", ARG_INTEGER, "time added after each move", .min = 0, .max = CLOCK_MAX_MS,
     .fallback = "0"},
    {0},
};

static const ArgSpec NEW_ARGS[] = {
    {"color", ARG_CHOICE, "your colour; under swap2, black opens", .choices = COLOR_CHOICES,
     .fallback = "black"},
    {"opponent", ARG_CHOICE, "who takes the other seat", .choices = OPPONENT_NAMES,
     .fallback = "ai"},
    {"clock", ARG_OBJECT, "play with clocks", .members = CLOCK_ARGS},
    {"opening", ARG_CHOICE, "an opening that evens the colours out", .choices = OPENING_NAMES},
    {"public", ARG_BOOLEAN, "list the game for all to watch or join", .fallback = "false"},
    {0},
};

const Op OP_GAME_NEW = {
    .name = "game.new",
    .summary = "Start a game against the AI (level 5 by default) or a person.",
    .args = {{NEW_ARGS, POSITION_ARGS, SEARCH_ARGS, PLAYER_ARGS, STATE_ARGS}},
    .mutates = true,
    .check = settings_check,
    .describe = describe_seat,
};

static const ArgSpec MOVE_ARGS[] = {
    {"move", ARG_POINT, "a point such as h8, or pass", .required = true},
    {0},
};

const Op OP_GAME_MOVE = {
    .name = "game.move",
    .summary = "Play a move; against the AI, the reply has its answer.",
    .args = {{MOVE_ARGS, SEAT_ARGS, REV_ARGS, STATE_ARGS}},
    .mutates = true,
    .needs_seat = true,
    .describe = describe_game,
};

const Op OP_GAME_UNDO = {
    .name = "game.undo",
    .summary = "Against the AI, go back to your previous turn.",
    .args = {{SEAT_ARGS, REV_ARGS, STATE_ARGS}},
    .mutates = true,
    .needs_seat = true,
    .describe = describe_game,
};

const Op OP_GAME_GET = {
    .name = "game.get",
    .summary = "Read a game's state.",
    .args = {{SEAT_ARGS, STATE_ARGS}},
    .repeatable = true,
    .describe = describe_game,
};

const Op OP_GAME_RESIGN = {
    .name = "game.resign",
    .summary = "Resign, even while the AI is thinking.",
    .args = {{SEAT_ARGS, REV_ARGS, STATE_ARGS}},
    .mutates = true,
    .needs_seat = true,
    .describe = describe_game,
};

static const ArgSpec RESTART_ARGS[] = {
    {"seed", ARG_INTEGER, "a new seed; by default the game keeps its own", .min = 0,
     .max = INT64_MAX},
    {"color", ARG_CHOICE, "your colour; by default the one you began with",
     .choices = COLOR_CHOICES},
    {0},
};

const Op OP_GAME_RESTART = {
    .name = "game.restart",
    .summary = "Against the AI, go back to the starting position.",
    .args = {{RESTART_ARGS, SEAT_ARGS, REV_ARGS, STATE_ARGS}},
    .mutates = true,
    .needs_seat = true,
    .describe = describe_game,
};

static const ArgSpec RESUME_ARGS[] = {
    {"token", ARG_NAME, "the seat's secret", .required = true, .min = 1, .max = SECRET_MAX_LENGTH},
    {0},
};

const Op OP_GAME_RESUME = {
    .name = "game.resume",
    .summary = "Hold a seat again, on this connection.",
    .args = {{GAME_ARGS, RESUME_ARGS, STATE_ARGS}},
    .repeatable = true,
    .needs_seat = true,
    .needs_connection = true,
    .describe = describe_seat,
};

const Op OP_GAME_CLOSE = {
    .name = "game.close",
    .summary = "Give up your seat for good, resigning if the game is in play.",
    .args = {{SEAT_ARGS, REV_ARGS, STATE_ARGS}},
    .mutates = true,
    .needs_seat = true,
    .describe = describe_closed,
};

static const ArgSpec LIST_ARGS[] = {
    {"limit", ARG_INTEGER, "games on a page", .min = 1, .max = LIST_MAX_PAGE, .fallback = "100"},
    {"after", ARG_NAME, "the last game of the page before", .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

const Op OP_GAME_LIST = {
    .name = "game.list",
    .summary = "List this connection's games and the public ones, by name.",
    .args = {{LIST_ARGS}},
    .repeatable = true,
    .describe = describe_game_list,
};

static const ArgSpec JOIN_ARGS[] = {
    {"invite", ARG_NAME, "the host's invitation, unless the game is public", .min = 1,
     .max = HANDLE_MAX_LENGTH},
    {0},
};

const Op OP_GAME_JOIN = {
    .name = "game.join",
    .summary = "Take the empty seat of a game between people.",
    .args = {{GAME_ARGS, JOIN_ARGS, PLAYER_ARGS, REV_ARGS, STATE_ARGS}},
    .mutates = true,
    .describe = describe_seat,
};

const Op OP_GAME_WATCH = {
    .name = "game.watch",
    .summary = "Get a state event for every change to a game.",
    .args = {{GAME_ARGS, STATE_ARGS}},
    .repeatable = true,
    .needs_connection = true,
    .describe = describe_seat,
};

const Op OP_GAME_UNWATCH = {
    .name = "game.unwatch",
    .summary = "Stop watching a game.",
    .args = {{GAME_ARGS, STATE_ARGS}},
    .repeatable = true,
    .needs_connection = true,
    .describe = describe_unwatched,
};

static const ArgSpec OFFER_ARGS[] = {
    {"kind", ARG_CHOICE, "draw, undo or rematch", .required = true, .choices = OFFER_NAMES},
    {0},
};

const Op OP_GAME_OFFER = {
    .name = "game.offer",
    .summary = "Ask the other player for a draw, a takeback or a rematch.",
    .args = {{OFFER_ARGS, SEAT_ARGS, REV_ARGS, STATE_ARGS}},
    .mutates = true,
    .needs_seat = true,
    .describe = describe_game,
};

static const ArgSpec ANSWER_ARGS[] = {
    {"accept", ARG_BOOLEAN, "true accepts; false declines, or withdraws your own offer",
     .required = true},
    {0},
};

const Op OP_GAME_ANSWER = {
    .name = "game.answer",
    .summary = "Accept or decline the standing offer.",
    .args = {{ANSWER_ARGS, SEAT_ARGS, REV_ARGS, STATE_ARGS}},
    .mutates = true,
    .needs_seat = true,
    .describe = describe_game,
};

static const ArgSpec CHOOSE_ARGS[] = {
    {"color", ARG_CHOICE, "the colour that you take", .choices = COLOR_NAMES},
    {"moves", ARG_POINTS, .summary = "the three opening stones, or two more"},
    {0},
};

static bool check_choose(const Args *args, Error *error)
{
    return args_has(args, "color") != args_has(args, "moves") ||
           refuse(error, ERROR_BAD_ARGUMENT, "color", "game.choose takes either color or moves");
}

const Op OP_GAME_CHOOSE = {
    .name = "game.choose",
    .summary = "Under swap2, place the opening stones or take a colour.",
    .args = {{CHOOSE_ARGS, SEAT_ARGS, REV_ARGS, STATE_ARGS}},
    .mutates = true,
    .needs_seat = true,
    .check = check_choose,
    .describe = describe_game,
};
