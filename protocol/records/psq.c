#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "protocol/records/draft.h"
#include "protocol/records/formats.h"
#include "protocol/records/hints.h"

enum {
    LINE_SIZE = 2 * RECORD_NAME_SIZE, // the rest of a longer line is not looked at
    MOVE_NUMBERS = 3,                 // x, y and the time
    TOURNAMENT_STANDARD_SIDE = 15,
};

static const char SEPARATORS[] = ",; \t";

typedef struct {
    const char *next;
    int number;
    bool has_end; // or else the file stops in this line
    char text[LINE_SIZE];
} Lines;

// Takes the next line that is not blank, without the spaces around it.
static bool take_line(Lines *lines)
{
    while (*lines->next != '\0') {
        size_t length = strcspn(lines->next, "\n");
        Text line = text_trim((Text){lines->next, length});
        lines->has_end = lines->next[length] == '\n';
        lines->next += length + lines->has_end;
        lines->number++;
        snprintf(lines->text, sizeof lines->text, "%.*s", (int)line.length, line.bytes);
        if (lines->text[strspn(lines->text, SEPARATORS)] != '\0')
            return true;
    }
    return false;
}

// How many numbers the line consists of; 0 if it holds anything else.
static int read_numbers(const char *text, int numbers[MOVE_NUMBERS])
{
    int count = 0;
    for (; *text != '\0'; text += strspn(text, SEPARATORS)) {
        bool negative = *text == '-';
        text += negative;
        int number;
        if (!hint_take_number(&text, &number))
            return 0;
        if (count < MOVE_NUMBERS)
            numbers[count] = negative ? -number : number;
        count++;
    }
    return count;
}

// "Piskvorky", however its Czech is spelt.
static bool is_header(const char *line)
{
    return strncasecmp(line, "Pi", 2) == 0 && strcasestr(line, "vork") != NULL;
}

bool psq_recognise(const char *text)
{
    Lines lines = {.next = text};
    int numbers[MOVE_NUMBERS];
    return take_line(&lines) && (is_header(lines.text) || read_numbers(lines.text, numbers) > 1);
}

static bool read_header(Draft *draft, Lines *lines)
{
    Lines after = *lines;
    if (take_line(&after) && is_header(after.text)) {
        *lines = after;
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

// Leaves `lines` before the trailer.
static bool read_moves(Draft *draft, Lines *lines)
{
    int usual_count = 2;
    for (Lines after = *lines; take_line(&after); *lines = after) {
        int numbers[MOVE_NUMBERS];
        int count = read_numbers(after.text, numbers);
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
        if (!draft_add_move(draft, (Written){numbers[0] - 1, numbers[1] - 1, .line = after.number}))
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
static bool read_trailer(Draft *draft, Lines *lines)
{
    Record *record = &draft->record;
    Lines first = {0};
    int names = 0;
    while (take_line(lines)) {
        const char *text = lines->text;
        int numbers[MOVE_NUMBERS];
        int count = read_numbers(text, numbers);
        size_t digits = strspn(text, "0123456789");
        if (first.number == 0)
            first = *lines;
        if (digits == 1 && text[1] == ',' && count == 0 && strchr(text + 2, ',') == NULL)
            draft->has_rule |= hint_rule(text + 2, &draft->rule);
        else if (digits > 0 && (text[digits] == ',' || count > 1))
            return refuse_move_line(draft, &first);
        else if (count == 0 && names++ <= WHITE)
            record_set_name(record, (Color)(names - 1), unquoted(text));
    }
    if (names == 1)
        record->names[BLACK][0] = '\0'; // it could be either player's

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
    return read_header(&draft, &lines) && read_moves(&draft, &lines) &&
           read_trailer(&draft, &lines) && draft_finish(&draft);
}

// A name that could be taken for a move or a number goes in quotes.
static void write_name(const char *name, Buffer *text)
{
    bool plain = isalpha((unsigned char)name[0]);
    buffer_printf(text, plain ? "%s\r\n" : "\"%s\"\r\n", name);
}

bool psq_write(const Record *record, Buffer *text, Error *error)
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
    for (int i = 0; i < position->move_count; i++)
        buffer_printf(text, "%d,%d,0\r\n", point_x(position->moves[i]) + 1,
                      position->height - point_y(position->moves[i]));
    if (record->names[BLACK][0] != '\0' || record->names[WHITE][0] != '\0') {
        write_name(record->names[BLACK], text);
        write_name(record->names[WHITE], text);
    }
    buffer_printf(text, "-1\r\n0,%s\r\n", hint_rule_title(position->rule));
    return true;
}
