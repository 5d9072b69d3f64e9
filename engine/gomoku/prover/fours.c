#include "engine/gomoku/prover/fours.h"

#include <stdlib.h>
#include <string.h>

#include "engine/common/numbers.h"
#include "engine/common/random.h"
#include "engine/gomoku/board/threats.h"

enum {
    NODES_PER_POLL = 128,
    PLIES_MASK = 0xff,
    ANY_PLIES = PLIES_MASK, // searched with no line cut short
    PLIES_BY_OPEN_FOUR = 3,
    FIRST_MEMO_SIZE = 1 << 12,
    MAX_MEMO_SIZE = 1 << 20,
    SHORTENING_NODES = 5000,
    QUICK_MEMO_PLIES = 6, // a quick search seldom meets a position twice before this
};

// One call's state.
typedef struct {
    FoursSearch *search;
    Board *board;
    Zone *zone;
    int first_ply;
    bool cut_short; // by the limit on plies
} FoursCall;

bool effort_spend(Effort *effort)
{
    if (effort->nodes == effort->max_nodes && effort->max_nodes > 0)
        effort->spent = true;
    if (effort->nodes % NODES_PER_POLL == NODES_PER_POLL - 1 && control_expired(&effort->control))
        effort->spent = true;
    effort->nodes += !effort->spent;
    return !effort->spent;
}

bool fours_begin(FoursSearch *search, Board *board, Effort *effort)
{
    *search = (FoursSearch){board, effort, .memo_size = FIRST_MEMO_SIZE,
                            .failures = calloc(FIRST_MEMO_SIZE, sizeof *search->failures)};
    return search->failures != NULL;
}

void fours_end(FoursSearch *search)
{
    free(search->failures);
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

static int attack(FoursCall *call, int plies_left, Point last_four, Point *move);

// The defender faces a four. Returns the plies to the five from here, or 0.
static int defend(FoursCall *call, int plies_left, Point four)
{
    Board *board = call->board;
    Color defender = board->turn;
    if (board_tally(board, defender)->fives)
        return 0;
    Point blocks[BOARD_MAX_POINTS];
    int longest = 1;
    for (int i = threats_blocks(board, blocks); i-- > 0;) {
        Point next;
        board_play(board, blocks[i]);
        int plies = attack(call, plies_left - 1, four, &next);
        if (plies > 0)
            zone_add_counter_fours(call->zone, board, defender);
        board_undo(board);
        if (plies == 0)
            return 0;
        longest = int_max(longest, plies);
    }
    zone_add_fives(call->zone, board, color_other(defender));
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

static int list_fours(const FoursCall *call, int plies_left, Point last_four, Point *moves)
{
    const Board *board = call->board;
    const Tally *own = board_tally(board, board->turn);
    if (board_tally(board, color_other(board->turn))->fives)
        return threats_blocks(board, moves);
    if (!own->fours)
        return 0;
    bool can_trap = board_has_fouls(board, color_other(board->turn));
    if (plies_left <= PLIES_BY_OPEN_FOUR + 1 && !can_trap)
        return own->open_fours ? board_find_threats(board, board->turn, THREAT_OPEN_FOUR, moves)
                               : 0;
    if (call->search->thorough || last_four == POINT_NONE || own->open_fours)
        return board_find_threats(board, board->turn, THREAT_FOUR, moves);
    return list_linked_fours(board, last_four, moves);
}

static bool share_a_five(Point a, Point b)
{
    int across = abs(point_x(a) - point_x(b));
    int up = abs(point_y(a) - point_y(b));
    return (across == 0 || up == 0 || across == up) && int_max(across, up) < FIVE;
}

// A win at once comes first. Then a run of fours is followed to its end before another is begun.
static int priority(const Board *board, Point move, Point last_four)
{
    Threat threat = board_threat(board, board->turn, move);
    bool goes_on = last_four != POINT_NONE && share_a_five(move, last_four);
    return (int)threat + THREAT_COUNT * (threat >= THREAT_OPEN_FOUR ? 2 : goes_on);
}

static Point take_likeliest(const Board *board, Point *moves, int count, Point last_four)
{
    int best = 0;
    int highest = -1;
    for (int i = 0; i < count; i++) {
        int next = priority(board, moves[i], last_four);
        best = next > highest ? i : best;
        highest = int_max(highest, next);
    }
    Point move = moves[best];
    moves[best] = moves[count - 1];
    return move;
}

// A four with nothing else on its lines leaves little to build on. A quick search plays it only as
// a block, or where it may force black onto a forbidden point.
static Threat least_useful_four(const FoursCall *call)
{
    Color defender = color_other(call->board->turn);
    bool any = call->search->thorough || board_has_fouls(call->board, defender) ||
               board_tally(call->board, defender)->fives;
    return any ? THREAT_FOUR : THREAT_FOUR_LEAD;
}

static int try_fours(FoursCall *call, int plies_left, Point last_four, Point *move)
{
    Board *board = call->board;
    Point moves[BOARD_MAX_POINTS];
    Threat least = least_useful_four(call);
    call->cut_short |= plies_left <= PLIES_BY_OPEN_FOUR + 1;
    for (int count = list_fours(call, plies_left, last_four, moves); count > 0; count--) {
        *move = take_likeliest(board, moves, count, last_four);
        if (board_threat(board, board->turn, *move) < least || !board_is_legal(board, *move))
            continue;
        if (!effort_spend(call->search->effort))
            return 0;
        board_play(board, *move);
        int plies = defend(call, plies_left - 1, *move);
        board_undo(board);
        if (plies > 0) {
            point_set_add(&call->zone->points, *move);
            call->zone->unbounded |= may_become_forbidden(board, *move);
            return plies + 1;
        }
    }
    return 0;
}

static uint64_t *failure_slot(FoursSearch *search, uint64_t key)
{
    return &search->failures[(key >> 32) & (search->memo_size - 1)];
}

// Copies every entry to both of the places where it may next be looked for.
static void grow_memo(FoursSearch *search)
{
    size_t bytes = search->memo_size * sizeof *search->failures;
    uint64_t *larger = realloc(search->failures, 2 * bytes);
    search->stored = 0;
    if (larger == NULL)
        return;
    memcpy(&larger[search->memo_size], larger, bytes);
    search->failures = larger;
    search->memo_size *= 2;
}

static void remember_failure(FoursSearch *search, uint64_t key, int plies)
{
    if (++search->stored > search->memo_size / 2 && search->memo_size < MAX_MEMO_SIZE)
        grow_memo(search);
    *failure_slot(search, key) = (key & ~(uint64_t)PLIES_MASK) | (unsigned)plies;
}

// Many orders of the same fours lead to one position. What a quick search tries there depends on
// the last of them too.
static int try_fours_once(FoursCall *call, int plies_left, Point last_four, Point *move)
{
    FoursSearch *search = call->search;
    uint64_t key = board_state(call->board)->hash;
    if (!search->thorough)
        key ^= random_mix((uint64_t)last_four + 1);
    uint64_t failure = *failure_slot(search, key);
    int searched = (int)(failure & PLIES_MASK);
    if ((failure ^ key) <= PLIES_MASK && searched >= plies_left) {
        call->cut_short |= searched != ANY_PLIES;
        return 0;
    }
    bool cut_before = call->cut_short;
    call->cut_short = false;
    uint64_t nodes_before = search->effort->nodes;
    int plies = try_fours(call, plies_left, last_four, move);
    if (plies == 0 && !search->effort->spent && search->effort->nodes > nodes_before)
        remember_failure(search, key, call->cut_short ? plies_left : ANY_PLIES);
    call->cut_short |= cut_before;
    return plies;
}

// Returns the plies to the five, or 0.
static int attack(FoursCall *call, int plies_left, Point last_four, Point *move)
{
    const Board *board = call->board;
    if (board_tally(board, board->turn)->fives) {
        zone_add_fives(call->zone, board, board->turn);
        return threats_quick_win(board, move);
    }
    if (plies_left < PLIES_BY_OPEN_FOUR) {
        call->cut_short = true;
        return 0;
    }
    bool may_recur = call->search->thorough || board->ply >= call->first_ply + QUICK_MEMO_PLIES;
    return (may_recur ? try_fours_once : try_fours)(call, plies_left, last_four, move);
}

FoursWin fours_find(FoursSearch *search, int max_plies)
{
    Board *board = search->board;
    int room = BOARD_MAX_PLY - board->ply;
    FoursWin win = {0};
    FoursCall call = {.search = search, .board = board, .zone = &win.zone, .first_ply = board->ply};
    win.plies = attack(&call, int_min(max_plies, room), POINT_NONE, &win.move);
    if (win.plies > 0)
        zone_add_threats(&win.zone, board, color_other(board->turn), THREAT_FOUR);
    else if (call.cut_short && max_plies >= room)
        search->too_deep = true;
    return win;
}

FoursWin fours_shorten(FoursSearch *search, FoursWin win)
{
    Effort *effort = search->effort;
    uint64_t max_nodes = effort->max_nodes;
    if (effort->spent)
        return win;
    if (max_nodes == 0 || effort->nodes + SHORTENING_NODES < max_nodes)
        effort->max_nodes = effort->nodes + SHORTENING_NODES;
    while (win.plies > PLIES_BY_OPEN_FOUR) {
        FoursWin shorter = fours_find(search, win.plies - 2);
        if (shorter.plies == 0)
            break;
        win = shorter;
    }
    effort->max_nodes = max_nodes;
    effort->spent = false; // a limit of the caller's will show again
    return win;
}
