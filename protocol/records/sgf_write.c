#include "protocol/records/formats.h"
#include "protocol/records/hints.h"

enum { MOVES_PER_LINE = 12 };

static const char COLOR_LETTERS[] = "BW";

static void write_point(const Position *position, Point point, Buffer *text)
{
    if (point == POINT_PASS)
        buffer_add_text(text, "[]");
    else
        buffer_printf(text, "[%c%c]", 'a' + point_x(point),
                      'a' + position->height - 1 - point_y(point));
}

static void write_name(const Record *record, Color color, Buffer *text)
{
    if (record->names[color][0] == '\0')
        return;
    buffer_printf(text, "P%c[", COLOR_LETTERS[color]);
    for (const char *c = record->names[color]; *c != '\0'; c++) {
        if (*c == ']' || *c == '\\')
            buffer_add_char(text, '\\');
        buffer_add_char(text, *c);
    }
    buffer_add_char(text, ']');
}

static void write_set_up(const Position *position, Buffer *text)
{
    bool any = false;
    for (Color color = BLACK; color <= WHITE; color++) {
        Point stones[BOARD_MAX_POINTS];
        int count = position_set_up_stones(position, color, stones);
        if (count > 0)
            buffer_printf(text, "\nA%c", COLOR_LETTERS[color]);
        for (int i = 0; i < count; i++)
            write_point(position, stones[i], text);
        any |= count > 0;
    }
    if (any || position->first != BLACK)
        buffer_printf(text, "PL[%c]", COLOR_LETTERS[position->first]);
}

void sgf_write(const Record *record, Buffer *text)
{
    static const char *const RESULTS[] = {"B+", "W+", "0"};
    const Position *position = &record->position;
    buffer_printf(text, "(;FF[4]GM[4]CA[UTF-8]AP[Queenstone:" QUEENSTONE_VERSION "]SZ[%d",
                  position->width);
    if (position->height != position->width)
        buffer_printf(text, ":%d", position->height);
    buffer_printf(text, "]RU[%s]", hint_rule_title(position->rule));
    write_name(record, BLACK, text);
    write_name(record, WHITE, text);
    Outcome outcome = record_outcome(record);
    if (outcome != OUTCOME_UNSTATED)
        buffer_printf(text, "RE[%s]", RESULTS[outcome]);
    write_set_up(position, text);

    for (int i = 0; i < position->move_count; i++) {
        buffer_printf(text, "%s;%c", i % MOVES_PER_LINE == 0 ? "\n" : "",
                      COLOR_LETTERS[position_mover(position, i)]);
        write_point(position, position->moves[i], text);
    }
    buffer_add_text(text, ")\n");
}
