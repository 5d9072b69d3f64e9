#include "engine/gomoku/rules/position.h"

#include <assert.h>
#include <string.h>

void position_init(Position *position, Rule rule, int width, int height, Color first)
{
    *position = (Position){
        .rule = rule, .width = width, .height = height, .first = first, .winner = NO_COLOR};
    memset(position->cells, NO_COLOR, sizeof position->cells);
}

static Legality check_vacant(const Position *position, Point point)
{
    if (point < 0 || !position_contains(position, point_x(point), point_y(point)))
        return MOVE_OFF_BOARD;
    return position_stone(position, point) == NO_COLOR ? MOVE_LEGAL : MOVE_OCCUPIED;
}

static bool is_full(const Position *position)
{
    return position->stone_count == position->width * position->height;
}

typedef bool PointTest(const Position *position, Point point, Color color);

static int list_points(const Position *position, PointTest *test, Color color, Point *points)
{
    int count = 0;
    for (int x = 0; x < position->width; x++)
        for (int y = 0; y < position->height; y++)
            if (test(position, point_at(x, y), color))
                points[count++] = point_at(x, y);
    return count;
}

static bool is_in_five(const Position *position, Point point, Color color)
{
    Grid grid = position_grid(position);
    return position_stone(position, point) == color &&
           rules_makes_five(&grid, position->rule, point, color);
}

Legality position_set_up(Position *position, Point point, Color color)
{
    assert(position->move_count == 0);
    Legality legality = check_vacant(position, point);
    if (legality == MOVE_LEGAL) {
        position->cells[point] = (uint8_t)color;
        position->stone_count++;
    }
    return legality;
}

bool position_finish_set_up(Position *position)
{
    Point points[BOARD_MAX_POINTS];
    bool black_has_five = list_points(position, is_in_five, BLACK, points) > 0;
    bool white_has_five = list_points(position, is_in_five, WHITE, points) > 0;
    if (black_has_five && white_has_five)
        return false;
    if (black_has_five || white_has_five) {
        position->ending = ENDING_FIVE;
        position->winner = black_has_five ? BLACK : WHITE;
    } else if (is_full(position)) {
        position->ending = ENDING_FULL;
    }
    return true;
}

Legality position_check(const Position *position, Point move)
{
    if (position->ending != ENDING_NONE)
        return MOVE_GAME_OVER;
    if (move == POINT_PASS)
        return MOVE_LEGAL;
    Legality legality = check_vacant(position, move);
    if (legality == MOVE_LEGAL && position_turn(position) == BLACK &&
        position_forbidden(position, move) != FORBIDDEN_NO)
        return MOVE_FORBIDDEN;
    return legality;
}

static void place_stone(Position *position, Point point, Color color)
{
    position->cells[point] = (uint8_t)color;
    position->stone_count++;
    if (is_in_five(position, point, color)) {
        position->ending = ENDING_FIVE;
        position->winner = color;
    } else if (is_full(position)) {
        position->ending = ENDING_FULL;
    }
}

Legality position_play(Position *position, Point move)
{
    Legality legality = position_check(position, move);
    if (legality != MOVE_LEGAL)
        return legality;
    if (move != POINT_PASS)
        place_stone(position, move, position_turn(position));
    else if (position->move_count > 0 && position->moves[position->move_count - 1] == POINT_PASS)
        position->ending = ENDING_PASSES;
    position->moves[position->move_count++] = move;
    return MOVE_LEGAL;
}

void position_undo(Position *position)
{
    assert(position->move_count > 0);
    Point move = position->moves[--position->move_count];
    position->moves[position->move_count] = 0; // equal games stay equal byte for byte
    if (move != POINT_PASS) {
        position->cells[move] = NO_COLOR;
        position->stone_count--;
    }
    position->ending = ENDING_NONE;
    position->winner = NO_COLOR;
}

Forbidden position_forbidden(const Position *position, Point point)
{
    Grid grid = position_grid(position);
    return position->rule == RULE_RENJU ? rules_forbidden(&grid, point) : FORBIDDEN_NO;
}

static bool is_forbidden(const Position *position, Point point, Color color)
{
    return color == BLACK && position_stone(position, point) == NO_COLOR &&
           position_forbidden(position, point) != FORBIDDEN_NO;
}

int position_forbidden_points(const Position *position, Point points[BOARD_MAX_POINTS])
{
    return position->rule == RULE_RENJU ? list_points(position, is_forbidden, BLACK, points) : 0;
}

int position_set_up_stones(const Position *position, Color color, Point points[BOARD_MAX_POINTS])
{
    bool played[POINT_LIMIT] = {false};
    int unplayed = position->stone_count;
    for (int i = 0; i < position->move_count; i++) {
        if (position->moves[i] != POINT_PASS) {
            played[position->moves[i]] = true;
            unplayed--;
        }
    }
    if (unplayed == 0)
        return 0;

    int count = 0;
    for (int x = 0; x < position->width; x++) {
        for (int y = 0; y < position->height; y++) {
            Point point = point_at(x, y);
            if (position_stone(position, point) == color && !played[point])
                points[count++] = point;
        }
    }
    return count;
}

int position_winning_line(const Position *position, Point points[BOARD_MAX_POINTS])
{
    if (position->ending != ENDING_FIVE)
        return 0;
    return list_points(position, is_in_five, position->winner, points);
}
