#include "engine/gomoku/rules/prospects.h"

// Fills the five cells from the middle of the line on. More stones could only spoil such a row.
static bool can_become_five(Line line, Rule rule, Color color)
{
    for (int i = LINE_REACH; i < LINE_REACH + FIVE; i++) {
        if (line.cells[i] != NO_COLOR && line.cells[i] != color)
            return false;
        line.cells[i] = (uint8_t)color;
    }
    return line_is_five(&line, rule, color);
}

bool prospects_allow_five(const Position *position, Color color)
{
    Grid grid = position_grid(position);
    for (int y = 0; y < position->height; y++) {
        for (int x = 0; x < position->width; x++) {
            if (position_stone(position, point_at(x, y)) == color_other(color))
                continue;
            for (int direction = 0; direction < DIRECTION_COUNT; direction++)
                if (can_become_five(grid_line(&grid, point_at(x, y), direction), position->rule,
                                    color))
                    return true;
        }
    }
    return false;
}
