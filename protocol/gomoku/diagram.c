#include "protocol/gomoku/diagram.h"

#include "protocol/text/buffer.h"

static void draw_letters(const Position *position, Buffer *text)
{
    buffer_add_text(text, "  ");
    for (int x = 0; x < position->width; x++)
        buffer_printf(text, " %c", 'a' + x);
    buffer_add_char(text, '\n');
}

static char mark_of(const Position *position, Point point)
{
    Color stone = position_stone(position, point);
    if (stone != NO_COLOR)
        return stone == BLACK ? 'X' : 'O';
    bool in_play = position->ending == ENDING_NONE;
    return in_play && position_forbidden(position, point) != FORBIDDEN_NO ? '!' : '.';
}

static void draw_row(const Position *position, const PointSet *starred, int y, Buffer *text)
{
    Point last = position->move_count ? position->moves[position->move_count - 1] : POINT_NONE;
    char gap = ' ';
    buffer_printf(text, "%2d", y + 1);
    for (int x = 0; x < position->width; x++) {
        Point point = point_at(x, y);
        buffer_add_char(text, point == last ? '(' : gap);
        buffer_add_char(text, starred->rows[y] >> x & 1 ? '*' : mark_of(position, point));
        gap = point == last ? ')' : ' ';
    }
    buffer_printf(text, "%c%d\n", gap, y + 1);
}

json_t *diagram_of(const Position *position)
{
    return diagram_with_stars(position, &(PointSet){0});
}

json_t *diagram_with_stars(const Position *position, const PointSet *starred)
{
    Buffer text = {0};
    draw_letters(position, &text);
    for (int y = position->height - 1; y >= 0; y--)
        draw_row(position, starred, y, &text);
    draw_letters(position, &text);
    return buffer_into_json(&text);
}
