// The record of the Chinese computer games contest:
// {[C5][first team][second team][result][date place][event];B(H,8);W(I,9)MARK[1]}

#include <ctype.h>
#include <string.h>

#include "protocol/records/draft.h"
#include "protocol/records/formats.h"
#include "protocol/records/hints.h"
#include "protocol/text/memory.h"

enum { FIELD_BLACK, FIELD_WHITE, FIELD_RESULT, FIELD_DATE, FIELD_EVENT };

static const char SPACES[] = " \t\n";

typedef struct {
    const char *next;
    int line;
    Draft draft;
} Scanner;

bool c5_recognise(Text bytes)
{
    static const char *const OPENERS[] = {"{[C5]", "{{C5}", "{C5;", "{C5["};
    bytes = text_trim(bytes);
    for (size_t i = 0; i < COUNT_OF(OPENERS); i++)
        if (bytes.length >= strlen(OPENERS[i]) &&
            strncasecmp(bytes.bytes, OPENERS[i], strlen(OPENERS[i])) == 0)
            return true;
    return false;
}

static void advance(Scanner *scanner, size_t length)
{
    for (; length > 0; length--)
        scanner->line += *scanner->next++ == '\n';
}

static bool take(Scanner *scanner, const char *word)
{
    advance(scanner, strspn(scanner->next, SPACES));
    bool found = strncasecmp(scanner->next, word, strlen(word)) == 0;
    advance(scanner, found ? strlen(word) : 0);
    return found;
}

// What follows a "[".
static Text take_field(Scanner *scanner)
{
    Text field = {scanner->next, strcspn(scanner->next, "]")};
    advance(scanner, field.length);
    take(scanner, "]");
    return text_trim(field);
}

// "2020.01.01 10:00 somewhere"
static bool use_date_and_place(Draft *draft, Text field)
{
    size_t length = 0;
    while (length < field.length && strchr("0123456789.-/: ", field.bytes[length]) != NULL)
        length++;
    Text date = text_trim((Text){field.bytes, length});
    Text place = {field.bytes + length, field.length - length};
    return (date.length == 0 || draft_add_value(draft, TREE_ROOT, "DT", date)) &&
           (place.length == 0 || draft_add_value(draft, TREE_ROOT, "PC", place));
}

static bool read_fields(Scanner *scanner)
{
    Draft *draft = &scanner->draft;
    bool good = true;
    for (int index = 0; good && take(scanner, "["); index++) {
        Text field = take_field(scanner);
        if (index <= FIELD_WHITE)
            record_set_name(&draft->record, (Color)index, field);
        else if (index == FIELD_RESULT)
            draft->record.result = hint_outcome(field.bytes);
        else if (index == FIELD_DATE)
            good = use_date_and_place(draft, field);
        else if (field.length > 0)
            good = draft_add_value(draft, TREE_ROOT, index == FIELD_EVENT ? "EV" : "GC", field);
    }
    return good;
}

static bool take_point(Scanner *scanner, Written *move)
{
    if (!take(scanner, "(") || !take(scanner, "") || !isalpha((unsigned char)*scanner->next))
        return false;
    move->x = tolower((unsigned char)*scanner->next++) - 'a';
    bool has_row =
        take(scanner, ",") && take(scanner, "") && hint_take_number(&scanner->next, &move->y);
    move->y--;
    return has_row && take(scanner, ")");
}

static bool read_moves(Scanner *scanner)
{
    Draft *draft = &scanner->draft;
    bool good = true;
    while (good && !take(scanner, "}")) {
        const char *start = scanner->next;
        Written move = {.line = scanner->line};
        if (take(scanner, ";"))
            continue;
        if (take(scanner, "MARK["))
            good = draft_add_value(draft, draft->move_count, "MARK", take_field(scanner));
        else if ((take(scanner, "B") || take(scanner, "W")) && take_point(scanner, &move))
            good =
                draft_add_turn(draft, toupper((unsigned char)*start) == 'B' ? BLACK : WHITE, move);
        else if (*scanner->next == '\0')
            return draft_cut_off(draft, scanner->line);
        else
            return draft_refuse(
                draft, move.line, "move %d: expected B(H,8) or the like, not \"%.*s\"",
                draft->move_count + 1, TEXT_QUOTE(((Text){start, strcspn(start, ";}\n")})));
    }
    return good;
}

bool c5_read(Reading *reading, const char *text)
{
    Scanner scanner = {.next = text, .line = 1};
    Draft *draft = &scanner.draft;
    do {
        draft_init(draft, reading, false);
        draft->rule = RULE_RENJU; // the contest's, which the file does not name
        if (!take(&scanner, "{") ||
            !(take(&scanner, "[C5]") || take(&scanner, "{C5}") || take(&scanner, "C5")))
            return draft_refuse(draft, scanner.line, "a C5 game begins with \"{[C5]\"");
        if (!read_fields(&scanner) || !read_moves(&scanner) || !draft_finish(draft))
            return false;
    } while (scanner.next[strspn(scanner.next, SPACES)] != '\0');
    return true;
}
