#include "protocol/gomocup/session.h"

#include <stddef.h>
#include <stdio.h>

#include "engine/gomoku/study/swap2.h"

static const char not_started[] = "ERROR send START first";
static const char bad_point[] = "ERROR expected x,y on the board, counting from 0";
static const char taken_point[] = "ERROR that point is taken";

void gomocup_init(GomocupSession *session)
{
    *session = (GomocupSession){.info = {.timeout_turn = GOMOCUP_UNSET,
                                         .timeout_match = GOMOCUP_UNSET,
                                         .time_left = GOMOCUP_UNSET}};
}

static GomocupAction reply(GomocupSession *session, const char *text)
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

static GomocupAction think(GomocupSession *session, GomocupAction action)
{
    Rule rule = gomocup_rule(session->info.rule);
    if (stones_position(&session->stones, rule, &session->position))
        return action;
    if (session->info.rule & GOMOCUP_CONTINUOUS) {
        bury_fives(session);
        if (stones_position(&session->stones, rule, &session->position))
            return action;
    }
    return reply(session, "ERROR the game is over");
}

static GomocupAction restart(GomocupSession *session, const char *text)
{
    (void)text;
    session->stones.count = 0;
    if (session->clock_has_run)
        session->info.time_left = GOMOCUP_UNSET;
    session->clock_has_run = false;
    return reply(session, "OK");
}

static GomocupAction new_board(GomocupSession *session, int64_t width, int64_t height)
{
    if (width < BOARD_MIN_SIDE || width > BOARD_MAX_SIDE || height < BOARD_MIN_SIDE ||
        height > BOARD_MAX_SIDE)
        return reply(session, "ERROR each side of the board must be from 5 to 26");
    session->stones.width = (int)width;
    session->stones.height = (int)height;
    return restart(session, "");
}

static GomocupAction start(GomocupSession *session, const char *text)
{
    int64_t side;
    if (!gomocup_take_number(&text, &side) || !gomocup_is_blank(text))
        return reply(session, "ERROR expected START size");
    return new_board(session, side, side);
}

static GomocupAction rectstart(GomocupSession *session, const char *text)
{
    int64_t width;
    int64_t height;
    if (!gomocup_take_number(&text, &width) || !gomocup_take_number(&text, &height))
        return reply(session, "ERROR expected RECTSTART width,height");
    return new_board(session, width, height);
}

static GomocupAction begin(GomocupSession *session, const char *text)
{
    (void)text;
    return think(session, GOMOCUP_MOVE);
}

static GomocupAction turn(GomocupSession *session, const char *text)
{
    Point point;
    if (!is_only_a_point(session, text, &point))
        return reply(session, bad_point);
    if (!stones_add(&session->stones, point, OWNER_OPPONENT))
        return reply(session, taken_point);
    return think(session, GOMOCUP_MOVE);
}

static GomocupAction play(GomocupSession *session, const char *text)
{
    Point point;
    if (!is_only_a_point(session, text, &point))
        return reply(session, bad_point);
    if (!stones_add(&session->stones, point, OWNER_BRAIN))
        return reply(session, taken_point);
    char name[GOMOCUP_POINT_SIZE];
    return reply(session, gomocup_point_name(point, name));
}

static GomocupAction takeback(GomocupSession *session, const char *text)
{
    Point point;
    if (!is_only_a_point(session, text, &point))
        return reply(session, bad_point);
    return reply(session, stones_remove(&session->stones, point) ? "OK" : "ERROR no stone there");
}

static GomocupAction show_forbidden(GomocupSession *session, const char *text)
{
    (void)text;
    Point points[BOARD_MAX_POINTS];
    bool renju = gomocup_rule(session->info.rule) == RULE_RENJU;
    int count = renju ? stones_forbidden_points(&session->stones, points) : 0;
    char *next = session->reply;
    const char *end = next + sizeof session->reply;
    next += snprintf(next, (size_t)(end - next), "FORBID ");
    for (int i = 0; i < count; i++)
        next += snprintf(next, (size_t)(end - next), "%02d%02d", point_x(points[i]),
                         point_y(points[i]));
    snprintf(next, (size_t)(end - next), ".");
    return GOMOCUP_REPLY;
}

// The protocol wants no answer to INFO, whatever it says.
static GomocupAction info(GomocupSession *session, const char *text)
{
    GomocupInfo *known = &session->info;
    const struct {
        const char *key;
        int64_t *value;
    } keys[] = {
        {"timeout_turn", &known->timeout_turn}, {"timeout_match", &known->timeout_match},
        {"time_left", &known->time_left},       {"max_memory", &known->max_memory},
        {"max_node", &known->max_node},         {"max_depth", &known->max_depth},
        {"thread_num", &known->thread_num},     {"rule", &known->rule},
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
    return GOMOCUP_NOTHING;
}

static const char *list_stone(GomocupSession *session, const char *text)
{
    Point point;
    int64_t owner = OWNER_BRAIN;
    if (!take_point(session, &text, &point))
        return bad_point;
    bool has_owner = gomocup_take_number(&text, &owner);
    if (session->listing != LISTING_SWAP2 &&
        (!has_owner || owner < OWNER_BRAIN || owner > OWNER_DEAD))
        return "ERROR expected x,y,owner with an owner of 1, 2 or 3";
    return stones_add(&session->listed, point, (Owner)owner) ? NULL : taken_point;
}

// Swap2's stones come in order with no owners. The brain is given the side to move.
static const char *assign_swap2_owners(Stones *stones)
{
    if (stones->count != 0 && stones->count != SWAP2_FIRST_STONES &&
        stones->count != SWAP2_ALL_STONES)
        return "ERROR SWAP2BOARD takes 0, 3 or 5 stones";
    for (int i = 0; i < stones->count; i++)
        stones->list[i].owner = i % 2 == 0 ? OWNER_OPPONENT : OWNER_BRAIN;
    return NULL;
}

static GomocupAction continue_listing(GomocupSession *session, const char *line)
{
    GomocupListing listing = session->listing;
    if (!gomocup_take_word(&line, "DONE")) {
        if (session->listing_fault == NULL)
            session->listing_fault = list_stone(session, line);
        return GOMOCUP_NOTHING;
    }
    session->listing = LISTING_NONE;
    if (session->listing_fault == NULL && listing == LISTING_SWAP2)
        session->listing_fault = assign_swap2_owners(&session->listed);
    if (session->listing_fault != NULL)
        return reply(session, session->listing_fault);
    session->stones = session->listed;
    if (listing == LISTING_YXBOARD)
        return GOMOCUP_NOTHING;
    return think(session, listing == LISTING_SWAP2 ? GOMOCUP_SWAP2 : GOMOCUP_MOVE);
}

static const struct {
    const char *word;
    GomocupAction (*run)(GomocupSession *session, const char *arguments);
    bool needs_board;
    GomocupListing listing; // for a command that stones follow
    GomocupAction action;   // for a command with nothing to run
} commands[] = {
    {"START", .run = start},
    {"RECTSTART", .run = rectstart},
    {"INFO", .run = info},
    {"RESTART", .run = restart, .needs_board = true},
    {"BEGIN", .run = begin, .needs_board = true},
    {"TURN", .run = turn, .needs_board = true},
    {"PLAY", .run = play, .needs_board = true},
    {"TAKEBACK", .run = takeback, .needs_board = true},
    {"YXSHOWFORBID", .run = show_forbidden, .needs_board = true},
    {"BOARD", .listing = LISTING_BOARD},
    {"YXBOARD", .listing = LISTING_YXBOARD},
    {"SWAP2BOARD", .listing = LISTING_SWAP2},
    {"ABOUT", .action = GOMOCUP_ABOUT},
    {"YXSTOP", .action = GOMOCUP_NOTHING}, // the reader of the input has already acted on it
};

static void begin_listing(GomocupSession *session, GomocupListing listing)
{
    session->listing = listing;
    session->listed = session->stones;
    session->listed.count = 0;
    session->listing_fault = session->stones.width == 0 ? not_started : NULL;
}

GomocupAction gomocup_read(GomocupSession *session, const char *line)
{
    if (gomocup_is_blank(line))
        return GOMOCUP_NOTHING;
    if (gomocup_take_word(&line, "END"))
        return GOMOCUP_END;
    if (session->listing != LISTING_NONE)
        return continue_listing(session, line);

    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        if (!gomocup_take_word(&line, commands[i].word))
            continue;
        if (commands[i].needs_board && session->stones.width == 0)
            return reply(session, not_started);
        if (commands[i].listing != LISTING_NONE)
            begin_listing(session, commands[i].listing);
        return commands[i].run != NULL ? commands[i].run(session, line) : commands[i].action;
    }
    return reply(session, "UNKNOWN command");
}

void gomocup_played(GomocupSession *session, Point move, int64_t ms)
{
    stones_add(&session->stones, move, OWNER_BRAIN);
    session->clock_has_run = true;
    GomocupInfo *known = &session->info;
    if (known->time_left == GOMOCUP_UNSET && known->timeout_match > 0)
        known->time_left = known->timeout_match;
    if (known->time_left != GOMOCUP_UNSET)
        known->time_left = known->time_left > ms ? known->time_left - ms : 0;
}
