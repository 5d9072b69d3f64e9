#include "engine/gomoku/search/root_moves.h"

#include "engine/gomoku/rules/symmetry.h"

// A mirror image of an excluded move is that move again, unless `only` asks for it by name.
static PointSet excluded_classes(const Symmetries *symmetries, const SearchLimits *limits)
{
    PointSet classes = {0};
    for (Point point = 0; limits->exclude && !limits->only && point < POINT_LIMIT; point++)
        if (point_set_has(limits->exclude, point) && point_x(point) < symmetries->width &&
            point_y(point) < symmetries->height)
            point_set_add(&classes, symmetries_canonical(symmetries, point));
    return classes;
}

static bool is_allowed(const Position *position, const SearchLimits *limits, Point point)
{
    return (!limits->only || point_set_has(limits->only, point)) &&
           !(limits->exclude && point_set_has(limits->exclude, point)) &&
           position_check(position, point) == MOVE_LEGAL;
}

PointSet root_moves_allowed(const Position *position, const SearchLimits *limits)
{
    Symmetries symmetries = symmetries_of_position(position);
    if (!limits->distinct)
        symmetries.count = 1;
    PointSet spoken_for = excluded_classes(&symmetries, limits);
    PointSet allowed = {0};
    // From the top right, where books draw their openings.
    for (int y = position->height - 1; y >= 0; y--) {
        for (int x = position->width - 1; x >= 0; x--) {
            Point canonical = symmetries_canonical(&symmetries, point_at(x, y));
            if (point_set_has(&spoken_for, canonical) ||
                !is_allowed(position, limits, point_at(x, y)))
                continue;
            point_set_add(&spoken_for, canonical);
            point_set_add(&allowed, point_at(x, y));
        }
    }
    return allowed;
}
