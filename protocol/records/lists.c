// Files that are little more than a list: openings, one a line, and Yixin-Board's saved game.

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "engine/common/numbers.h"
#include "protocol/records/draft.h"
#include "protocol/records/formats.h"
#include "protocol/records/hints.h"
#include "protocol/records/lines.h"

enum {
    MOST_OFFSETS = 2 * BOARD_MAX_POINTS,
    SHORTEST_OPENING = 3, // lines of two moves are a game, set out a turn a line
    WRAPPED_WIDTH = 60,   // lines so long are a game, broken to fit a page
};

// What the lines of a file of bare points have in common.
typedef struct {
    int count;
    int fewest_moves;
    int most_moves;
    bool has_spaces;
    bool repeats_a_point; // so it cannot be one game
    bool begin_alike;
    bool is_wrapped;
    Point first;
    bool seen[POINT_LIMIT];
} Survey;

static bool take_opening(Lines *lines)
{
    while (lines_take(lines))
        if (lines->text[0] != '#')
            return true;
    return false;
}

// False if the line holds anything but points.
static bool survey_line(Survey *survey, const char *text)
{
    int moves = 0;
    for (; *text != '\0'; moves++) {
        int column = tolower((unsigned char)*text++) - 'a';
        int row;
        if (column < 0 || column >= BOARD_MAX_SIDE || !hint_take_number(&text, &row) || row < 1 ||
            row > BOARD_MAX_SIDE)
            return false;
        Point point = point_at(column, row - 1);
        survey->repeats_a_point |= survey->seen[point];
        survey->seen[point] = true;
        survey->first = survey->count + moves == 0 ? point : survey->first;
        survey->begin_alike &= moves > 0 || point == survey->first;
        size_t gap = strspn(text, " \t,;_");
        text += gap;
        survey->has_spaces |= gap > 0 && *text != '\0';
    }
    survey->count++;
    survey->fewest_moves = int_min(survey->fewest_moves, moves);
    survey->most_moves = int_max(survey->most_moves, moves);
    return true;
}

static bool are_named_openings(const char *text, RecordNotes *notes)
{
    Survey survey = {.fewest_moves = POSITION_MAX_MOVES, .begin_alike = true, .is_wrapped = true};
    size_t previous_width = WRAPPED_WIDTH;
    for (Lines lines = {.next = text}; take_opening(&lines); previous_width = strlen(lines.text)) {
        survey.is_wrapped &= previous_width >= WRAPPED_WIDTH;
        if (!survey_line(&survey, lines.text))
            return false;
    }
    bool are_long = survey.most_moves >= SHORTEST_OPENING;
    if (survey.count < 2 || (survey.begin_alike && survey.most_moves < 2))
        return false;
    if (survey.begin_alike || (survey.repeats_a_point && are_long))
        return survey.fewest_moves > 1 || survey.count > 2;
    if (!are_long || survey.is_wrapped || survey.fewest_moves < 2)
        return false;
    if (survey.has_spaces)
        notes_add(notes,
                  "The lines are read as one game; the format openings reads each by itself.");
    else
        notes_add(notes,
                  "Each line is read as an opening; the format moves reads them as one game.");
    return !survey.has_spaces;
}

// How far from the centre the offsets go, or -1 if some line is not pairs of numbers.
static int reach_of_offsets(const char *text, int *longest)
{
    int reach = 0;
    for (Lines lines = {.next = text}; take_opening(&lines);) {
        int numbers[MOST_OFFSETS];
        int count = line_numbers(lines.text, numbers, MOST_OFFSETS);
        if (count == 0 || count % 2 != 0 || count > MOST_OFFSETS || lines.is_long)
            return -1;
        *longest = int_max(*longest, count / 2);
        for (int i = 0; i < count; i++)
            reach = int_max(reach, abs(numbers[i]));
    }
    return reach;
}

// With one pair on every line, they are PSQ's moves.
bool openings_recognise(const char *text, RecordNotes *notes)
{
    int longest = 0;
    return reach_of_offsets(text, &longest) >= 0 ? longest > 1 : are_named_openings(text, notes);
}

static bool read_offsets(Reading *reading, const Lines *lines, int side)
{
    Draft draft;
    draft_init(&draft, reading, true);
    draft.width = draft.height = side;
    int numbers[MOST_OFFSETS];
    int count = line_numbers(lines->text, numbers, MOST_OFFSETS);
    if (count % 2 != 0 || count > MOST_OFFSETS || lines->is_long)
        return draft_refuse(&draft, lines->number, "expected pairs of offsets, like 0,0, 1,-1");
    if (reading->size == 0)
        notes_add(&draft.record.notes, "Offsets name no board, so it is taken as %dx%d.", side,
                  side);
    for (int i = 0; i < count; i += 2) {
        Written move = {side / 2 + numbers[i], side / 2 + numbers[i + 1], .line = lines->number};
        if (!draft_add_move(&draft, move))
            return false;
    }
    return draft_finish(&draft);
}

bool openings_read(Reading *reading, const char *text)
{
    int longest = 0;
    bool is_large = reach_of_offsets(text, &longest) > BOARD_DEFAULT_SIDE / 2;
    int side = reading->size ? reading->size : is_large ? LARGE_BOARD_SIDE : BOARD_DEFAULT_SIDE;
    for (Lines lines = {.next = text}; take_opening(&lines);) {
        if (lines.is_long)
            return refuse(&reading->error, ERROR_TOO_LARGE, NULL,
                          "line %d is too long for an opening", lines.number);
        if (line_numbers(lines.text, NULL, 0) > 0
                ? !read_offsets(reading, &lines, side)
                : !moves_read_from(reading, lines.text, lines.number))
            return false;
    }
    return reading->game_count > 0 ||
           refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL, "there is no opening to read");
}

// The height, the width and the number of moves, a line each.
static bool take_sav_header(Lines *lines, int header[3])
{
    for (int i = 0; i < 3; i++)
        if (!lines_take(lines) || line_numbers(lines->text, &header[i], 1) != 1 || header[i] < 0)
            return false;
    return true;
}

bool sav_recognise(const char *text)
{
    int header[3];
    return take_sav_header(&(Lines){.next = text}, header) && header[0] >= BOARD_MIN_SIDE;
}

bool sav_read(Reading *reading, const char *text)
{
    Draft draft;
    draft_init(&draft, reading, true);
    Lines lines = {.next = text};
    int header[3];
    if (!take_sav_header(&lines, header))
        return draft_refuse(&draft, lines.number,
                            "a .sav file begins with its height, width and number of moves");
    Buffer size = {0};
    buffer_printf(&size, "%dx%d", header[1], header[0]);
    bool good = draft_set_size(&draft, size.bytes, 1);
    buffer_free(&size);

    while (good && draft.move_count < header[2]) {
        int place[2];
        int count = lines_take(&lines) ? line_numbers(lines.text, place, 2) : -1;
        if (count < 0 || (count == 1 && !lines.has_end))
            return draft_cut_off(&draft, lines.number) && draft_finish(&draft);
        if (count != 2)
            return draft_refuse(&draft, lines.number,
                                "move %d: expected a row and a column, not \"%.*s\"",
                                draft.move_count + 1, TEXT_QUOTE(text_of(lines.text)));
        good = draft_add_move(&draft, (Written){place[1], place[0], .line = lines.number});
    }
    if (good && lines_take(&lines))
        notes_add_loss(&draft.record.notes,
                       "The file counts %d moves; from line %d it is left out.", header[2],
                       lines.number);
    return good && draft_finish(&draft);
}
