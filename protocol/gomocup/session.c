#include "protocol/gomocup/session.h"

#include <stddef.h>
#include <stdio.h>

#include "engine/gomoku/study/swap2.h"
#include "protocol/gomocup/commands.h"
#include "protocol/gomocup/declined.h"

static const char not_started[] = "ERROR send START first";
static const char bad_point[] = "ERROR expected x,y on the board, counting from 0";
static const char taken_point[] = "ERROR that point is taken";

void gomocup_init(GomocupSession *session)
{
    *session = (GomocupSession){.info = {.timeout_turn = GOMOCUP_UNSET,
                                         .timeout_match = GOMOCUP_UNSET,
                                         .time_left = GOMOCUP_UNSET}};
}

// Yixin-Board's number for renju is the protocol's for a continuous game.
Rule gomocup_info_rule(const GomocupInfo *info)
{
    return info->yixin && info->rule == GOMOCUP_CONTINUOUS ? RULE_RENJU : gomocup_rule(info->rule);
}

GomocupAction session_reply(GomocupSession *session, const char *text)
{
    snprintf(session->reply, sizeof session->reply, "%s", text);
    return GOMOCUP_REPLY;
}

static bool take_point(const GomocupSession *session, const char **text, Point *point)
{
    return gomocup_take_point(text, session->stones.width, session->stones.height, point);
}

static bool is_only_a_point(const GomocupSession *session, const char *text, Point *point)
{
    return take_point(session, &text, point) && gomocup_is_blank(text);
}

// A continuous game goes on past fives that the manager has not marked: their stones die here.
static void bury_fives(GomocupSession *session)
{
    Stones *stones = &session->stones;
    Grid grid = position_grid(&session->position);
    for (int i = 0; i < stones->count; i++) {
        Point point = stones->list[i].point;
        if (point != POINT_PASS && rules_makes_five(&grid, session->position.rule, point,
                                                    position_stone(&session->position, point)))
            stones->list[i].owner = OWNER_DEAD;
    }
}

GomocupAction session_think(GomocupSession *session, GomocupAction action)
{
    Rule rule = gomocup_info_rule(&session->info);
    session->may_ponder = false;
    if (stones_position(&session->stones, rule, &session->position))
        return action;
    if (session->info.rule & GOMOCUP_CONTINUOUS && !session->info.yixin) {
        bury_fives(session);
        if (stones_position(&session->stones, rule, &session->position))
            return action;
    }
    session_reply(session, "ERROR the game is over");
    return session->info.yixin ? YIXIN_NO_MOVE : GOMOCUP_REPLY;
}

static GomocupAction restart(GomocupSession *session, const char *text)
{
    (void)text;
    session->stones.count = 0;
    session->may_ponder = false;
    if (session->clock_has_run)
        session->info.time_left = GOMOCUP_UNSET;
    session->clock_has_run = false;
    return session_reply(session, "OK");
}

static GomocupAction new_board(GomocupSession *session, int64_t width, int64_t height)
{
    if (width < BOARD_MIN_SIDE || width > BOARD_MAX_SIDE || height < BOARD_MIN_SIDE ||
        height > BOARD_MAX_SIDE)
        return session_reply(session, "ERROR each side of the board must be from 5 to 26");
    session->stones.width = (int)width;
    session->stones.height = (int)height;
    return restart(session, "");
}

// The older Yixin-Board gives the columns and the rows, and its points have the row first.
static GomocupAction start(GomocupSession *session, const char *text)
{
    int64_t columns;
    bool has_size = gomocup_take_number(&text, &columns);
    int64_t rows = columns;
    if (has_size && *text == ' ' && !gomocup_is_blank(text))
        has_size = gomocup_take_number(&text, &rows);
    if (!has_size || !gomocup_is_blank(text) || (rows != columns && !session->info.yixin))
        return session_reply(session, "ERROR expected START size");
    return new_board(session, rows, columns);
}

static GomocupAction rectstart(GomocupSession *session, const char *text)
{
    int64_t width;
    int64_t height;
    if (!gomocup_take_number(&text, &width) || !gomocup_take_number(&text, &height))
        return session_reply(session, "ERROR expected RECTSTART width,height");
    return new_board(session, width, height);
}

static GomocupAction begin(GomocupSession *session, const char *text)
{
    (void)text;
    return session_think(session, GOMOCUP_MOVE);
}

static GomocupAction turn(GomocupSession *session, const char *text)
{
    Point point;
    if (!is_only_a_point(session, text, &point))
        return session_reply(session, bad_point);
    if (!stones_add(&session->stones, point, OWNER_OPPONENT))
        return session_reply(session, taken_point);
    return session_think(session, GOMOCUP_MOVE);
}

static GomocupAction play(GomocupSession *session, const char *text)
{
    Point point;
    if (!is_only_a_point(session, text, &point))
        return session_reply(session, bad_point);
    if (!stones_add(&session->stones, point, OWNER_BRAIN))
        return session_reply(session, taken_point);
    char name[GOMOCUP_POINT_SIZE];
    return session_reply(session, gomocup_point_name(point, name));
}

static GomocupAction takeback(GomocupSession *session, const char *text)
{
    Point point;
    if (!is_only_a_point(session, text, &point))
        return session_reply(session, bad_point);
    return session_reply(session,
                         stones_remove(&session->stones, point) ? "OK" : "ERROR no stone there");
}

// The protocol wants no answer to INFO, whatever it says.
static GomocupAction info(GomocupSession *session, const char *text)
{
    GomocupInfo *known = &session->info;
    int64_t old_hash_size = known->hash_size;
    const struct {
        const char *key;
        int64_t *value;
    } keys[] = {
        {"timeout_turn", &known->timeout_turn},
        {"timeout_match", &known->timeout_match},
        {"time_left", &known->time_left},
        {"max_memory", &known->max_memory},
        {"max_node", &known->max_node},
        {"max_depth", &known->max_depth},
        {"thread_num", &known->thread_num},
        {"rule", &known->rule},
        {"time_increment", &known->time_increment},
        {"hash_size", &known->hash_size},
        {"pondering", &known->pondering},
        {"show_detail", &known->show_detail},
    };
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        int64_t value;
        if (!gomocup_take_word(&text, keys[i].key))
            continue;
        if (!gomocup_take_number(&text, &value))
            break;
        *keys[i].value = value > 0 ? value : 0;
        session->clock_has_run &= keys[i].value != &known->time_left;
        break;
    }
    known->yixin |= known->show_detail > 0;
    return known->hash_size != old_hash_size ? YIXIN_HASH_CLEAR : GOMOCUP_NOTHING;
}

static const char *list_stone(GomocupSession *session, const char *text)
{
    Point point;
    int64_t owner = OWNER_BRAIN;
    if (!take_point(session, &text, &point))
        return bad_point;
    bool has_owner = gomocup_take_number(&text, &owner);
    if (session->command->lists == LISTS_OWNED_POINTS &&
        (!has_owner || owner < OWNER_BRAIN || owner > OWNER_DEAD))
        return "ERROR expected x,y,owner with an owner of 1, 2 or 3";
    return stones_add(&session->listed, point, (Owner)owner) ? NULL : taken_point;
}

static GomocupAction board(GomocupSession *session, const char *text)
{
    (void)text;
    session->stones = session->listed;
    return session_think(session, GOMOCUP_MOVE);
}

static GomocupAction swap2_board(GomocupSession *session, const char *text)
{
    (void)text;
    int count = session->listed.count;
    if (count != 0 && count != SWAP2_FIRST_STONES && count != SWAP2_ALL_STONES)
        return session_reply(session, "ERROR SWAP2BOARD takes 0, 3 or 5 stones");
    session->stones = session->listed;
    stones_alternate(&session->stones);
    return session_think(session, GOMOCUP_SWAP2);
}

static const GomocupCommand COMMANDS[] = {
    {"START", .run = start},
    {"RECTSTART", .run = rectstart},
    {"INFO", .run = info},
    {"RESTART", restart, .needs_board = true},
    {"BEGIN", begin, .needs_board = true},
    {"TURN", turn, .needs_board = true},
    {"PLAY", play, .needs_board = true},
    {"TAKEBACK", takeback, .needs_board = true},
    {"BOARD", board, .lists = LISTS_OWNED_POINTS},
    {"SWAP2BOARD", swap2_board, .lists = LISTS_POINTS},
    {"ABOUT", .action = GOMOCUP_ABOUT},
    {0},
};

static const GomocupCommand *take_command(const GomocupCommand *commands, const char **line)
{
    while (commands->word != NULL && !gomocup_take_word(line, commands->word))
        commands++;
    return commands->word != NULL ? commands : NULL;
}

static GomocupAction continue_listing(GomocupSession *session, const char *line)
{
    if (!gomocup_take_word(&line, "DONE")) {
        if (session->listing_fault == NULL)
            session->listing_fault = list_stone(session, line);
        return GOMOCUP_NOTHING;
    }
    session->listing = false;
    if (session->listing_fault != NULL)
        return session_reply(session, session->listing_fault);
    return session->command->run(session, session->arguments);
}

static GomocupAction begin_listing(GomocupSession *session, const char *arguments)
{
    session->listing = true;
    snprintf(session->arguments, sizeof session->arguments, "%s", arguments);
    session->listed = session->stones;
    session->listed.count = 0;
    session->listing_fault = session->stones.width == 0 ? not_started : NULL;
    return GOMOCUP_NOTHING;
}

static GomocupAction decline(GomocupSession *session, const char *line)
{
    const Declined *declined = declined_find(line);
    if (declined == NULL)
        return session_reply(session, "UNKNOWN command");
    return declined->reply != NULL ? session_reply(session, declined->reply) : GOMOCUP_NOTHING;
}

GomocupAction gomocup_read(GomocupSession *session, const char *line)
{
    if (gomocup_is_blank(line))
        return GOMOCUP_NOTHING;
    if (gomocup_take_word(&line, "END"))
        return GOMOCUP_END;
    if (session->listing)
        return continue_listing(session, line);

    const GomocupCommand *command = take_command(COMMANDS, &line);
    session->command = command = command ? command : take_command(YIXIN_COMMANDS, &line);
    if (command == NULL)
        return decline(session, line);
    if (command->needs_board && session->stones.width == 0)
        return session_reply(session, not_started);
    if (command->lists != LISTS_NOTHING)
        return begin_listing(session, line);
    return command->run != NULL ? command->run(session, line) : command->action;
}

void gomocup_played(GomocupSession *session, Point move, int64_t ms)
{
    stones_add(&session->stones, move, OWNER_BRAIN);
    session->clock_has_run = true;
    session->may_ponder = true;
    GomocupInfo *known = &session->info;
    if (known->time_left == GOMOCUP_UNSET && known->timeout_match > 0)
        known->time_left = known->timeout_match;
    if (known->time_left != GOMOCUP_UNSET)
        known->time_left = known->time_left > ms ? known->time_left - ms : 0;
}

bool gomocup_ponder_position(const GomocupSession *session, Position *position)
{
    if (!session->info.pondering || !session->may_ponder || session->listing)
        return false;
    Stones stones = session->stones;
    stones_change_sides(&stones);
    return stones_position(&stones, gomocup_info_rule(&session->info), position);
}
