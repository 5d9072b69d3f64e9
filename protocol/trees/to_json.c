#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/gomoku/rules/notation.h"
#include "protocol/gomoku/position.h"
#include "protocol/gomoku/specs.h"
#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "protocol/trees/json.h"
#include "protocol/trees/properties.h"

typedef struct {
    const MoveTree *tree;
    const TreeBoard *board;
    json_t *object;
    char number[sizeof "-2147483648"]; // of the node at hand
} Telling;

// Makes the member if it is not there yet.
static json_t *member(json_t *object, const char *name, json_t *(*make)(void))
{
    json_t *value = json_object_get(object, name);
    if (value == NULL)
        field_set(object, name, value = make());
    return value;
}

// False if the node has one already.
static bool tell(Telling *telling, const char *column, json_t *value)
{
    json_t *nodes = member(telling->object, column, json_object);
    bool is_first = json_object_get(nodes, telling->number) == NULL;
    if (is_first)
        field_set(nodes, telling->number, value);
    else
        json_decref(value);
    return is_first;
}

static json_t *of_node(Telling *telling, const char *column)
{
    return member(member(telling->object, column, json_object), telling->number, json_object);
}

// False if the point has one already, unless a later one `replaces` it.
static bool tell_point(Telling *telling, const char *column, Point point, const char *text,
                       bool replaces)
{
    char name[POINT_NAME_SIZE];
    json_t *points = of_node(telling, column);
    bool is_free = replaces || json_object_get(points, point_name(point, name)) == NULL;
    if (is_free)
        field_set_string(points, point_name(point, name), text);
    return is_free;
}

static bool tell_block(Telling *telling, const PropertySpec *spec, const char *value)
{
    const TreeBoard *board = telling->board;
    bool is_set_up = spec->kind == PROPERTY_SET_UP;
    PointBlock block;
    if (!block_parse(text_trim(text_of(value)), &block) || block.right >= board->width ||
        block.bottom >= board->height)
        return false;
    bool told = true;
    for (int x = block.left; x <= block.right; x++)
        for (int y = block.top; y <= block.bottom; y++)
            told &= tell_point(telling, is_set_up ? "setup" : "marks",
                               point_at(x, board->height - 1 - y), spec->word, is_set_up);
    return told;
}

static bool tell_label(Telling *telling, const char *value)
{
    Point point = sgf_point_parse((Text){value, strcspn(value, ":")}, telling->board->width,
                                  telling->board->height);
    return point != POINT_NONE && value[2] == ':' &&
           tell_point(telling, "labels", point, value + strlen("aa:"), false);
}

// False if it is blank, or a second value.
static bool tell_info(json_t *info, const PropertySpec *spec, const char *value)
{
    bool fits = json_object_get(info, spec->word) == NULL && text_trim(text_of(value)).length > 0;
    if (fits)
        field_set_string(info, spec->word, value);
    return fits;
}

// False if it has no place but among the other properties.
static bool tell_property(Telling *telling, NodeIndex node, const char *name, const char *value)
{
    static const char *const REMADE[] = {"FF", "CA", "SZ", NULL}; // by whoever writes a file
    const PropertySpec *spec = property_spec(name, value);
    switch (spec->kind) {
    case PROPERTY_COMMENT:
        return true;
    case PROPERTY_FILE:
        return text_find(text_of(name), REMADE) >= 0;
    case PROPERTY_INFO:
        return node == TREE_ROOT &&
               tell_info(json_object_get(telling->object, "info"), spec, value);
    case PROPERTY_LABEL:
        return tell_label(telling, value);
    case PROPERTY_MARK:
    case PROPERTY_SET_UP:
        return tell_block(telling, spec, value);
    case PROPERTY_GLYPH:
        return tell(telling, "glyphs", json_string(spec->word));
    default:
        return false;
    }
}

static void tell_remarks(Telling *telling, NodeIndex node)
{
    const MoveTree *tree = telling->tree;
    Buffer comment = {0};
    tree_comment(tree, node, &comment);
    if (comment.length > 0)
        tell(telling, "comments", buffer_into_json(&comment));
    int64_t ms = tree_move_ms(tree, node);
    for (const TreeProperty *property = tree_first_property(tree, node); property != NULL;
         property = tree_next_property(tree, property)) {
        const char *value = tree_text(tree, property);
        bool is_time = ms >= 0 && strcmp(property->name, "MS") == 0;
        if (is_time ? !tell(telling, "ms", json_integer(ms))
                    : !tell_property(telling, node, property->name, value))
            json_array_append_new(
                member(of_node(telling, "properties"), property->name, json_array),
                json_string(value));
    }
}

json_t *tree_info_to_json(const MoveTree *tree)
{
    json_t *info = json_object();
    for (const TreeProperty *property = tree_first_property(tree, TREE_ROOT); property != NULL;
         property = tree_next_property(tree, property)) {
        const char *value = tree_text(tree, property);
        const PropertySpec *spec = property_spec(property->name, value);
        if (spec->kind == PROPERTY_INFO)
            tell_info(info, spec, value);
    }
    return info;
}

json_t *tree_to_json(const MoveTree *tree, const TreeBoard *board)
{
    Telling telling = {.tree = tree, .board = board};
    telling.object = json_pack("{s:s, s:b, s:i, s:i, s:s, s:o, s:s}", "rule",
                               rule_name(board->rule), "rule_guessed", board->rule_guessed, "width",
                               board->width, "height", board->height, "first",
                               color_name(board->first), "info", json_object(), "moves", "");
    uint8_t *turns = allocate((size_t)tree->node_count); // who is to move after each node
    Buffer moves = {0};
    int number = 0;
    for (NodeIndex index = TREE_ROOT; index != NO_NODE; index = tree_next(tree, index), number++) {
        const TreeNode *node = &tree->nodes[index];
        Color turn = index == TREE_ROOT ? board->first : (Color)turns[node->parent];
        bool is_move = node->move != POINT_NONE;
        bool is_out_of_turn = is_move && node->color != turn;
        turns[index] = (uint8_t)(is_move ? color_other((Color)node->color) : turn);
        if (is_out_of_turn || node->first_property >= 0) {
            snprintf(telling.number, sizeof telling.number, "%d", number);
            tell_remarks(&telling, index);
        }
        if (is_out_of_turn)
            tell(&telling, "colors", json_string(color_name((Color)node->color)));
        if (index == TREE_ROOT)
            continue;

        char name[POINT_NAME_SIZE];
        buffer_add_text(&moves, number > 1 ? " " : "");
        buffer_add_text(&moves, tree_is_branch(tree, index) ? "(" : "");
        buffer_add_text(&moves, is_move ? point_name(node->move, name) : "-");
        for (int count = tree_branches_ended(tree, index); count > 0; count--)
            buffer_add_char(&moves, ')');
    }
    free(turns);
    field_set(telling.object, "moves", buffer_into_json(&moves));
    return telling.object;
}

static const FieldSpec TREE_FIELDS[] = {
    {"rule", ALWAYS, CHOICE_OF(RULE_NAMES), "what wins, and what is forbidden"},
    {"rule_guessed", ALWAYS, &BOOLEAN, "the record does not name its rule"},
    {"width", ALWAYS, &INTEGER, "columns"},
    {"height", ALWAYS, &INTEGER, "rows"},
    {"first", ALWAYS, &COLOR_SPEC, "who moves first"},
    {"info", ALWAYS, MAP_OF(&STRING), "the game's names, date, event, result and the like"},
    {"moves", ALWAYS, &STRING, "as in h8 i9 (i7 g9) (j8); nodes count from 1, after the root"},
    {"comments", SOMETIMES, MAP_OF(&STRING), "by node"},
    {"labels", SOMETIMES, MAP_OF(MAP_OF(&STRING)), "by node and point"},
    {"marks", SOMETIMES, MAP_OF(MAP_OF(ONE_OF("circle", "cross", "square", "triangle"))),
     "by node and point"},
    {"glyphs", SOMETIMES, MAP_OF(ONE_OF("!", "!!", "?", "??", "!?", "?!")), "verdicts, by node"},
    {"setup", SOMETIMES, MAP_OF(MAP_OF(ONE_OF("black", "white", "empty"))), "by node and point"},
    {"colors", SOMETIMES, MAP_OF(&COLOR_SPEC), "of the moves that are out of turn, by node"},
    {"ms", SOMETIMES, MAP_OF(&INTEGER), "how long each move took, by node"},
    {"properties", SOMETIMES, MAP_OF(MAP_OF(ARRAY_OF(&STRING))),
     "the rest of SGF, by node and name"},
    {0},
};

const ValueSpec TREE_SPEC = {"Tree", "A game's variations, and all that is said about them.",
                             .fields = TREE_FIELDS};
