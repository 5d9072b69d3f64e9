// The commands that Yixin-Board adds to the Gomocup protocol. Its points are `row,column` from the
// top left. They are kept as `x,y`: a transposed board plays the same.
#include <stdio.h>

#include "engine/gomoku/search/search.h"
#include "protocol/gomocup/commands.h"

enum { MAX_BIAS = 4000, SOOSYRV_MAX_FIFTHS = 8 };

static GomocupAction show_info(GomocupSession *session, const char *text)
{
    (void)text;
    session->info.yixin = true;
    return YIXIN_SHOW_INFO;
}

static GomocupAction set_board(GomocupSession *session, const char *text)
{
    (void)text;
    session->stones = session->listed;
    return GOMOCUP_NOTHING;
}

static GomocupAction show_forbidden(GomocupSession *session, const char *text)
{
    (void)text;
    Point points[BOARD_MAX_POINTS];
    bool renju = gomocup_info_rule(&session->info) == RULE_RENJU;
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

// The reader of the input has already ended any search.
static GomocupAction stop(GomocupSession *session, const char *text)
{
    (void)text;
    session->may_ponder = false;
    return GOMOCUP_NOTHING;
}

static int number_within(const char *text, int lowest, int highest)
{
    int64_t number;
    if (!gomocup_take_number(&text, &number))
        number = 0;
    return number < lowest ? lowest : number > highest ? highest : (int)number;
}

static GomocupAction best_lines(GomocupSession *session, const char *text)
{
    session->argument = number_within(text, 1, SEARCH_MAX_LINES);
    return session_think(session, YIXIN_BEST_LINES);
}

static GomocupAction analyse(GomocupSession *session, const char *text)
{
    session->argument = number_within(text, -MAX_BIAS, MAX_BIAS);
    return session_think(session, session->command->action);
}

static GomocupAction block(GomocupSession *session, const char *text)
{
    (void)text;
    for (int i = 0; i < session->listed.count; i++) {
        Point point = session->listed.list[i].point;
        if (point != POINT_PASS)
            (session->command->variant ? point_set_add
                                       : point_set_remove)(&session->blocks.everywhere, point);
    }
    return GOMOCUP_NOTHING;
}

static GomocupAction reset_blocks(GomocupSession *session, const char *text)
{
    (void)text;
    session->blocks.everywhere = (PointSet){0};
    return GOMOCUP_NOTHING;
}

static GomocupAction block_path(GomocupSession *session, const char *text)
{
    (void)text;
    if (blocks_set_path(&session->blocks, &session->listed, session->command->variant))
        return GOMOCUP_NOTHING;
    return session_reply(session, "ERROR moves are blocked in too many positions");
}

static GomocupAction reset_paths(GomocupSession *session, const char *text)
{
    (void)text;
    session->blocks.path_count = 0;
    return GOMOCUP_NOTHING;
}

static GomocupAction forbid(GomocupSession *session, const char *text)
{
    bool adds = gomocup_take_word(&text, "ADD");
    Point point;
    int64_t color;
    if (!(adds || gomocup_take_word(&text, "DEL")) ||
        !gomocup_take_point(&text, session->stones.width, session->stones.height, &point) ||
        point == POINT_PASS || !gomocup_take_number(&text, &color) ||
        (color != BLACK && color != WHITE))
        return session_reply(session, "ERROR expected YXFORBID add|del row column side");
    (adds ? point_set_add : point_set_remove)(&session->blocks.by_color[color], point);
    return GOMOCUP_NOTHING;
}

static GomocupAction open_game(GomocupSession *session, const char *text)
{
    (void)text;
    session->stones.count = 0;
    return session_think(session, session->command->action);
}

static GomocupAction swap2_step(GomocupSession *session, const char *text)
{
    (void)text;
    if (session->stones.count != session->command->variant)
        return session_reply(session, "ERROR that step of swap2 has another number of stones");
    return session_think(session, YIXIN_SWAP2);
}

// The stones come in order, and after the fourth come the fifths offered.
static GomocupAction soosyrv_step(GomocupSession *session, const char *text)
{
    GomocupAction action = session->command->action;
    int placed = session->command->variant;
    int offered = session->listed.count - placed;
    if (action == YIXIN_SOOSYRV_PICK ? offered < 1 : offered != 0)
        return session_reply(session, "ERROR that step of Soosyrv has another number of stones");
    session->fifths = (PointSet){0};
    for (int i = 0; i < session->listed.count; i++) {
        Point point = session->listed.list[i].point;
        if (point == POINT_PASS)
            return session_reply(session, "ERROR an opening has no passes");
        if (i >= placed)
            point_set_add(&session->fifths, point);
    }
    session->argument = number_within(text, 1, SOOSYRV_MAX_FIFTHS);
    session->stones = session->listed;
    session->stones.count = placed;
    stones_alternate(&session->stones);
    return session_think(session, action);
}

const GomocupCommand YIXIN_COMMANDS[] = {
    {"YXSHOWINFO", .run = show_info},
    {"YXBOARD", set_board, .lists = LISTS_OWNED_POINTS},
    {"YXSHOWFORBID", show_forbidden, .needs_board = true},
    {"YXSTOP", .run = stop},
    {"YXNBEST", best_lines, .needs_board = true},
    {"YXSEARCHDEFEND", analyse, YIXIN_DEFENCES, .needs_board = true},
    {"YXBALANCEONE", analyse, YIXIN_BALANCE_ONE, .needs_board = true},
    {"YXBALANCETWO", analyse, YIXIN_BALANCE_TWO, .needs_board = true},
    {"YXBLOCK", block, .lists = LISTS_POINTS, .variant = true},
    {"YXBLOCKUNDO", block, .lists = LISTS_POINTS, .variant = false},
    {"YXBLOCKRESET", .run = reset_blocks},
    {"YXBLOCKPATH", block_path, .lists = LISTS_POINTS, .variant = true},
    {"YXBLOCKPATHUNDO", block_path, .lists = LISTS_POINTS, .variant = false},
    {"YXBLOCKPATHRESET", .run = reset_paths},
    {"YXFORBID", forbid, .needs_board = true},
    {"YXHASHCLEAR", .action = YIXIN_HASH_CLEAR},
    {"YXSHOWHASHUSAGE", .action = YIXIN_HASH_USAGE},

    // An opening's variant is the number of stones on the board.
    {"YXSWAP2STEP1", open_game, YIXIN_SWAP2, .needs_board = true},
    {"YXSWAP2STEP2", swap2_step, .needs_board = true, .variant = 3},
    {"YXSWAP2STEP3", swap2_step, .needs_board = true, .variant = 5},
    {"YXSOOSORVSTEP1", open_game, YIXIN_SOOSYRV_OPEN, .needs_board = true},
    {"YXSOOSORVSTEP2", soosyrv_step, YIXIN_SOOSYRV_SWAP, .lists = LISTS_POINTS, .variant = 3},
    {"YXSOOSORVSTEP3", soosyrv_step, YIXIN_SOOSYRV_FOURTH, .lists = LISTS_POINTS, .variant = 3},
    {"YXSOOSORVSTEP4", soosyrv_step, YIXIN_SOOSYRV_SWAP, .lists = LISTS_POINTS, .variant = 4},
    {"YXSOOSORVSTEP5", soosyrv_step, YIXIN_SOOSYRV_OFFER, .lists = LISTS_POINTS, .variant = 4},
    {"YXSOOSORVSTEP6", soosyrv_step, YIXIN_SOOSYRV_PICK, .lists = LISTS_POINTS, .variant = 4},
    {0},
};
