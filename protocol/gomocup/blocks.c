#include "protocol/gomocup/blocks.h"

#include "engine/common/random.h"

// Keys are summed, so the order of the moves does not matter.
static uint64_t stone_key(Point point, Color color)
{
    return point == POINT_PASS ? 0 : random_mix(2 * (uint64_t)point + color + 1);
}

static int find_path(const Blocks *blocks, uint64_t key)
{
    int index = 0;
    while (index < blocks->path_count && blocks->paths[index].key != key)
        index++;
    return index;
}

bool blocks_set_path(Blocks *blocks, const Stones *line, bool blocked)
{
    if (line->count == 0 || line->list[line->count - 1].point == POINT_PASS)
        return true;
    uint64_t key = 0;
    for (int i = 0; i < line->count - 1; i++)
        key += stone_key(line->list[i].point, i % 2 == 0 ? BLACK : WHITE);
    int index = find_path(blocks, key);
    if (index == blocks->path_count) {
        if (!blocked || index == BLOCKS_MAX_PATHS)
            return !blocked;
        blocks->paths[blocks->path_count++] = (BlockedPath){.key = key};
    }
    Point move = line->list[line->count - 1].point;
    (blocked ? point_set_add : point_set_remove)(&blocks->paths[index].moves, move);
    return true;
}

PointSet blocks_in_position(const Blocks *blocks, const Position *position)
{
    uint64_t key = 0;
    for (Point point = 0; point < (Point)POINT_LIMIT; point++)
        if (position_stone(position, point) != NO_COLOR)
            key += stone_key(point, position_stone(position, point));
    int index = find_path(blocks, key);
    PointSet moves = index < blocks->path_count ? blocks->paths[index].moves : (PointSet){0};
    for (int y = 0; y < BOARD_MAX_SIDE; y++)
        moves.rows[y] |=
            blocks->everywhere.rows[y] | blocks->by_color[position_turn(position)].rows[y];
    return moves;
}
