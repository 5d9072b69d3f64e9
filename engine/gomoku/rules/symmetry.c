#include "engine/gomoku/rules/symmetry.h"

#include <assert.h>

Point symmetry_map(Symmetry symmetry, int width, int height, Point point)
{
    assert(width == height || !(symmetry & SYMMETRY_TRANSPOSE));
    if (point < 0)
        return point;
    int x = symmetry & SYMMETRY_MIRROR_X ? width - 1 - point_x(point) : point_x(point);
    int y = symmetry & SYMMETRY_MIRROR_Y ? height - 1 - point_y(point) : point_y(point);
    return symmetry & SYMMETRY_TRANSPOSE ? point_at(y, x) : point_at(x, y);
}

Symmetry symmetry_inverse(Symmetry symmetry)
{
    const Symmetry mirrors = SYMMETRY_MIRROR_X | SYMMETRY_MIRROR_Y;
    bool is_quarter_turn = symmetry == (SYMMETRY_TRANSPOSE | SYMMETRY_MIRROR_X) ||
                           symmetry == (SYMMETRY_TRANSPOSE | SYMMETRY_MIRROR_Y);
    return is_quarter_turn ? symmetry ^ mirrors : symmetry;
}

Symmetries symmetries_of_board(int width, int height)
{
    Symmetries all = {width, height,
                      .count = width == height ? SYMMETRY_COUNT : SYMMETRY_TRANSPOSE};
    for (int i = 0; i < all.count; i++)
        all.members[i] = (Symmetry)i;
    return all;
}

static bool keeps_stones(Symmetry symmetry, const Position *position)
{
    for (int y = 0; y < position->height; y++) {
        for (int x = 0; x < position->width; x++) {
            Point point = point_at(x, y);
            Point image = symmetry_map(symmetry, position->width, position->height, point);
            if (position_stone(position, image) != position_stone(position, point))
                return false;
        }
    }
    return true;
}

Symmetries symmetries_of_position(const Position *position)
{
    Symmetries all = symmetries_of_board(position->width, position->height);
    Symmetries kept = {position->width, position->height, .count = 0};
    for (int i = 0; i < all.count; i++)
        if (keeps_stones(all.members[i], position))
            kept.members[kept.count++] = all.members[i];
    return kept;
}

Point symmetries_canonical(const Symmetries *symmetries, Point point)
{
    Point lowest = point;
    for (int i = 0; i < symmetries->count; i++) {
        Point image =
            symmetry_map(symmetries->members[i], symmetries->width, symmetries->height, point);
        if (image < lowest)
            lowest = image;
    }
    return lowest;
}
