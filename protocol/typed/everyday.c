#include "protocol/typed/everyday.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/typed/sayings.h"

enum {
    LONGEST_LINE = 120, // past this it is not a newcomer's few words
    MAX_REWORDINGS = 3, // of one line's beginning, as in "show" + "last move"
};

// Lower case, with one space between words, and none of the signs that go around them.
static void tidy(Text line, Buffer *out)
{
    for (Text word; (word = text_next_word(&line)).length > 0;) {
        while (word.length > 1 && strchr("\"'`([<*/\\-:!", word.bytes[0]))
            word = (Text){word.bytes + 1, word.length - 1};
        while (word.length > 1 && strchr("\"'`)]>*.,;:!?", word.bytes[word.length - 1]))
            word.length--;
        buffer_add_text(out, out->length ? " " : "");
        for (size_t i = 0; i < word.length; i++)
            buffer_add_char(out, (char)tolower((unsigned char)word.bytes[i]));
    }
}

// Takes the longest of the alternatives, which have '|' between them, off the start of `line`.
static bool take_any(Text *line, const char *alternatives)
{
    Text rest = text_trim(*line);
    size_t longest = 0;
    for (const char *at = alternatives; *at; at += *at == '|') {
        size_t length = strcspn(at, "|");
        if (length > longest && length <= rest.length && memcmp(at, rest.bytes, length) == 0 &&
            (length == rest.length || rest.bytes[length] == ' '))
            longest = length;
        at += length;
    }
    if (longest)
        *line = text_trim((Text){rest.bytes + longest, rest.length - longest});
    return longest > 0;
}

static void add_words(Buffer *out, Text words)
{
    buffer_add_text(out, out->length && words.length ? " " : "");
    buffer_add(out, words.bytes, words.length);
}

static void replace_synonyms(Text line, Buffer *out)
{
    while (line.length > 0) {
        const Saying *synonym = SYNONYMS;
        while (synonym->said && !take_any(&line, synonym->said))
            synonym++;
        add_words(out, synonym->said ? text_of(synonym->meant) : text_next_word(&line));
    }
}

// "5e", "e-5" or "e, 5", as "e5".
static bool respell_point(Text words, Buffer *command)
{
    char column = 0;
    const char *row = NULL;
    for (const char *at = words.bytes; at < words.bytes + words.length; at++) {
        if (islower((unsigned char)*at) && !column)
            column = *at;
        else if (isdigit((unsigned char)*at) && (!row || row == at - 1))
            row = row ? row : at;
        else if (!strchr(" ,-:/.", *at))
            return false;
    }
    if (column && row)
        buffer_printf(command, "%c%ld", column, strtol(row, NULL, 10));
    return column && row;
}

static bool reword(Text line, int depth, bool (*is_a_command)(Text line), Buffer *command)
{
    Text point = line;
    take_any(&point, BEFORE_A_POINT);
    if (respell_point(line, command) || respell_point(point, command))
        return true;
    if (line.length && is_a_command(line)) {
        buffer_add(command, line.bytes, line.length);
        return true;
    }
    bool found = false;
    for (const Saying *saying = BEGINNINGS; saying->said && depth > 0 && !found; saying++) {
        Text rest = line;
        if (!take_any(&rest, saying->said))
            continue;
        Buffer next = {0};
        add_words(&next, text_of(saying->meant));
        add_words(&next, rest);
        found = reword(text_of(buffer_text(&next)), depth - 1, is_a_command, command);
        buffer_free(&next);
    }
    return found;
}

// "8 queens" is "queens 8", and "new help" is "help new".
static void move_last_word_first(Text line, Buffer *out)
{
    const char *space = memrchr(line.bytes, ' ', line.length);
    Text last = space ? text_of(space + 1) : text_of("");
    if (text_is(last, "help") || text_is(last, "queens")) {
        add_words(out, last);
        add_words(out, (Text){line.bytes, (size_t)(space - line.bytes)});
    }
}

bool everyday_reword(Text line, bool (*is_a_command)(Text line), Buffer *command)
{
    if (line.length > LONGEST_LINE)
        return false;
    enum { TIDIED, PLAIN, TURNED, FORM_COUNT };
    Buffer forms[FORM_COUNT] = {{0}};
    tidy(line, &forms[TIDIED]);
    replace_synonyms(text_of(buffer_text(&forms[TIDIED])), &forms[PLAIN]);
    move_last_word_first(text_of(buffer_text(&forms[PLAIN])), &forms[TURNED]);
    bool found = false;
    for (size_t i = 0; i < FORM_COUNT; i++) {
        found =
            found || reword(text_of(buffer_text(&forms[i])), MAX_REWORDINGS, is_a_command, command);
        buffer_free(&forms[i]);
    }
    return found;
}

// Two numbers could be either way round, and from 0 or from 1.
static bool advise_on_numbers(Text words, Error *error)
{
    take_any(&words, BEFORE_A_POINT);
    char *end;
    long column = strtol(words.bytes, &end, 10);
    long row = strtol(end + strspn(end, " ,-:/x"), &end, 10);
    if (*end || column < 1 || column > 'z' - 'a' + 1 || row < 1 || row > 'z' - 'a' + 1)
        return false;
    refuse(error, ERROR_BAD_ARGUMENT, NULL,
           "give the column as a letter: \"%c%ld\" is column %ld from the left, row %ld from the "
           "bottom",
           (char)('a' + column - 1), row, column, row);
    return true;
}

bool everyday_advise(Text line, Error *error)
{
    if (line.length > LONGEST_LINE)
        return false;
    Buffer tidied = {0};
    tidy(line, &tidied);
    Text words = text_of(buffer_text(&tidied));
    bool advised = advise_on_numbers(words, error);
    for (const Saying *saying = ADVICE; saying->said && !advised; saying++)
        if ((advised = take_any(&words, saying->said)))
            refuse(error, ERROR_UNKNOWN_OP, NULL, "%s", saying->meant);
    buffer_free(&tidied);
    return advised;
}
