#include "engine/gomoku/rules/opening_names.h"

#include <stdlib.h>

#include "engine/gomoku/rules/symmetry.h"

enum { EACH_KIND = 13, REACH = 2, SIDE = 2 * REACH + 1 };

static const NamedOpening DIRECT[EACH_KIND] = {
    {"D1", "Kansei", "寒星", 0, 2},    {"D2", "Keigetsu", "渓月", 1, 2},
    {"D3", "Sosei", "疎星", 2, 2},     {"D4", "Kagetsu", "花月", 1, 1},
    {"D5", "Zangetsu", "残月", 2, 1},  {"D6", "Ugetsu", "雨月", 1, 0},
    {"D7", "Kinsei", "金星", 2, 0},    {"D8", "Shogetsu", "松月", 0, -1},
    {"D9", "Kyugetsu", "丘月", 1, -1}, {"D10", "Shingetsu", "新月", 2, -1},
    {"D11", "Zuisei", "瑞星", 0, -2},  {"D12", "Sangetsu", "山月", 1, -2},
    {"D13", "Yusei", "遊星", 2, -2},
};

static const NamedOpening INDIRECT[EACH_KIND] = {
    {"I1", "Chosei", "長星", 2, 2},      {"I2", "Kyogetsu", "峡月", 2, 1},
    {"I3", "Kosei", "恒星", 2, 0},       {"I4", "Suigetsu", "水月", 2, -1},
    {"I5", "Ryusei", "流星", 2, -2},     {"I6", "Ungetsu", "雲月", 1, 0},
    {"I7", "Hogetsu", "浦月", 1, -1},    {"I8", "Rangetsu", "嵐月", 1, -2},
    {"I9", "Gingetsu", "銀月", 0, -1},   {"I10", "Myojo", "明星", 0, -2},
    {"I11", "Shagetsu", "斜月", -1, -1}, {"I12", "Meigetsu", "名月", -1, -2},
    {"I13", "Suisei", "彗星", -2, -2},
};

// A point of the central square, taken as a board of its own.
static Point in_square(int dx, int dy)
{
    return point_at(REACH + dx, REACH + dy);
}

static const NamedOpening *look_up(Point second, Point third)
{
    const NamedOpening *names = second == in_square(0, 1)   ? DIRECT
                                : second == in_square(1, 1) ? INDIRECT
                                                            : NULL;
    for (int i = 0; names && i < EACH_KIND; i++)
        if (third == in_square(names[i].dx, names[i].dy))
            return &names[i];
    return NULL;
}

// POINT_NONE for a pass, or a move outside the square.
static Point move_in_square(const Position *position, int index)
{
    int dx = point_x(position->moves[index]) - position->width / 2;
    int dy = point_y(position->moves[index]) - position->height / 2;
    bool inside = position->moves[index] != POINT_PASS && abs(dx) <= REACH && abs(dy) <= REACH;
    return inside ? in_square(dx, dy) : (Point)POINT_NONE;
}

static bool has_set_up_stones(const Position *position)
{
    int played = 0;
    for (int i = 0; i < position->move_count; i++)
        played += position->moves[i] != POINT_PASS;
    return position->stone_count > played;
}

const NamedOpening *named_opening_of(const Position *position)
{
    if (position->rule != RULE_RENJU || position->first != BLACK || position->move_count < 3 ||
        position->width % 2 == 0 || position->height % 2 == 0 ||
        position->moves[0] != position_centre(position) || has_set_up_stones(position))
        return NULL;
    const NamedOpening *found = NULL;
    for (Symmetry symmetry = 0; !found && symmetry != SYMMETRY_COUNT; symmetry++)
        found = look_up(symmetry_map(symmetry, SIDE, SIDE, move_in_square(position, 1)),
                        symmetry_map(symmetry, SIDE, SIDE, move_in_square(position, 2)));
    return found;
}
