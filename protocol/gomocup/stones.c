#include "protocol/gomocup/stones.h"

#include <string.h>

static int find_last(const Stones *stones, Point point)
{
    int index = stones->count - 1;
    while (index >= 0 && stones->list[index].point != point)
        index--;
    return index;
}

bool stones_add(Stones *stones, Point point, Owner owner)
{
    if (stones->count == POSITION_MAX_MOVES)
        return false;
    if (point != POINT_PASS && find_last(stones, point) >= 0)
        return false;
    stones->list[stones->count++] = (Stone){point, owner};
    return true;
}

bool stones_remove(Stones *stones, Point point)
{
    int index = find_last(stones, point);
    if (index < 0)
        return false;
    stones->count--;
    memmove(&stones->list[index], &stones->list[index + 1],
            (size_t)(stones->count - index) * sizeof(Stone));
    return true;
}

void stones_change_sides(Stones *stones)
{
    for (Stone *stone = stones->list; stone < stones->list + stones->count; stone++)
        if (stone->owner != OWNER_DEAD)
            stone->owner = stone->owner == OWNER_BRAIN ? OWNER_OPPONENT : OWNER_BRAIN;
}

void stones_alternate(Stones *stones)
{
    for (int i = 0; i < stones->count; i++)
        stones->list[i].owner = (stones->count - i) % 2 == 0 ? OWNER_BRAIN : OWNER_OPPONENT;
}

static Color brain_color_by_order(const Stones *stones)
{
    return stones->count > 0 && stones->list[0].owner == OWNER_OPPONENT ? WHITE : BLACK;
}

// The counts tell the colour of the side to move, unless passes went unreported.
static Color brain_color_to_move(const Stones *stones)
{
    int behind = 0;
    for (int i = 0; i < stones->count; i++) {
        Owner owner = stones->list[i].owner;
        behind += (owner == OWNER_OPPONENT) - (owner == OWNER_BRAIN);
    }
    if (behind == 0 || behind == 1)
        return behind == 0 ? BLACK : WHITE;
    return brain_color_by_order(stones);
}

static Color stone_color(Stone stone, Color brain)
{
    // Dead stones are coloured in a pattern with never three in a row, so they block both sides.
    if (stone.owner == OWNER_DEAD)
        return (point_x(stone.point) / 2 + point_y(stone.point)) % 2 == 0 ? BLACK : WHITE;
    return stone.owner == OWNER_BRAIN ? brain : color_other(brain);
}

// False unless the stones are a legal game in the order given.
static bool replay(const Stones *stones, Rule rule, Color brain, Position *position)
{
    position_init(position, rule, stones->width, stones->height, BLACK);
    for (int i = 0; i < stones->count; i++) {
        Owner mover = position_turn(position) == brain ? OWNER_BRAIN : OWNER_OPPONENT;
        if (stones->list[i].owner != mover ||
            position_play(position, stones->list[i].point) != MOVE_LEGAL)
            return false;
    }
    return position_turn(position) == brain;
}

static void set_up(const Stones *stones, Rule rule, Color brain, Position *position)
{
    position_init(position, rule, stones->width, stones->height, brain);
    for (int i = 0; i < stones->count; i++)
        if (stones->list[i].point != POINT_PASS)
            position_set_up(position, stones->list[i].point, stone_color(stones->list[i], brain));
}

bool stones_position(const Stones *stones, Rule rule, Position *position)
{
    Color brain = brain_color_to_move(stones);
    if (!replay(stones, rule, brain, position)) {
        set_up(stones, rule, brain, position);
        if (!position_finish_set_up(position))
            return false;
    }
    return position->ending == ENDING_NONE;
}

int stones_forbidden_points(const Stones *stones, Point points[BOARD_MAX_POINTS])
{
    Position position;
    set_up(stones, RULE_RENJU, brain_color_by_order(stones), &position);
    return position_forbidden_points(&position, points);
}
