#include "protocol/typed/wording.h"

#include <ctype.h>
#include <string.h>

#include "engine/gomoku/search/search.h"
#include "protocol/typed/sayings.h"

enum { MOST_DIGITS = 4 };

void wording_tidy(Text line, Buffer *out)
{
    for (Text word; (word = text_next_word(&line)).length > 0;) {
        while (word.length > 1 && strchr("\"'`([<*/\\-:!", word.bytes[0]))
            word = (Text){word.bytes + 1, word.length - 1};
        while (word.length > 1 && strchr("\"'`()]>*.,;:!?", word.bytes[word.length - 1]))
            word.length--;
        buffer_add_text(out, out->length ? " " : "");
        for (size_t i = 0; i < word.length; i++)
            buffer_add_char(out, (char)tolower((unsigned char)word.bytes[i]));
    }
}

bool wording_take_any(Text *line, const char *alternatives)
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

void wording_add(Buffer *out, Text words)
{
    buffer_add_text(out, out->length && words.length ? " " : "");
    buffer_add(out, words.bytes, words.length);
}

int wording_number(Text word)
{
    int number = 0;
    for (size_t i = 0; i < word.length; i++) {
        if (i == MOST_DIGITS || !isdigit((unsigned char)word.bytes[i]))
            return -1;
        number = 10 * number + word.bytes[i] - '0';
    }
    return word.length ? number : -1;
}

// "15 x 15" or "15 by 15"; or a number after a word such as "new" that is too large for a level.
static bool take_size(Text *line, Text before, Buffer *out)
{
    Text rest = *line;
    int width = wording_number(text_next_word(&rest));
    int height = width;
    if (wording_take_any(&rest, "x|by|*|×"))
        height = wording_number(text_next_word(&rest));
    else if (width <= LEVEL_MAX || !wording_take_any(&before, BEFORE_A_SIZE))
        return false;
    if (width < 0 || height < 0)
        return false;
    buffer_printf(out, "%s%dx%d", out->length ? " " : "", width, height);
    *line = text_trim(rest);
    return true;
}

void wording_simplify(Text line, Buffer *out)
{
    for (Text before = text_of(""); line.length > 0;) {
        if (take_size(&line, before, out))
            continue;
        const Saying *synonym = SYNONYMS;
        while (synonym->said && !wording_take_any(&line, synonym->said))
            synonym++;
        Text words = synonym->said ? text_of(synonym->meant) : text_next_word(&line);
        wording_add(out, words);
        before = words.length ? words : before;
    }
}
