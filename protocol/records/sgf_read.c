#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "engine/common/numbers.h"
#include "protocol/records/draft.h"
#include "protocol/records/formats.h"
#include "protocol/text/memory.h"
#include "protocol/trees/properties.h"

enum {
    OLD_PASS = 't' - 'a', // "tt", on a board too small to have that point
    LEAST_FORKS = 64,
};

static const char SPACES[] = " \t\n\v\f";
static const char CAPITALS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

typedef struct {
    const char *next;
    int line;
    char property[TREE_NAME_SIZE];
    Buffer value; // without its escapes

    NodeIndex node;
    bool has_root;
    bool in_node;     // or else the next property needs a new one
    bool has_turn;    // the node has a move or set-up stones, so a move needs a new one
    NodeIndex *forks; // the node before each "(" that is open
    int depth;
    int fork_capacity;
    Draft draft;
} Scanner;

const char *sgf_find_tree(const char *text)
{
    for (const char *open = text; (open = strchr(open, '(')) != NULL; open++) {
        const char *node = open + 1 + strspn(open + 1, SPACES);
        size_t name = strspn(node, CAPITALS);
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

// ORC Game Center has a property named 5A.
static bool begins_property(const char *text)
{
    return isalpha((unsigned char)text[0]) || (text[0] == '5' && text[1] == 'A');
}

// Old files spell properties out, as in "AddBlack": only the capitals count.
static void take_property(Scanner *scanner)
{
    const char *start = scanner->next;
    bool has_capitals = false;
    do
        has_capitals |= isupper((unsigned char)take(scanner)) != 0;
    while (isalpha((unsigned char)*scanner->next));
    size_t length = 0;
    for (const char *c = start; c < scanner->next; c++) {
        if (has_capitals && islower((unsigned char)*c))
            continue;
        if (length + 1 == TREE_NAME_SIZE) {
            notes_add_loss(&scanner->draft.record.notes, "A property's name is cut to %d letters.",
                           TREE_NAME_SIZE - 1);
            break;
        }
        scanner->property[length++] = (char)toupper((unsigned char)*c);
    }
    scanner->property[length] = '\0';
}

static bool may_follow_value(const char *text)
{
    text += strspn(text, SPACES);
    size_t name = strspn(text, CAPITALS);
    return text[name] == '[' || (name == 0 && strchr(";()", *text) != NULL);
}

// False if the file ends first. In the wrong encoding, the second half of a Chinese or Japanese
// character can be left as a "]" or a "\", which must not cost the moves after it.
static bool take_value(Scanner *scanner)
{
    buffer_drop(&scanner->value, scanner->value.length);
    take(scanner);
    while (*scanner->next != '\0') {
        bool may_be_half = scanner->draft.reading->is_damaged && !isascii(scanner->next[-1]);
        char c = take(scanner);
        if (c == ']' && (!may_be_half || may_follow_value(scanner->next)))
            return true;
        bool escaped =
            c == '\\' && *scanner->next != '\0' &&
            !(may_be_half && *scanner->next == ']' && may_follow_value(scanner->next + 1));
        if (escaped)
            c = take(scanner);
        if (!escaped || c != '\n')
            buffer_add_char(&scanner->value, c);
    }
    return false;
}

static bool begin_node(Scanner *scanner)
{
    bool is_root = !scanner->has_root;
    scanner->has_root = scanner->in_node = true;
    scanner->has_turn = is_root;
    if (is_root)
        scanner->draft.tree->nodes[TREE_ROOT].line = scanner->line;
    return is_root || draft_add_node(&scanner->draft, &scanner->node, scanner->line);
}

// Some programs put every move in one node, even the root. Until the size is known, a point's row
// counts from the top.
static bool add_move(Scanner *scanner, Color color, Text value)
{
    if (scanner->has_turn && !begin_node(scanner))
        return false;
    scanner->has_turn = true;
    TreeNode *node = &scanner->draft.tree->nodes[scanner->node];
    node->line = scanner->line;
    PointBlock block;
    if (value.length == 0 || text_is(value, "pass"))
        node->move = POINT_PASS;
    else if (value.length == 2 && block_parse(value, &block))
        node->move = point_at(block.left, block.top);
    else
        return draft_add_value(&scanner->draft, scanner->node, color == BLACK ? "B" : "W", value);
    node->color = (uint8_t)color;
    return true;
}

// Gomoku Quest gives an opening's stones as QPR[hh,hg,jf], and the move that comes with a choice
// of colour as QSLW[ig]. They alternate from black.
static bool is_quest_opening(const Scanner *scanner, Text value)
{
    bool is_list = value.length % 3 == 2;
    for (size_t at = 0; is_list && at < value.length; at++)
        is_list = at % 3 == 2 ? value.bytes[at] == ',' : isalpha((unsigned char)value.bytes[at]);
    return is_list &&
           (strcmp(scanner->property, "QPR") == 0 || strncmp(scanner->property, "QSL", 3) == 0);
}

static bool add_quest_opening(Scanner *scanner, Text value)
{
    const MoveTree *tree = scanner->draft.tree;
    NodeIndex last = scanner->node;
    for (int i = 0; i < FIVE && last != TREE_ROOT && tree->nodes[last].color == NO_COLOR; i++)
        last = tree->nodes[last].parent;
    Color color = tree->nodes[last].color == BLACK ? WHITE : BLACK;
    for (size_t at = 0; at < value.length; at += strlen("hh,"), color = color_other(color))
        if (!add_move(scanner, color, (Text){value.bytes + at, 2}))
            return false;
    return true;
}

static bool use_value(Scanner *scanner)
{
    const char *name = scanner->property;
    Text value = text_of(buffer_text(&scanner->value));
    if (*name == '\0') {
        notes_add_loss(&scanner->draft.record.notes, "A value with no property is left out.");
        return true;
    }
    if (!scanner->in_node && !begin_node(scanner))
        return false;
    if (strcmp(name, "B") == 0 || strcmp(name, "W") == 0)
        return add_move(scanner, *name == 'B' ? BLACK : WHITE, text_trim(value));
    if (is_quest_opening(scanner, text_trim(value)))
        return add_quest_opening(scanner, text_trim(value));

    PropertyKind kind = property_spec(name, value.bytes)->kind;
    scanner->has_turn |= kind == PROPERTY_SET_UP;
    bool is_of_game = (kind == PROPERTY_FILE || kind == PROPERTY_INFO) && scanner->depth == 1;
    return draft_add_value(&scanner->draft, is_of_game ? TREE_ROOT : scanner->node, name, value);
}

static bool open_variation(Scanner *scanner)
{
    if (scanner->depth == TREE_MAX_NODES)
        return refuse(&scanner->draft.reading->error, ERROR_TOO_LARGE, NULL,
                      "variations may nest %d deep at most", TREE_MAX_NODES);
    if (scanner->depth == scanner->fork_capacity) {
        scanner->fork_capacity = int_max(LEAST_FORKS, 2 * scanner->depth);
        scanner->forks =
            reallocate(scanner->forks, (size_t)scanner->fork_capacity * sizeof *scanner->forks);
    }
    scanner->forks[scanner->depth++] = scanner->node;
    return true;
}

static bool use_sign(Scanner *scanner, char sign)
{
    if (sign == ']')
        return draft_refuse(&scanner->draft, scanner->line,
                            "a \"]\" closes nothing; within a text it is written \"\\]\"");
    if (sign != '(' && sign != ')' && sign != ';')
        return true;
    scanner->property[0] = '\0';
    scanner->in_node = false;
    if (sign == ')')
        scanner->node = scanner->forks[--scanner->depth];
    return sign == ')' || (sign == '(' ? open_variation(scanner) : begin_node(scanner));
}

// Leaves `depth` above 0 if the file is cut off.
static bool read_tree(Scanner *scanner)
{
    scanner->node = TREE_ROOT;
    scanner->has_root = false;
    bool good = true;
    do {
        char c = *scanner->next;
        if (c == '\0' || (c == '[' && !take_value(scanner)))
            return true;
        if (c == '[')
            good = use_value(scanner);
        else if (begins_property(scanner->next))
            take_property(scanner);
        else
            good = use_sign(scanner, take(scanner));
    } while (good && scanner->depth > 0);
    return good;
}

static bool settle_size(Draft *draft)
{
    const char *size = tree_game_value(draft->tree, "SZ");
    draft->width = draft->height = draft->reading->size ? draft->reading->size : BOARD_DEFAULT_SIDE;
    return size == NULL || text_trim(text_of(size)).length == 0 ||
           draft_set_size(draft, size, draft->tree->nodes[TREE_ROOT].line);
}

// A move off the board stays as it was written, a property like any that we do not understand.
static bool place_moves(Draft *draft)
{
    for (NodeIndex index = 0; index < draft->tree->node_count; index++) {
        TreeNode *node = &draft->tree->nodes[index];
        if (node->move < 0)
            continue;
        int x = point_x(node->move);
        int y = point_y(node->move);
        if (x < draft->width && y < draft->height) {
            node->move = point_at(x, draft->height - 1 - y);
        } else if (x == OLD_PASS && y == OLD_PASS) {
            node->move = POINT_PASS;
        } else {
            const char *name = node->color == BLACK ? "B" : "W";
            node->move = POINT_NONE;
            node->color = NO_COLOR;
            if (!draft_add_value(draft, index, name, (Text){(char[]){'a' + x, 'a' + y}, 2}))
                return false;
        }
    }
    return true;
}

static bool read_game(Scanner *scanner, Reading *reading)
{
    Draft *draft = &scanner->draft;
    draft_init(draft, reading, true);
    return read_tree(scanner) && settle_size(draft) && place_moves(draft) &&
           draft_take_main_line(draft) &&
           (scanner->depth == 0 || draft_cut_off(draft, scanner->line));
}

static bool is_blank(const char *start, const char *end)
{
    return text_trim((Text){start, (size_t)(end - start)}).length == 0;
}

// A few bytes can set up a whole board in each of many games. Counting those first refuses such a
// file before any of its games is worked on.
static bool blocks_fit(Reading *reading, const char *text)
{
    int points = 0;
    for (const char *colon = text;
         points <= TREE_MAX_VALUES && (colon = strchr(colon + 1, ':')) != NULL;) {
        const char *name = colon - strlen("AB[aa");
        PointBlock block;
        if (colon - text >= (ptrdiff_t)strlen("AB[aa") && name[0] == 'A' &&
            strchr("BWE", name[1]) && name[2] == '[' && colon[1] != '\0' &&
            block_parse((Text){name + 3, strlen("aa:zz")}, &block))
            points += block_area(&block);
    }
    return points <= TREE_MAX_VALUES || draft_count_values(reading, points);
}

bool sgf_read(Reading *reading, const char *text)
{
    Scanner scanner = {.next = text, .line = 1};
    const char *tree = sgf_find_tree(text);
    bool good = tree != NULL || refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL,
                                       "line 1: this is not SGF, where a game begins with \"(;\"");
    good = good && blocks_fit(reading, text);
    while (good && tree != NULL) {
        bool has_prose = !is_blank(scanner.next, tree);
        while (scanner.next < tree)
            take(&scanner);
        good = read_game(&scanner, reading);
        tree = sgf_find_tree(scanner.next);
        has_prose |= tree == NULL && !is_blank(scanner.next, strchr(scanner.next, '\0'));
        if (has_prose && reading->keeps_tree)
            notes_add_loss(&scanner.draft.record.notes, "Text outside the game is left out.");
        good = good && draft_finish(&scanner.draft);
    }
    free(scanner.forks);
    buffer_free(&scanner.value);
    return good;
}
