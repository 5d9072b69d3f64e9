#include <ctype.h>
#include <string.h>

#include "engine/common/numbers.h"
#include "protocol/records/draft.h"
#include "protocol/records/formats.h"
#include "protocol/records/hints.h"

enum {
    PROPERTY_SIZE = 4,    // longer names are not ours
    OLD_PASS = 't' - 'a', // "tt", on a board too small to have that point
};

static const char SPACES[] = " \t\n\v\f";

typedef struct {
    const char *next;
    int line;
    char property[PROPERTY_SIZE];
    Buffer value; // without its escapes
    bool on_main_line;
    Draft draft;
} Scanner;

const char *sgf_find_tree(const char *text)
{
    for (const char *open = text; (open = strchr(open, '(')) != NULL; open++) {
        const char *node = open + 1 + strspn(open + 1, SPACES);
        size_t name = strspn(node, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        if (*node == ';' || (name > 0 && node[name] == '['))
            return open;
    }
    return NULL;
}

static char take(Scanner *scanner)
{
    scanner->line += *scanner->next == '\n';
    return *scanner->next++;
}

// Old files spell properties out, as in "AddBlack": only the capitals count.
static void take_property(Scanner *scanner)
{
    const char *start = scanner->next;
    bool has_capitals = false;
    while (isalpha((unsigned char)*scanner->next))
        has_capitals |= isupper((unsigned char)take(scanner)) != 0;
    size_t length = 0;
    for (const char *c = start; c < scanner->next && length + 1 < PROPERTY_SIZE; c++)
        if (!has_capitals || isupper((unsigned char)*c))
            scanner->property[length++] = (char)toupper((unsigned char)*c);
    scanner->property[length] = '\0';
}

// False if the file ends first.
static bool take_value(Scanner *scanner)
{
    buffer_drop(&scanner->value, scanner->value.length);
    take(scanner);
    while (*scanner->next != '\0') {
        char c = take(scanner);
        if (c == ']')
            return true;
        bool escaped = c == '\\' && *scanner->next != '\0';
        if (escaped)
            c = take(scanner);
        if (!escaped || c != '\n')
            buffer_add_char(&scanner->value, isspace((unsigned char)c) ? ' ' : c);
    }
    return false;
}

static bool read_point(Text text, Written *point)
{
    if (text.length != 2 || !isalpha((unsigned char)text.bytes[0]) ||
        !isalpha((unsigned char)text.bytes[1]))
        return false;
    point->x = tolower((unsigned char)text.bytes[0]) - 'a';
    point->y = tolower((unsigned char)text.bytes[1]) - 'a';
    return true;
}

static Text value_of(const Scanner *scanner)
{
    return text_trim(text_of(buffer_text(&scanner->value)));
}

// Two moves in a row by one colour have a pass between them.
static bool add_move(Scanner *scanner, Color color)
{
    Draft *draft = &scanner->draft;
    Text value = value_of(scanner);
    Written move = {.line = scanner->line, .is_pass = value.length == 0 || text_is(value, "pass")};
    if (!move.is_pass && !read_point(value, &move))
        return draft_refuse(draft, move.line,
                            "move %d: \"%.*s\" is not a point: SGF has two letters, like hh",
                            draft->move_count + 1, TEXT_QUOTE(value));
    if (draft->move_count == 0)
        draft->first = color;
    bool in_turn = (color == draft->first) == (draft->move_count % 2 == 0);
    return (in_turn || draft_add_move(draft, (Written){.line = move.line, .is_pass = true})) &&
           draft_add_move(draft, move);
}

// A value is a point, or two corners of a block as in "aa:cc".
static bool add_stones(Scanner *scanner, Color color)
{
    Draft *draft = &scanner->draft;
    Text value = value_of(scanner);
    if (value.length == 0)
        return true;
    if (draft->move_count > 0) {
        record_add_note(&draft->record, "Line %d edits the board in mid-game; reading stops there.",
                        scanner->line);
        scanner->on_main_line = false;
        return true;
    }
    bool is_block = value.length == strlen("aa:cc") && value.bytes[2] == ':';
    Written from;
    Written to;
    if (!read_point(is_block ? (Text){value.bytes, 2} : value, &from) ||
        !read_point(is_block ? (Text){value.bytes + 3, 2} : value, &to))
        return draft_refuse(draft, scanner->line, "the set-up stone \"%.*s\" is not a point",
                            TEXT_QUOTE(value));
    for (int x = int_min(from.x, to.x); x <= int_max(from.x, to.x); x++)
        for (int y = int_min(from.y, to.y); y <= int_max(from.y, to.y); y++)
            if (!draft_add_stone(draft, (Written){x, y, scanner->line, .color = color}))
                return false;
    return true;
}

static void note_other_game(Draft *draft, Text number)
{
    static const char *const GOMOKU_NUMBERS[] = {"4", "1", "5", "", NULL};
    if (text_find(number, GOMOKU_NUMBERS) < 0)
        record_add_note(&draft->record, "Its GM says that this record is of another game.");
}

static bool use_value(Scanner *scanner)
{
    Draft *draft = &scanner->draft;
    Text property = text_of(scanner->property);
    const char *value = buffer_text(&scanner->value);
    static const char *const MOVES[] = {"B", "W", NULL};
    static const char *const STONES[] = {"AB", "AW", "AE", NULL};
    static const char *const PLAYERS[] = {"PB", "PW", NULL};

    if (text_find(property, MOVES) >= 0)
        return add_move(scanner, (Color)text_find(property, MOVES));
    if (text_find(property, STONES) >= 0)
        return add_stones(scanner, (Color)text_find(property, STONES));
    if (text_is(property, "SZ"))
        return value_of(scanner).length == 0 || draft_set_size(draft, value, scanner->line);
    if (text_find(property, PLAYERS) >= 0)
        record_set_name(&draft->record, (Color)text_find(property, PLAYERS), text_of(value));
    else if (text_is(property, "PL") && draft->move_count == 0)
        draft->first = strpbrk(value, "Ww2") != NULL ? WHITE : BLACK;
    else if (text_is(property, "RU"))
        draft->has_rule |= hint_rule(value, &draft->rule);
    else if (text_is(property, "RE"))
        draft->record.result = hint_outcome(value);
    else if (text_is(property, "GM"))
        note_other_game(draft, value_of(scanner));
    return true;
}

static void find_old_passes(Draft *draft)
{
    int size = draft->reading->size;
    if (int_min(size ? size : draft->width, size ? size : draft->height) > OLD_PASS)
        return;
    for (int i = 0; i < draft->move_count; i++)
        draft->moves[i].is_pass |= draft->moves[i].x == OLD_PASS && draft->moves[i].y == OLD_PASS;
}

// The main line takes the first branch at every fork, so it is all that comes before the first ')'.
// Nodes need no notice: some programs put every move in one.
static bool read_tree(Scanner *scanner)
{
    Draft *draft = &scanner->draft;
    scanner->on_main_line = true;
    size_t depth = 0;
    do {
        char c = *scanner->next;
        if (c == '\0' || (c == '[' && !take_value(scanner)))
            return draft_cut_off(draft, scanner->line);
        if (c == '[') {
            if (scanner->on_main_line && !use_value(scanner))
                return false;
        } else if (isalpha((unsigned char)c)) {
            take_property(scanner);
        } else if (c == ']') {
            return draft_refuse(draft, scanner->line,
                                "a \"]\" closes nothing; within a text it is written \"\\]\"");
        } else {
            take(scanner);
            depth += c == '(';
            depth -= c == ')';
            scanner->on_main_line &= c != ')';
            if (strchr("();", c) != NULL)
                scanner->property[0] = '\0';
        }
    } while (depth > 0);
    return true;
}

bool sgf_read(Reading *reading, const char *text)
{
    Scanner scanner = {.next = text, .line = 1};
    bool good = sgf_find_tree(text) != NULL ||
                refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL,
                       "line 1: this is not SGF, where a game begins with \"(;\"");
    for (const char *tree; good && (tree = sgf_find_tree(scanner.next)) != NULL;) {
        while (scanner.next < tree)
            take(&scanner);
        draft_init(&scanner.draft, reading, true);
        good = read_tree(&scanner);
        find_old_passes(&scanner.draft);
        good = good && draft_finish(&scanner.draft);
    }
    buffer_free(&scanner.value);
    return good;
}
