#include "tests/support/random_games.h"

#include "engine/gomoku/rules/referee.h"

enum { ATTEMPTS = 60 };

static bool random_place(Random *random, const Position *position, Point *point)
{
    int x = (int)random_below(random, (uint32_t)position->width);
    int y = (int)random_below(random, (uint32_t)position->height);
    if (position->move_count >= 2 && random_below(random, 4) != 0) {
        int back = 2 + 2 * (int)random_below(random, (uint32_t)position->move_count / 2);
        Point own = position->moves[position->move_count - back];
        int direction = (int)random_below(random, DIRECTION_COUNT);
        int distance = (int)random_below(random, 7) - 3;
        x = point_x(own) + distance * direction_dx(direction);
        y = point_y(own) + distance * direction_dy(direction);
    }
    *point = point_at(x, y);
    return position_contains(position, x, y);
}

Point random_quiet_move(Random *random, const Position *position)
{
    Grid grid = {position->width, position->height, position->cells};
    bool fills_board = position->stone_count + 1 == position->width * position->height;
    for (int attempt = 0; attempt < ATTEMPTS && !fills_board; attempt++) {
        Point point;
        if (random_place(random, position, &point) &&
            position_check(position, point) == MOVE_LEGAL &&
            !rules_makes_five(&grid, position->rule, point, position_turn(position)))
            return point;
    }
    return POINT_NONE;
}

Position random_position(Random *random, Rule rule, int width, int height, int stones)
{
    Position position;
    position_init(&position, rule, width, height, BLACK);
    for (Point move; position.stone_count < stones &&
                     (move = random_quiet_move(random, &position)) != POINT_NONE;)
        position_play(&position, move);
    return position;
}
