#include "engine/gomoku/prover/fours.h"

#include "engine/common/numbers.h"
#include "engine/gomoku/board/threats.h"

enum {
    NODES_PER_POLL = 128,
    PLIES_MASK = 0xff,
    ANY_PLIES = PLIES_MASK, // searched with no line cut short
    PLIES_BY_OPEN_FOUR = 3,
};

// One call's state.
typedef struct {
    FoursSearch *search;
    Board *board;
    Zone *zone;
    bool cut_short; // by the limit on plies
} Hunt;

bool effort_spend(Effort *effort)
{
    if (effort->nodes == effort->max_nodes && effort->max_nodes > 0)
        effort->spent = true;
    if (effort->nodes % NODES_PER_POLL == NODES_PER_POLL - 1 && control_expired(&effort->control))
        effort->spent = true;
    effort->nodes += !effort->spent;
    return !effort->spent;
}

static void zone_add_threats(Zone *zone, const Board *board, Color color, Threat least)
{
    Point points[BOARD_MAX_POINTS];
    for (int i = board_find_threats(board, color, least, points); i-- > 0;)
        point_set_add(&zone->points, points[i]);
}

// The defender could take a point where the attacker makes five, or under caro help to close it.
static void zone_add_fives(Zone *zone, const Board *board, Color attacker)
{
    Point fives[BOARD_MAX_POINTS];
    int count = board_find_threats(board, attacker, THREAT_FIVE, fives);
    for (int i = 0; i < count; i++) {
        point_set_add(&zone->points, fives[i]);
        Kinds kinds = board_kinds(board, attacker, fives[i]);
        for (Neighbours left = rule_is_caro(board->rule) ? board_neighbours(board, fives[i]) : 0;
             left;) {
            Neighbour next = neighbours_take(&left, fives[i]);
            if (kinds_get(kinds, next.direction) == KIND_FIVE)
                point_set_add(&zone->points, next.point);
        }
    }
    zone->unbounded |= count == 1 && !board_is_legal(board, fives[0]);
}

// With a stone on one of these, the block just played would make a four for the defender.
static void zone_add_counter_fours(Zone *zone, const Board *board, Color defender)
{
    const BoardState *state = board_state(board);
    point_set_add(&zone->points, state->move);
    for (Neighbours left = state->touched; left;) {
        Neighbour next = neighbours_take(&left, state->move);
        Kind kind = kinds_get(board_kinds(board, defender, next.point), next.direction);
        if (kind >= KIND_FOUR || kind == KIND_FOUL)
            point_set_add(&zone->points, next.point);
    }
}

static bool may_become_forbidden(const Board *board, Point move)
{
    return board_has_fouls(board, board->turn) &&
           kinds_count(board_kinds(board, BLACK, move), KIND_NARROW_THREE, KIND_OPEN_THREE) >= 2;
}

static int attack(Hunt *hunt, int plies_left, Point last_four, Point *move);

// The defender faces a four. Returns the plies to the five from here, or 0.
static int defend(Hunt *hunt, int plies_left, Point four)
{
    Board *board = hunt->board;
    Color defender = board->turn;
    if (board_tally(board, defender)->fives)
        return 0;
    Point blocks[BOARD_MAX_POINTS];
    int longest = 1;
    for (int i = threats_blocks(board, blocks); i-- > 0;) {
        Point next;
        board_play(board, blocks[i]);
        int plies = attack(hunt, plies_left - 1, four, &next);
        if (plies > 0)
            zone_add_counter_fours(hunt->zone, board, defender);
        board_undo(board);
        if (plies == 0)
            return 0;
        longest = int_max(longest, plies);
    }
    zone_add_fives(hunt->zone, board, color_other(defender));
    return longest + 1;
}

static int list_linked_fours(const Board *board, Point last_four, Point *moves)
{
    int count = 0;
    for (Neighbours left = board_neighbours(board, last_four); left;) {
        Neighbour next = neighbours_take(&left, last_four);
        if (board_threat(board, board->turn, next.point) >= THREAT_FOUR &&
            kinds_get(board_kinds(board, board->turn, next.point), next.direction) >= KIND_THREE)
            moves[count++] = next.point;
    }
    return count;
}

static int list_fours(const Hunt *hunt, int plies_left, Point last_four, Point *moves)
{
    const Board *board = hunt->board;
    const Tally *own = board_tally(board, board->turn);
    if (board_tally(board, color_other(board->turn))->fives)
        return threats_blocks(board, moves);
    if (!own->fours)
        return 0;
    bool can_trap = board_has_fouls(board, color_other(board->turn));
    if (plies_left <= PLIES_BY_OPEN_FOUR + 1 && !can_trap)
        return own->open_fours ? board_find_threats(board, board->turn, THREAT_OPEN_FOUR, moves)
                               : 0;
    if (hunt->search->thorough || last_four == POINT_NONE || own->open_fours)
        return board_find_threats(board, board->turn, THREAT_FOUR, moves);
    return list_linked_fours(board, last_four, moves);
}

static Point take_strongest(const Board *board, Point *moves, int count)
{
    int best = 0;
    for (int i = 1; i < count; i++)
        if (board_threat(board, board->turn, moves[i]) >
            board_threat(board, board->turn, moves[best]))
            best = i;
    Point move = moves[best];
    moves[best] = moves[count - 1];
    return move;
}

static int try_fours(Hunt *hunt, int plies_left, Point last_four, Point *move)
{
    Board *board = hunt->board;
    Point moves[BOARD_MAX_POINTS];
    hunt->cut_short |= plies_left <= PLIES_BY_OPEN_FOUR + 1;
    for (int count = list_fours(hunt, plies_left, last_four, moves); count > 0; count--) {
        *move = take_strongest(board, moves, count);
        if (board_threat(board, board->turn, *move) < THREAT_FOUR || !board_is_legal(board, *move))
            continue;
        if (!effort_spend(hunt->search->effort))
            return 0;
        board_play(board, *move);
        int plies = defend(hunt, plies_left - 1, *move);
        board_undo(board);
        if (plies > 0) {
            point_set_add(&hunt->zone->points, *move);
            hunt->zone->unbounded |= may_become_forbidden(board, *move);
            return plies + 1;
        }
    }
    return 0;
}

// A thorough search meets each position by many orders of the same fours.
static int try_fours_once(Hunt *hunt, int plies_left, Point last_four, Point *move)
{
    uint64_t hash = board_state(hunt->board)->hash;
    uint64_t *failure = &hunt->search->failures[(hash >> 32) % FOURS_MEMO_SIZE];
    int searched = (int)(*failure & PLIES_MASK);
    if ((*failure ^ hash) <= PLIES_MASK && searched >= plies_left) {
        hunt->cut_short |= searched != ANY_PLIES;
        return 0;
    }
    bool cut_before = hunt->cut_short;
    hunt->cut_short = false;
    int plies = try_fours(hunt, plies_left, last_four, move);
    if (plies == 0 && !hunt->search->effort->spent)
        *failure =
            (hash & ~(uint64_t)PLIES_MASK) | (hunt->cut_short ? (unsigned)plies_left : ANY_PLIES);
    hunt->cut_short |= cut_before;
    return plies;
}

// Returns the plies to the five, or 0.
static int attack(Hunt *hunt, int plies_left, Point last_four, Point *move)
{
    const Board *board = hunt->board;
    if (board_tally(board, board->turn)->fives) {
        zone_add_fives(hunt->zone, board, board->turn);
        return threats_quick_win(board, move);
    }
    if (plies_left < PLIES_BY_OPEN_FOUR) {
        hunt->cut_short = true;
        return 0;
    }
    return (hunt->search->thorough ? try_fours_once : try_fours)(hunt, plies_left, last_four, move);
}

FoursWin fours_find(FoursSearch *search, int max_plies)
{
    Board *board = search->board;
    int room = BOARD_MAX_PLY - board->ply;
    FoursWin win = {0};
    Hunt hunt = {.search = search, .board = board, .zone = &win.zone};
    win.plies = attack(&hunt, int_min(max_plies, room), POINT_NONE, &win.move);
    if (win.plies > 0)
        zone_add_threats(&win.zone, board, color_other(board->turn), THREAT_FOUR);
    else if (hunt.cut_short && max_plies >= room)
        search->too_deep = true;
    return win;
}

FoursWin fours_shorten(FoursSearch *search, FoursWin win)
{
    while (win.plies > PLIES_BY_OPEN_FOUR) {
        FoursWin shorter = fours_find(search, win.plies - 2);
        if (shorter.plies == 0)
            break;
        win = shorter;
    }
    return win;
}
