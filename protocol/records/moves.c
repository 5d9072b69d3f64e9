#include <ctype.h>
#include <string.h>

#include "engine/gomoku/rules/notation.h"
#include "protocol/records/draft.h"
#include "protocol/records/formats.h"
#include "protocol/records/hints.h"
#include "protocol/text/memory.h"

enum { STEPS_BETWEEN_POLLS = 4096 };

static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

// Beside ASCII punctuation: the no-break and wide spaces, the Chinese commas, quotes, and arrows.
static const char *const SEPARATORS[] = {
    " ",  "\t", "\n", ",", ";", "_", "/", ".",      "-",      ":",      "(",  ")",
    "[",  "]",  "\"", "'", ">", "|", "`", "\u00a0", "\u3000", "\u200b", "，", "、",
    "；", "“",  "”",  "‘", "’", "→", "–", "—",      "…",      NULL};

static const char *const RESULTS[] = {"1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "*", NULL};

// On PlayOK these take a player's turn without placing a stone.
static const char *const TURN_TAKERS[] = {"white", "black", "--", NULL};

static const char *const REMARKS[] = {"swap", "resigns", "resigned", "resign", NULL};

typedef struct {
    const char *next;
    int line;
    int last_number; // of a move
    int empty_turns;
    bool ended; // by a result
    bool begun; // by a tag or a move
    Buffer summary;
    Draft draft;
} Scanner;

static void advance(Scanner *scanner, size_t length)
{
    for (; length > 0; length--)
        scanner->line += *scanner->next++ == '\n';
}

static bool take_word(Scanner *scanner, const char *word)
{
    bool found = strncasecmp(scanner->next, word, strlen(word)) == 0;
    if (found)
        advance(scanner, strlen(word));
    return found;
}

static bool take_one_of(Scanner *scanner, const char *const *words)
{
    while (*words != NULL && !take_word(scanner, *words))
        words++;
    return *words != NULL;
}

static bool read_point(const char **text, Written *point)
{
    const char *row = *text + 1;
    if (!isalpha((unsigned char)**text) || !hint_take_number(&row, &point->y))
        return false;
    point->x = tolower((unsigned char)**text) - 'a';
    point->y--;
    *text = row;
    return true;
}

// "12." or "12)"; a bare number only if it counts on, so that a broken move is not skipped.
static bool take_move_number(Scanner *scanner)
{
    const char *after = scanner->next;
    int number;
    if (!hint_take_number(&after, &number) ||
        !((*after != '\0' && strchr(".):", *after) != NULL) || number == scanner->last_number + 1))
        return false;
    scanner->last_number = number;
    scanner->next = after;
    return true;
}

// As in [Size "20"].
static bool is_tag(const char *text)
{
    size_t name = *text == '[' ? strspn(text + 1, LETTERS) : 0;
    return name > 0 && strncmp(text + 1 + name, " \"", 2) == 0;
}

bool moves_begin_with_tag(const char *text)
{
    return is_tag(text_trim(text_of(text)).bytes);
}

static bool add_stones(Scanner *scanner, const char *list, Color color)
{
    Written stone = {.line = scanner->line, .color = color};
    for (; *list != '\0'; list += strspn(list, " ,")) {
        if (!read_point(&list, &stone))
            return draft_refuse(&scanner->draft, stone.line,
                                "the set-up stone \"%.*s\" is not a point",
                                TEXT_QUOTE(text_of(list)));
        if (!draft_add_stone(&scanner->draft, stone))
            return false;
    }
    return true;
}

// Tags that SGF has no property for are gathered into the game's summary.
static bool keep_tag(Scanner *scanner, Text name, const char *value)
{
    static const char *const TAGS[] = {"Event", "Site", "Date", "Round", NULL};
    static const char *const PROPERTIES[] = {"EV", "PC", "DT", "RO"};
    int known = text_find(name, TAGS);
    if (strspn(value, "?-") == strlen(value))
        return true;
    if (known >= 0)
        return draft_add_value(&scanner->draft, TREE_ROOT, PROPERTIES[known], text_of(value));
    buffer_printf(&scanner->summary, "%s%.*s: %s", scanner->summary.length > 0 ? "\n" : "",
                  (int)name.length, name.bytes, value);
    return true;
}

static bool use_tag(Scanner *scanner, Text name, const char *value)
{
    Draft *draft = &scanner->draft;
    if (text_is(name, "Size"))
        return draft_set_size(draft, value, scanner->line);
    if (text_is(name, "GameType") && strchr(value, ',') != NULL) // PlayOK's "61,15"
        return draft_set_size(draft, strchr(value, ',') + 1, scanner->line);
    if (text_is(name, "AddBlack") || text_is(name, "AddWhite"))
        return add_stones(scanner, value, text_is(name, "AddBlack") ? BLACK : WHITE);
    if (text_is(name, "Black") || text_is(name, "White"))
        record_set_name(&draft->record, text_is(name, "Black") ? BLACK : WHITE, text_of(value));
    else if (text_is(name, "First"))
        draft->first = text_is(text_of(value), "white") ? WHITE : BLACK;
    else if (text_is(name, "Rule"))
        draft->has_rule |= hint_rule(value, &draft->rule);
    else if (text_is(name, "Result"))
        draft->record.result = hint_outcome(value);
    else
        return keep_tag(scanner, name, value);
    return true;
}

static bool take_tag(Scanner *scanner)
{
    Text name = {scanner->next + 1, strspn(scanner->next + 1, LETTERS)};
    const char *c = name.bytes + name.length + strlen(" \"");
    Buffer value = {0};
    for (; *c != '\0' && *c != '\n' && *c != '"'; c++) {
        c += *c == '\\' && (c[1] == '"' || c[1] == '\\');
        buffer_add_char(&value, *c);
    }
    bool good = *c == '"' ? use_tag(scanner, name, buffer_text(&value))
                          : draft_refuse(&scanner->draft, scanner->line, "the tag %.*s is cut off",
                                         TEXT_QUOTE(name));
    buffer_free(&value);
    scanner->next = c + strcspn(c, "]\n");
    return good;
}

static void begin_game(Scanner *scanner, Reading *reading)
{
    draft_init(&scanner->draft, reading, false);
    scanner->draft.first = BLACK;
    scanner->last_number = scanner->empty_turns = 0;
    scanner->ended = scanner->begun = false;
}

// PlayOK's names and result go by seat, and each empty turn has the seats change colours.
static bool finish_game(Scanner *scanner)
{
    GameRecord *record = &scanner->draft.record;
    if (scanner->empty_turns % 2 != 0) {
        char first_seat[RECORD_NAME_SIZE];
        memcpy(first_seat, record->names[BLACK], RECORD_NAME_SIZE);
        memcpy(record->names[BLACK], record->names[WHITE], RECORD_NAME_SIZE);
        memcpy(record->names[WHITE], first_seat, RECORD_NAME_SIZE);
        if (record->result == OUTCOME_BLACK || record->result == OUTCOME_WHITE)
            record->result = (Outcome)color_other((Color)record->result);
    }
    if (scanner->summary.length > 0)
        tree_set(scanner->draft.tree, TREE_ROOT, "GC", buffer_text(&scanner->summary));
    buffer_free(&scanner->summary);
    bool good = draft_finish(&scanner->draft);
    begin_game(scanner, scanner->draft.reading);
    return good;
}

static bool take_move(Scanner *scanner)
{
    Written move = {.line = scanner->line, .is_pass = take_word(scanner, "pass")};
    Draft *draft = &scanner->draft;
    if (move.is_pass || read_point(&scanner->next, &move)) {
        if (scanner->ended && !finish_game(scanner))
            return false;
        scanner->begun = true;
        return draft_add_move(draft, move);
    }
    Text rest = text_of(scanner->next);
    if (rest.length == 1 && isalpha((unsigned char)rest.bytes[0]) && draft->move_count > 0) {
        advance(scanner, 1);
        return draft_cut_off(draft, move.line);
    }
    Text word = text_next_word(&rest);
    return draft_refuse(draft, move.line, "move %d: \"%.*s\" is not a point like h8%s",
                        draft->move_count + 1, TEXT_QUOTE(word),
                        scanner->begun ? "" : ", and this is no other format that is read");
}

// It remarks on the move before it.
static bool take_comment(Scanner *scanner, const char *end)
{
    Text comment = {scanner->next, strcspn(scanner->next, end)};
    advance(scanner, comment.length);
    take_word(scanner, end);
    return draft_add_value(&scanner->draft, scanner->draft.move_count, "C", text_trim(comment));
}

static bool take_next(Scanner *scanner)
{
    const char *start = scanner->next;
    if (is_tag(start)) {
        if ((scanner->ended || scanner->draft.move_count > 0) && !finish_game(scanner))
            return false;
        scanner->begun = true;
        return take_tag(scanner);
    }
    if (take_one_of(scanner, RESULTS)) {
        scanner->draft.record.result = hint_outcome(start);
        scanner->ended = scanner->begun;
    } else if (take_one_of(scanner, TURN_TAKERS)) {
        scanner->empty_turns++;
    } else if (take_word(scanner, "# ")) {
        return take_comment(scanner, "\n");
    } else if (take_word(scanner, "{")) {
        return take_comment(scanner, "}");
    } else if (!take_one_of(scanner, SEPARATORS) && !take_one_of(scanner, REMARKS) &&
               !take_move_number(scanner)) {
        return take_move(scanner);
    }
    return true;
}

bool moves_read_from(Reading *reading, const char *text, int line)
{
    Scanner scanner = {.next = text, .line = line};
    begin_game(&scanner, reading);
    bool good = true;
    for (unsigned steps = 1; good && *scanner.next != '\0'; steps++)
        good =
            take_next(&scanner) && (steps % STEPS_BETWEEN_POLLS || draft_may_go_on(&scanner.draft));
    good = good && (scanner.begun ? finish_game(&scanner)
                                  : draft_refuse(&scanner.draft, line,
                                                 "there is no move, such as h8, to read"));
    buffer_free(&scanner.summary);
    return good;
}

bool moves_read(Reading *reading, const char *text)
{
    return moves_read_from(reading, text, 1);
}

static void write_points(const Point *points, int count, Buffer *text)
{
    char name[POINT_NAME_SIZE];
    for (int i = 0; i < count; i++)
        buffer_printf(text, "%s%s", i > 0 ? " " : "", point_name(points[i], name));
}

// An ordinary game is a bare list, which other programs take. Tags say whatever differs.
void moves_write(const GameRecord *record, Buffer *text)
{
    const Position *position = &record->position;
    if (position->rule != RULE_FREESTYLE)
        buffer_printf(text, "[Rule \"%s\"]\n", rule_name(position->rule));
    if (position->width != position->height)
        buffer_printf(text, "[Size \"%d:%d\"]\n", position->width, position->height);
    else if (position->width != BOARD_DEFAULT_SIDE || position->move_count == 0)
        buffer_printf(text, "[Size \"%d\"]\n", position->width);
    for (Color color = BLACK; color <= WHITE; color++) {
        Point stones[BOARD_MAX_POINTS];
        int count = position_set_up_stones(position, color, stones);
        if (count == 0)
            continue;
        buffer_printf(text, "[Add%s \"", color == BLACK ? "Black" : "White");
        write_points(stones, count, text);
        buffer_add_text(text, "\"]\n");
    }
    if (position->first != BLACK)
        buffer_add_text(text, "[First \"white\"]\n");
    write_points(position->moves, position->move_count, text);
    buffer_add_char(text, '\n');
}
