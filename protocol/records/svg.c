#include <string.h>

#include "protocol/records/formats.h"
#include "protocol/records/hints.h"

// In the drawing's own units.
enum {
    CELL = 36,
    MARGIN = 48, // from the edge to the outer lines, with room for the labels
    LABEL_GAP = 31,
    STONE_RADIUS = 16,
    CAPTION_LINE = 22,
    CAPTION_INDENT = 28,
    CAPTION_CHARACTER = 8, // about how wide one is
};

static const char *const STONE_FILLS[] = {"#1c1c1c", "#fafafa"};
static const char ACCENT[] = "#d62f2f";

static int column_x(int x)
{
    return MARGIN + x * CELL;
}

static int row_y(const Position *position, int y)
{
    return MARGIN + (position->height - 1 - y) * CELL;
}

static void write_escaped(const char *name, Buffer *text)
{
    for (const char *c = name; *c != '\0'; c++) {
        // U+FFFE and U+FFFF cannot be written in XML at all.
        if (strncmp(c, "\xef\xbf\xbe", 3) == 0 || strncmp(c, "\xef\xbf\xbf", 3) == 0)
            c += 2;
        else if (*c == '<' || *c == '>' || *c == '&')
            buffer_add_text(text, *c == '<' ? "&lt;" : *c == '>' ? "&gt;" : "&amp;");
        else if (*c == '"' || *c == '\'')
            buffer_printf(text, "&#%d;", *c);
        else
            buffer_add_char(text, *c);
    }
}

static void write_grid(const Position *position, Buffer *text)
{
    int right = column_x(position->width - 1);
    int bottom = row_y(position, 0);
    buffer_add_text(text, "<path stroke=\"#5b4524\" stroke-linecap=\"square\" d=\"");
    for (int x = 0; x < position->width; x++)
        buffer_printf(text, "M%d %dV%d", column_x(x), MARGIN, bottom);
    for (int y = 0; y < position->height; y++)
        buffer_printf(text, "M%d %dH%d", MARGIN, row_y(position, y), right);
    buffer_add_text(text, "\"/>\n<g fill=\"#5b4524\" font-size=\"13\">\n");
    for (int x = 0; x < position->width; x++)
        buffer_printf(text, "<text x=\"%d\" y=\"%d\" dy=\".35em\">%c</text>\n", column_x(x),
                      bottom + LABEL_GAP, 'a' + x);
    for (int y = 0; y < position->height; y++)
        buffer_printf(text, "<text x=\"%d\" y=\"%d\" dy=\".35em\">%d</text>\n", MARGIN - LABEL_GAP,
                      row_y(position, y), y + 1);
    buffer_add_text(text, "</g>\n");
}

// `number` is 0 for a set-up stone.
static void write_stone(const Position *position, Point point, int number, bool won, Buffer *text)
{
    Color color = position_stone(position, point);
    int x = column_x(point_x(point));
    int y = row_y(position, point_y(point));
    buffer_printf(text, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" fill=\"%s\" stroke=\"%s\"%s/>\n", x,
                  y, STONE_RADIUS, STONE_FILLS[color], won ? ACCENT : STONE_FILLS[BLACK],
                  won ? " stroke-width=\"3\"" : "");
    if (number == 0)
        return;
    bool last = number == position->move_count;
    const char *last_fill = color == BLACK ? "#ff8a80" : ACCENT;
    buffer_printf(text, "<text x=\"%d\" y=\"%d\" dy=\".35em\" fill=\"%s\"%s>%d</text>\n", x, y,
                  last ? last_fill : STONE_FILLS[color_other(color)],
                  last ? " font-weight=\"bold\"" : "", number);
}

static void write_stones(const Position *position, Buffer *text)
{
    Point points[BOARD_MAX_POINTS];
    bool won[POINT_LIMIT] = {false};
    for (int i = position_winning_line(position, points); i-- > 0;)
        won[points[i]] = true;
    for (Color color = BLACK; color <= WHITE; color++)
        for (int i = position_set_up_stones(position, color, points); i-- > 0;)
            write_stone(position, points[i], 0, won[points[i]], text);
    for (int i = 0; i < position->move_count; i++)
        if (position->moves[i] != POINT_PASS)
            write_stone(position, position->moves[i], i + 1, won[position->moves[i]], text);
}

// A name too long for the board is squeezed to fit.
static void write_caption(const char *label, const char *name, int y, int width, Buffer *text)
{
    int room = width - 2 * CAPTION_INDENT;
    buffer_printf(text, "<text x=\"%d\" y=\"%d\" text-anchor=\"start\"", CAPTION_INDENT, y);
    if ((int)(strlen(label) + strlen(name)) * CAPTION_CHARACTER > room)
        buffer_printf(text, " textLength=\"%d\" lengthAdjust=\"spacingAndGlyphs\"", room);
    buffer_printf(text, ">%s", label);
    write_escaped(name, text);
    buffer_add_text(text, "</text>\n");
}

void svg_write(const GameRecord *record, Buffer *text)
{
    static const char *const OUTCOMES[] = {"", ": black won", ": white won", ": a draw"};
    static const char *const LABELS[] = {"Black: ", "White: "};
    const Position *position = &record->position;
    int captions = 1 + (record->names[BLACK][0] != '\0') + (record->names[WHITE][0] != '\0');
    int width = column_x(position->width - 1) + MARGIN;
    int y = row_y(position, 0) + MARGIN;
    int height = y + captions * CAPTION_LINE + CAPTION_LINE / 2;

    buffer_printf(text,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"14\" "
                  "text-anchor=\"middle\" role=\"img\">\n<title>A gomoku game</title>\n"
                  "<rect width=\"%d\" height=\"%d\" fill=\"#e6c285\"/>\n",
                  width, height, width, height, width, height);
    write_grid(position, text);
    write_stones(position, text);

    y += CAPTION_LINE * 2 / 3;
    write_caption(hint_rule_title(position->rule),
                  OUTCOMES[record_outcome(record) - OUTCOME_UNSTATED], y, width, text);
    for (Color color = BLACK; color <= WHITE; color++) {
        if (record->names[color][0] == '\0')
            continue;
        y += CAPTION_LINE;
        write_caption(LABELS[color], record->names[color], y, width, text);
    }
    buffer_add_text(text, "</svg>\n");
}
