#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "protocol/records/draft.h"
#include "protocol/records/formats.h"
#include "protocol/records/hints.h"
#include "protocol/records/lines.h"

enum {
    MOVE_NUMBERS = 3, // x, y and the time
    TOURNAMENT_STANDARD_SIDE = 15,
};

// "Piskvorky", however its Czech is spelt.
static bool is_header(const char *line)
{
    return strncasecmp(line, "Pi", 2) == 0 && strcasestr(line, "vork") != NULL;
}

bool psq_recognise(const char *text)
{
    Lines lines = {.next = text};
    int numbers[MOVE_NUMBERS];
    return lines_take(&lines) &&
           (is_header(lines.text) || line_numbers(lines.text, numbers, MOVE_NUMBERS) > 1);
}

// The header's last number tells which of the two names began, and so played black.
static bool read_header(Draft *draft, Lines *lines, Color *first_named)
{
    Lines after = *lines;
    if (lines_take(&after) && is_header(after.text)) {
        *lines = after;
        const char *last = strrchr(lines->text, ',');
        if (last != NULL && text_is(text_trim(text_of(last + 1)), "1"))
            *first_named = WHITE;
        return draft_set_size(draft, lines->text + strcspn(lines->text, "0123456789"),
                              lines->number);
    }
    return draft->reading->size != 0 ||
           draft_refuse(
               draft, after.number,
               "a PSQ file begins like \"Piskvorky 20x20, 11:11, 0\"; without that, give size");
}

static bool refuse_move_line(const Draft *draft, const Lines *lines)
{
    return draft_refuse(draft, lines->number, "move %d: expected x,y,ms, not \"%.*s\"",
                        draft->move_count + 1, TEXT_QUOTE(text_of(lines->text)));
}

static bool keep_time(Draft *draft, const char *line)
{
    const char *end = line + strlen(line);
    while (!isdigit((unsigned char)end[-1]))
        end--;
    const char *start = end;
    while (isdigit((unsigned char)start[-1]))
        start--;
    return draft_add_value(draft, draft->move_count, "MS", (Text){start, (size_t)(end - start)});
}

// Columns and rows count from `origin`. Leaves `lines` before the trailer.
static bool read_moves(Draft *draft, Lines *lines, int origin)
{
    int usual_count = 2;
    for (Lines after = *lines; lines_take(&after); *lines = after) {
        int numbers[MOVE_NUMBERS];
        int count = line_numbers(after.text, numbers, MOVE_NUMBERS);
        if (count == 0 || numbers[0] < 0 || (count == 1 && (after.has_end || numbers[0] == 0)))
            return true;
        // Its last number may have lost a digit.
        if (!after.has_end && count < usual_count) {
            *lines = after;
            return draft_cut_off(draft, after.number);
        }
        if (count > MOVE_NUMBERS)
            return refuse_move_line(draft, &after);
        usual_count = count;
        Written move = {numbers[0] - origin, numbers[1] - origin, .line = after.number};
        if (!draft_add_move(draft, move) ||
            (count == MOVE_NUMBERS && numbers[2] > 0 && !keep_time(draft, after.text)))
            return false;
    }
    return true;
}

static Text unquoted(const char *line)
{
    size_t length = strlen(line);
    bool quoted = length >= 2 && line[0] == '"' && line[length - 1] == '"';
    return quoted ? (Text){line + 1, length - 2} : text_of(line);
}

static bool is_program(const char *name)
{
    return strcasestr(name, ".exe") != NULL || strcasestr(name, ".zip") != NULL;
}

// Two names, a number, and a line such as "1,Renju", any of which may be missing.
static bool read_trailer(Draft *draft, Lines *lines, Color first_named)
{
    GameRecord *record = &draft->record;
    Lines first = {0};
    int names = 0;
    while (lines_take(lines)) {
        const char *text = lines->text;
        int numbers[MOVE_NUMBERS];
        int count = line_numbers(text, numbers, MOVE_NUMBERS);
        size_t digits = strspn(text, "0123456789");
        if (first.number == 0)
            first = *lines;
        if (digits == 1 && text[1] == ',' && count == 0 && strchr(text + 2, ',') == NULL)
            draft->has_rule |= hint_rule(text + 2, &draft->rule);
        else if (digits > 0 && (text[digits] == ',' || count > 1))
            return refuse_move_line(draft, &first);
        else if (count == 0 && names++ <= WHITE)
            record_set_name(record, names == 1 ? first_named : color_other(first_named),
                            unquoted(text));
    }
    if (names == 1)
        record->names[first_named][0] = '\0'; // it could be either player's

    // Before its files named the tournament, Gomocup played only the standard rule on this board.
    if (!draft->has_rule && draft->width == TOURNAMENT_STANDARD_SIDE &&
        is_program(record->names[BLACK]) && is_program(record->names[WHITE]))
        draft->rule = RULE_STANDARD;
    return true;
}

bool psq_read(Reading *reading, const char *text)
{
    Draft draft;
    draft_init(&draft, reading, true);
    Lines lines = {.next = text};
    Color first_named = BLACK;
    return read_header(&draft, &lines, &first_named) && read_moves(&draft, &lines, 1) &&
           read_trailer(&draft, &lines, first_named) && draft_finish(&draft);
}

bool rec_recognise(const char *text)
{
    Lines lines = {.next = text};
    int numbers[MOVE_NUMBERS];
    for (Color color = BLACK; color <= WHITE; color++)
        if (!lines_take(&lines) || is_header(lines.text) ||
            line_numbers(lines.text, numbers, MOVE_NUMBERS) > 1)
            return false;
    return lines_take(&lines) && strchr(lines.text, ',') != NULL &&
           line_numbers(lines.text, numbers, MOVE_NUMBERS) == MOVE_NUMBERS;
}

// Gomotur's forerunner of PSQ: the two names come first, and points count from 0.
bool rec_read(Reading *reading, const char *text)
{
    Draft draft;
    draft_init(&draft, reading, true);
    draft.width = draft.height = LARGE_BOARD_SIDE;
    Lines lines = {.next = text};
    for (Color color = BLACK; color <= WHITE && lines_take(&lines); color++)
        record_set_name(&draft.record, color, text_of(lines.text));
    if (!read_moves(&draft, &lines, 0))
        return false;
    if (draft.move_count == 0)
        return draft_refuse(&draft, lines.number, "a .rec file has two names, then x,y,ms lines");
    if (lines_take(&lines))
        notes_add_loss(&draft.record.notes, "Line %d is no move; it and the rest are left out.",
                       lines.number);
    return draft_finish(&draft);
}

// A name that could be taken for a move or a number goes in quotes.
static void write_name(const char *name, Buffer *text)
{
    bool plain = isalpha((unsigned char)name[0]);
    buffer_printf(text, plain ? "%s\r\n" : "\"%s\"\r\n", name);
}

bool psq_write(const GameRecord *record, Buffer *text, Error *error)
{
    const Position *position = &record->position;
    bool has_pass = false;
    for (int i = 0; i < position->move_count; i++)
        has_pass |= position->moves[i] == POINT_PASS;
    if (has_pass || position->stone_count != position->move_count || position->first != BLACK)
        return refuse(error, ERROR_BAD_ARGUMENT, "format",
                      "PSQ cannot hold set-up stones, a pass, or white moving first: write sgf");

    buffer_printf(text, "Piskvorky %dx%d, %d:%d, 0\r\n", position->width, position->height,
                  position->width / 2 + 1, position->height / 2 + 1);
    const MoveTree *tree = record->tree;
    NodeIndex node = TREE_ROOT;
    for (int i = 0; i < position->move_count; i++) {
        do
            node = tree->nodes[node].first_child;
        while (tree->nodes[node].move == POINT_NONE);
        int64_t ms = tree_move_ms(tree, node);
        buffer_printf(text, "%d,%d,%" PRId64 "\r\n", point_x(position->moves[i]) + 1,
                      position->height - point_y(position->moves[i]), ms > 0 ? ms : 0);
    }
    if (record->names[BLACK][0] != '\0' || record->names[WHITE][0] != '\0') {
        write_name(record->names[BLACK], text);
        write_name(record->names[WHITE], text);
    }
    buffer_printf(text, "-1\r\n0,%s\r\n", hint_rule_title(position->rule));
    return true;
}
