#include "engine/gomoku/board/threats.h"

#include <stdlib.h>

enum { PLIES_BY_FIVE = 1, PLIES_BY_OPEN_FOUR = 3, PLIES_BY_FORK = 5 };

// The mover's first legal point that makes exactly `threat`, or POINT_NONE.
static Point find_legal(const Board *board, Threat threat)
{
    Point points[BOARD_MAX_POINTS];
    int count = board_find_threats(board, board->turn, threat, points);
    for (int i = 0; i < count; i++)
        if (board_threat(board, board->turn, points[i]) == threat &&
            board_is_legal(board, points[i]))
            return points[i];
    return POINT_NONE;
}

static Point find_fork(const Board *board)
{
    Point point = find_legal(board, THREAT_FOUR_THREE);
    return point != POINT_NONE ? point : find_legal(board, THREAT_DOUBLE_THREE);
}

int threats_quick_win(const Board *board, Point *move)
{
    const Tally *own = board_tally(board, board->turn);
    const Tally *other = board_tally(board, color_other(board->turn));
    bool has_fouls = board_has_fouls(board, board->turn);
    if (own->fives) {
        if (move)
            *move = find_legal(board, THREAT_FIVE);
        return PLIES_BY_FIVE;
    }
    if (other->fives)
        return 0;
    if (own->open_fours) {
        if (!move && !has_fouls)
            return PLIES_BY_OPEN_FOUR;
        Point point = find_legal(board, THREAT_OPEN_FOUR);
        if (move)
            *move = point;
        return point == POINT_NONE ? 0 : PLIES_BY_OPEN_FOUR;
    }
    // Black's threes under renju may prove false, so its forks are left to the search.
    if (own->forks && !other->fours && !has_fouls) {
        if (move)
            *move = find_fork(board);
        return PLIES_BY_FORK;
    }
    return 0;
}

// The direction from one point to another within reach of it, or -1.
static int direction_between(Point from, Point to, int *distance)
{
    int across = point_x(to) - point_x(from);
    int up = point_y(to) - point_y(from);
    *distance = across ? across : up;
    if (abs(*distance) > LINE_REACH)
        return -1;
    return up == 0 ? 0 : across == 0 ? 1 : across == up ? 2 : across == -up ? 3 : -1;
}

// Whether the mover's stone on `move` leaves the opponent less than `threat` on `target`.
static bool defuses(const Board *board, Point move, Point target, Threat threat)
{
    if (move == target)
        return true;
    int distance;
    int direction = direction_between(target, move, &distance);
    if (direction < 0)
        return false;
    Color attacker = color_other(board->turn);
    Shape shape = spot_shape(&board->spots[target], direction) + shape_stone(board->turn, distance);
    Kinds kinds = kinds_with(board_kinds(board, attacker, target), direction,
                             shape_kind(board->patterns, shape, attacker));
    return combo_threat(board->patterns->combos[attacker][kinds]) < threat;
}

static bool defuses_all(const Board *board, Point move, const Point *targets, int count,
                        Threat threat)
{
    for (int i = 0; i < count; i++)
        if (!defuses(board, move, targets[i], threat))
            return false;
    return board_is_legal(board, move);
}

// Lists the legal moves that defuse every target. They all lie on the first target's four lines.
static int list_defusers(const Board *board, const Point *targets, int target_count, Threat threat,
                         Point *moves)
{
    const Neighbours lane = (1U << NEIGHBOUR_LANE) - 1;
    Kinds kinds = board_kinds(board, color_other(board->turn), targets[0]);
    Neighbours lines = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        if (kinds_get(kinds, direction) >= KIND_FOUR)
            lines |= lane << (direction * NEIGHBOUR_LANE);

    int count = 0;
    if (defuses_all(board, targets[0], targets, target_count, threat))
        moves[count++] = targets[0];
    for (Neighbours left = board_neighbours(board, targets[0]) & lines; left;) {
        Point move = neighbours_take(&left, targets[0]).point;
        if (defuses_all(board, move, targets, target_count, threat))
            moves[count++] = move;
    }
    return count;
}

int threats_blocks(const Board *board, Point moves[BOARD_MAX_POINTS])
{
    Color attacker = color_other(board->turn);
    if (!rule_is_caro(board->rule)) {
        if (board_tally(board, attacker)->fives > 1)
            return 0;
        return board_find_threats(board, attacker, THREAT_FIVE, moves) &&
               board_is_legal(board, moves[0]);
    }
    Point fives[BOARD_MAX_POINTS];
    int count = board_find_threats(board, attacker, THREAT_FIVE, fives);
    return count ? list_defusers(board, fives, count, THREAT_FIVE, moves) : 0;
}

// Drops the points where black has two threes: whether those are legal can change with any stone.
static int keep_surely_legal(const Board *board, Point *points, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        Kinds kinds = board_kinds(board, BLACK, points[i]);
        if (kinds_count(kinds, KIND_NARROW_THREE, KIND_OPEN_THREE) < 2)
            points[kept++] = points[i];
    }
    return kept;
}

int threats_defences(const Board *board, Point moves[BOARD_MAX_POINTS])
{
    Color attacker = color_other(board->turn);
    if (!board_tally(board, attacker)->open_fours)
        return THREATS_NOT_FORCED;
    Point points[BOARD_MAX_POINTS];
    int found = board_find_threats(board, attacker, THREAT_OPEN_FOUR, points);
    if (board_has_fouls(board, attacker))
        found = keep_surely_legal(board, points, found);
    if (found == 0)
        return THREATS_NOT_FORCED;

    int count = 0;
    int defusers = list_defusers(board, points, found, THREAT_OPEN_FOUR, moves);
    for (int i = 0; i < defusers; i++)
        if (board_threat(board, board->turn, moves[i]) < THREAT_FOUR) // or it is listed below
            moves[count++] = moves[i];
    if (board_tally(board, board->turn)->fours) {
        found = board_find_threats(board, board->turn, THREAT_FOUR, points);
        for (int i = 0; i < found; i++)
            if (board_is_legal(board, points[i]))
                moves[count++] = points[i];
    }
    return count;
}
