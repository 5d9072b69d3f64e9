#include "protocol/typed/advice.h"

#include <ctype.h>

#include "engine/gomoku/search/search.h"
#include "protocol/gomoku/points.h"
#include "protocol/typed/sayings.h"
#include "protocol/typed/wording.h"

enum { LARGEST_USUAL_SIDE = 20 };

static const char HOW_TO_MOVE[] = "a move is its column's letter and its row's number";

// What a line has besides the words that go with a point.
typedef struct {
    int numbers[2];
    int count;
    size_t digits; // of the last number
    bool row_first;
    char letter;
} Coordinates;

// Takes a run of letters or of digits, and the signs before it.
static Text take_run(Text *line)
{
    const char *at = line->bytes;
    const char *end = at + line->length;
    while (at < end && (ispunct((unsigned char)*at) || *at == ' '))
        at++;
    const char *start = at;
    while (at < end && !ispunct((unsigned char)*at) && *at != ' ' &&
           !isdigit((unsigned char)*at) == !isdigit((unsigned char)*start))
        at++;
    *line = (Text){at, (size_t)(end - at)};
    return (Text){start, (size_t)(at - start)};
}

static bool is_any(Text word, const char *alternatives)
{
    return wording_take_any(&word, alternatives);
}

static bool read_coordinates(Text line, Coordinates *found)
{
    for (Text run; (run = take_run(&line)).length > 0;) {
        if (wording_number(run) >= 0 && found->count < 2) {
            found->numbers[found->count++] = wording_number(run);
            found->digits = run.length;
        } else if (run.length == 1 && islower((unsigned char)run.bytes[0])) {
            found->letter = run.bytes[0];
        } else if (!is_any(run, BEFORE_A_POINT) && !is_any(run, AROUND_A_POINT)) {
            return false;
        }
        found->row_first |= found->count == 0 && is_any(run, "row|r|y");
    }
    return found->count > 0 || found->letter;
}

// "55" and "1012" are two numbers run together.
static void split_number(Coordinates *found)
{
    int number = found->numbers[0];
    if (found->count != 1 || (found->digits <= 2 && number <= LARGEST_USUAL_SIDE))
        return;
    bool long_row = found->digits == 4 || (found->digits == 3 && number / 10 > LARGEST_USUAL_SIDE);
    int unit = long_row ? 100 : 10;
    *found = (Coordinates){{number / unit, number % unit}, .count = 2};
}

static bool is_on_a_board(int number)
{
    return number >= 1 && number <= BOARD_MAX_SIDE;
}

static void explain_coordinates(const Coordinates *found, Buffer *advice)
{
    int column = found->numbers[found->row_first && found->count == 2];
    int row = found->numbers[!found->row_first && found->count == 2];
    buffer_add_text(advice, HOW_TO_MOVE);
    if (found->count == 0)
        buffer_printf(advice, ", such as \"%c8\"; \"help\" lists the commands",
                      found->letter < 'a' + BOARD_DEFAULT_SIDE ? found->letter : 'h');
    else if (!is_on_a_board(column) || !is_on_a_board(row))
        buffer_add_text(advice, ": \"a1\" is the bottom left corner, and \"h8\" the usual centre");
    else if (found->count == 1)
        buffer_printf(advice, ", such as \"h%d\"", row);
    else
        buffer_printf(advice, ": \"%c%d\" is column %d from the left, row %d from the bottom",
                      'a' + column - 1, row, column, row);

    if (found->count == 1 && row >= LEVEL_MIN && row <= LEVEL_MAX)
        buffer_printf(advice, "; \"new level %d\" starts a game at that level", row);
    else if (column == row && row >= BOARD_MIN_SIDE && row <= BOARD_MAX_SIDE &&
             (found->count == 1 || found->letter == 'x'))
        buffer_printf(advice, "; \"new %dx%d\" starts a game on such a board", row, row);
}

bool advise_on_point(Text line, Buffer *advice)
{
    if (line.length > WORDING_LONGEST_LINE)
        return false;
    Buffer tidy = {0};
    wording_tidy(line, &tidy);
    Text words = text_of(buffer_text(&tidy));
    Coordinates found = {0};
    bool is_point = !text_is(words, "y") && !text_is(words, "n") && read_coordinates(words, &found);
    buffer_free(&tidy);
    if (is_point) {
        split_number(&found);
        explain_coordinates(&found, advice);
    }
    return is_point;
}

static bool mentions(Text line, const char *alternatives)
{
    while (line.length > 0 && !is_any(line, alternatives))
        text_next_word(&line);
    return line.length > 0;
}

static bool advise_on_named_point(Text line, Buffer *advice)
{
    Text point = {0};
    int count = 0;
    for (Text word; (word = text_next_word(&line)).length > 0;)
        if (word.length <= 3 && points_look_alike(word) && count++ == 0)
            point = word;
    if (count > 0)
        buffer_printf(advice, "to play a point, type it alone: \"%.*s\"", TEXT_QUOTE(point));
    return count > 0;
}

// "new", with whichever of the line's words it takes.
static void advise_on_new_game(Text line, bool (*is_a_command)(Text line), Buffer *advice)
{
    Buffer command = {0};
    buffer_add_text(&command, "new");
    for (Text word, before = {0}; (word = text_next_word(&line)).length > 0; before = word) {
        size_t length = command.length;
        bool is_number = wording_number(word) >= 0;
        if (is_number && !is_any(before, "level|size"))
            continue;
        if (is_number)
            wording_add(&command, before);
        wording_add(&command, word);
        if (!is_a_command((Text){command.bytes, command.length}))
            command.bytes[command.length = length] = '\0';
    }
    buffer_printf(advice, "\"%s\" starts a game, and \"help new\" lists its settings",
                  command.bytes);
    buffer_free(&command);
}

static bool advise_from(const Saying *table, Text line, Buffer *advice)
{
    while (table->said && !mentions(line, table->said))
        table++;
    if (table->said)
        buffer_add_text(advice, table->meant);
    return table->said != NULL;
}

bool advise_on_keyword(Text line, bool (*is_a_command)(Text line), Buffer *advice)
{
    if (line.length > WORDING_LONGEST_LINE)
        return false;
    Buffer tidy = {0};
    Buffer simple = {0};
    wording_tidy(line, &tidy);
    Text words = text_of(buffer_text(&tidy));
    wording_simplify(words, &simple);
    if (!advise_from(TELLING_WORDS, words, advice) && !advise_on_named_point(words, advice)) {
        if (mentions(words, WORDS_FOR_A_NEW_GAME))
            advise_on_new_game(text_of(buffer_text(&simple)), is_a_command, advice);
        else
            advise_from(VAGUE_WORDS, words, advice);
    }
    buffer_free(&tidy);
    buffer_free(&simple);
    return advice->length > 0;
}
