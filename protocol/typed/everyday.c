#include "protocol/typed/everyday.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/typed/sayings.h"
#include "protocol/typed/wording.h"

enum { MAX_REWORDINGS = 3 }; // of one line's beginning, as in "show" + "last move"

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
        else if (!strchr(" ,-:/.;_()", *at))
            return false;
    }
    if (column && row)
        buffer_printf(command, "%c%ld", column, strtol(row, NULL, 10));
    return column && row;
}

static bool reword(Text line, int depth, bool (*is_a_command)(Text line), Buffer *command)
{
    Text point = line;
    wording_take_any(&point, BEFORE_A_POINT);
    if (respell_point(line, command) || respell_point(point, command))
        return true;
    if (line.length && is_a_command(line)) {
        buffer_add(command, line.bytes, line.length);
        return true;
    }
    bool found = false;
    for (const Saying *saying = BEGINNINGS; saying->said && depth > 0 && !found; saying++) {
        Text rest = line;
        if (!wording_take_any(&rest, saying->said))
            continue;
        Buffer next = {0};
        wording_add(&next, text_of(saying->meant));
        wording_add(&next, rest);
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
        wording_add(out, last);
        wording_add(out, (Text){line.bytes, (size_t)(space - line.bytes)});
    }
}

bool everyday_reword(Text line, bool (*is_a_command)(Text line), Buffer *command)
{
    if (line.length > WORDING_LONGEST_LINE)
        return false;
    enum { TIDIED, PLAIN, TURNED, FORM_COUNT };
    Buffer forms[FORM_COUNT] = {{0}};
    wording_tidy(line, &forms[TIDIED]);
    wording_simplify(text_of(buffer_text(&forms[TIDIED])), &forms[PLAIN]);
    move_last_word_first(text_of(buffer_text(&forms[PLAIN])), &forms[TURNED]);
    bool found = false;
    for (size_t i = 0; i < FORM_COUNT; i++) {
        found =
            found || reword(text_of(buffer_text(&forms[i])), MAX_REWORDINGS, is_a_command, command);
        buffer_free(&forms[i]);
    }
    return found;
}
