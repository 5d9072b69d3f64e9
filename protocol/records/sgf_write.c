#include <string.h>

#include "protocol/records/formats.h"
#include "protocol/records/hints.h"
#include "protocol/trees/properties.h"

enum { MOVES_PER_LINE = 12 };

static void write_value(const char *value, Buffer *text)
{
    buffer_add_char(text, '[');
    for (;; value++) {
        size_t plain = strcspn(value, "]\\");
        buffer_add(text, value, plain);
        value += plain;
        if (*value == '\0')
            break;
        buffer_add(text, (char[]){'\\', *value}, 2);
    }
    buffer_add_char(text, ']');
}

static void write_property(const char *name, const char *value, Buffer *text)
{
    buffer_add_text(text, name);
    write_value(value, text);
}

// The record's own words stay, such as RU[Soosyrv-8], unless they name another rule. A mere guess
// is not made a fact where a reader would guess the same.
static const char *rule_text(const GameRecord *record)
{
    const char *own = tree_value(record->tree, TREE_ROOT, "RU");
    Rule rule = record->position.rule;
    Rule named;
    bool names_one = own != NULL && hint_rule(own, &named);
    if (record->rule_guessed ? own != NULL || rule == RULE_FREESTYLE : names_one && named == rule)
        return own;
    return hint_rule_title(rule);
}

static bool has_variations(const MoveTree *tree)
{
    for (NodeIndex node = 0; node < tree->node_count; node++)
        if (tree->nodes[node].next_sibling != NO_NODE)
            return true;
    return false;
}

// What write_properties leaves to this.
static const char *const HEADER_PROPERTIES[] = {"FF", "GM", "CA", "AP", "SZ", "RU", NULL};

static void write_header(const GameRecord *record, Buffer *text)
{
    const MoveTree *tree = record->tree;
    const Position *position = &record->position;
    const char *game = tree_value(tree, TREE_ROOT, "GM"); // Go editors open only their own
    const char *program = tree_value(tree, TREE_ROOT, "AP");
    buffer_add_text(text, "(;FF[4]");
    write_property("GM", game != NULL ? game : "4", text);
    buffer_add_text(text, "CA[UTF-8]");
    write_property("AP", program != NULL ? program : "Queenstone:" QUEENSTONE_VERSION, text);
    buffer_printf(text, "SZ[%d", position->width);
    if (position->height != position->width)
        buffer_printf(text, ":%d", position->height);
    buffer_add_char(text, ']');
    const char *rule = rule_text(record);
    if (rule != NULL)
        write_property("RU", rule, text);

    for (Color color = BLACK; color <= WHITE; color++) {
        const char *name = color == BLACK ? "PB" : "PW";
        if (record->names[color][0] != '\0' && tree_game_value(tree, name) == NULL)
            write_property(name, record->names[color], text);
    }
    // A five at the end of a study's first line is no result.
    Outcome outcome = has_variations(tree) ? record->result : record_outcome(record);
    if (outcome != OUTCOME_UNSTATED && tree_game_value(tree, "RE") == NULL)
        write_property("RE", hint_outcome_text(outcome), text);
}

// A move that names no point, such as W[resign].
static bool is_odd_move(Text name)
{
    return text_is(name, "B") || text_is(name, "W");
}

static void write_properties(const MoveTree *tree, NodeIndex node, Buffer *text)
{
    // After set-up stones, a move would be read as another node's.
    for (const TreeProperty *property = tree_first_property(tree, node); property != NULL;
         property = tree_next_property(tree, property))
        if (is_odd_move(text_of(property->name)))
            write_property(property->name, tree_text(tree, property), text);

    const char *previous = "";
    for (const TreeProperty *property = tree_first_property(tree, node); property != NULL;
         property = tree_next_property(tree, property)) {
        Text name = text_of(property->name);
        if (is_odd_move(name) || text_is(name, "C") || text_is(name, "SZ") ||
            (node == TREE_ROOT && text_find(name, HEADER_PROPERTIES) >= 0))
            continue;
        write_property(text_is(name, previous) ? "" : name.bytes, tree_text(tree, property), text);
        previous = name.bytes;
    }
    Buffer comment = {0};
    tree_comment(tree, node, &comment);
    if (comment.length > 0)
        write_property("C", comment.bytes, text);
    buffer_free(&comment);
}

static void write_node(const GameRecord *record, NodeIndex index, Buffer *text)
{
    const TreeNode *node = &record->tree->nodes[index];
    buffer_add_char(text, ';');
    if (node->move != POINT_NONE) {
        buffer_add_text(text, node->color == BLACK ? "B[" : "W[");
        if (node->move != POINT_PASS)
            sgf_point_write(node->move, record->position.height, text);
        buffer_add_char(text, ']');
    }
    write_properties(record->tree, index, text);
}

void sgf_write(const GameRecord *record, Buffer *text)
{
    const MoveTree *tree = record->tree;
    write_header(record, text);
    write_properties(tree, TREE_ROOT, text);
    int on_line = 0;
    for (NodeIndex node = tree_next(tree, TREE_ROOT); node != NO_NODE;
         node = tree_next(tree, node)) {
        bool opens = tree_is_branch(tree, node);
        on_line = opens ? 0 : on_line;
        if (on_line++ % MOVES_PER_LINE == 0)
            buffer_add_text(text, opens ? "\n(" : "\n");
        write_node(record, node, text);
        for (int count = tree_branches_ended(tree, node); count > 0; count--)
            buffer_add_char(text, ')');
    }
    buffer_add_text(text, ")\n");
}
