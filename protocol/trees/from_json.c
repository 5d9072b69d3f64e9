#include <stdlib.h>
#include <string.h>

#include "engine/gomoku/rules/notation.h"
#include "protocol/gomoku/position.h"
#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "protocol/trees/json.h"
#include "protocol/trees/properties.h"

typedef struct {
    MoveTree *tree;
    TreeBoard *board;
    int values;
    Error *error;
} Building;

#define FAULT(building, ...) refuse((building)->error, ERROR_BAD_ARGUMENT, "tree", __VA_ARGS__)

static bool read_side(Building *building, const json_t *object, const char *name, int *side)
{
    int64_t value = field_has(object, name) ? field_integer(object, name) : BOARD_DEFAULT_SIDE;
    *side = (int)value;
    return (value >= BOARD_MIN_SIDE && value <= BOARD_MAX_SIDE) ||
           FAULT(building, "a tree's %s must be from %d to %d", name, BOARD_MIN_SIDE,
                 BOARD_MAX_SIDE);
}

static bool read_board(Building *building, const json_t *object)
{
    TreeBoard *board = building->board;
    int first = field_has(object, "first")
                    ? text_find(text_of(field_string(object, "first")), COLOR_NAMES)
                    : BLACK;
    *board = (TreeBoard){.first = (Color)first,
                         .rule_guessed =
                             !field_has(object, "rule") || field_boolean(object, "rule_guessed")};
    if (first < 0)
        return FAULT(building, "a tree's first must be black or white");
    if (field_has(object, "rule") && !rule_parse(field_string(object, "rule"), &board->rule))
        return FAULT(building, "a tree's rule must be a name such as freestyle or renju");
    return read_side(building, object, "width", &board->width) &&
           read_side(building, object, "height", &board->height);
}

static bool read_point(Building *building, Text name, Point *point)
{
    const TreeBoard *board = building->board;
    return (point_parse(name.bytes, name.length, point) &&
            (*point == POINT_PASS ||
             (point_x(*point) < board->width && point_y(*point) < board->height))) ||
           FAULT(building, "\"%.*s\" in the tree is not a point from a1 to %c%d", TEXT_QUOTE(name),
                 'a' + board->width - 1, board->height);
}

static bool add_move(Building *building, Text word, NodeIndex *node)
{
    Point move = POINT_NONE;
    if (building->tree->node_count > TREE_MAX_NODES)
        return refuse(building->error, ERROR_TOO_LARGE, "tree", "a tree may have %d nodes at most",
                      TREE_MAX_NODES);
    if (!text_is(word, "-") && !read_point(building, word, &move))
        return false;
    *node = tree_add_node(building->tree, *node, NO_COLOR, move);
    return true;
}

static bool read_moves(Building *building, const char *text)
{
    static const char SPACES[] = " \t\r\n,";
    Buffer forks = {0}; // the NodeIndex before each "(" that is open
    NodeIndex node = TREE_ROOT;
    bool good = true;
    for (text += strspn(text, SPACES); good && *text != '\0'; text += strspn(text, SPACES)) {
        Text word = {text, strcspn(text, " \t\r\n,()")};
        if (word.length > 0) {
            good = add_move(building, word, &node);
        } else if (*text == '(') {
            buffer_add(&forks, (const char *)&node, sizeof node);
        } else if (forks.length > 0) {
            forks.length -= sizeof node;
            memcpy(&node, forks.bytes + forks.length, sizeof node);
        } else {
            good = FAULT(building, "a \")\" in the tree's moves closes nothing");
        }
        text += word.length > 0 ? word.length : 1;
    }
    good =
        good && (forks.length == 0 || FAULT(building, "a \"(\" in the tree's moves is not closed"));
    buffer_free(&forks);
    return good;
}

static bool count_values(Building *building, int count)
{
    building->values += count;
    return building->values <= TREE_MAX_VALUES ||
           refuse(building->error, ERROR_TOO_LARGE, "tree",
                  "a tree may have %d comments, labels and other values at most", TREE_MAX_VALUES);
}

// Each reads one node's entry in its column. False with no error set means the wrong shape.
typedef bool ColumnReader(Building *building, NodeIndex node, json_t *value);

static bool read_color(Building *building, NodeIndex node, json_t *value)
{
    int color =
        json_is_string(value) ? text_find(text_of(json_string_value(value)), COLOR_NAMES) : -1;
    building->tree->nodes[node].color = (uint8_t)color;
    return color >= 0 && building->tree->nodes[node].move != POINT_NONE;
}

static bool read_comment(Building *building, NodeIndex node, json_t *value)
{
    if (json_is_string(value))
        tree_add(building->tree, node, "C", text_of(json_string_value(value)));
    return json_is_string(value) && count_values(building, 1);
}

static const PropertySpec *spec_for(PropertyKind kind, const json_t *word)
{
    return json_is_string(word) ? property_for_word(kind, json_string_value(word)) : NULL;
}

static bool read_glyph(Building *building, NodeIndex node, json_t *value)
{
    const PropertySpec *spec = spec_for(PROPERTY_GLYPH, value);
    if (spec != NULL)
        tree_add(building->tree, node, spec->name, text_of(spec->value));
    return spec != NULL && count_values(building, 1);
}

static bool read_ms(Building *building, NodeIndex node, json_t *value)
{
    tree_set_move_ms(building->tree, node, json_integer_value(value));
    return json_is_integer(value) && tree_move_ms(building->tree, node) >= 0 &&
           count_values(building, 1);
}

// Adds those of one property, so that its values stand together as SGF wants.
static bool read_points(Building *building, NodeIndex node, json_t *points, PropertyKind kind,
                        const char *property)
{
    const char *name;
    json_t *text;
    json_object_foreach (points, name, text) {
        bool is_label = kind == PROPERTY_LABEL;
        const PropertySpec *spec = is_label ? NULL : spec_for(kind, text);
        Point point;
        if ((is_label ? !json_is_string(text) : spec == NULL) ||
            !read_point(building, text_of(name), &point) || point == POINT_PASS)
            return false;
        if (is_label || strcmp(spec->name, property) == 0)
            tree_add_point(building->tree, node, property, point, building->board->height,
                           is_label ? json_string_value(text) : NULL);
    }
    return json_is_object(points);
}

static bool read_labels(Building *building, NodeIndex node, json_t *value)
{
    return count_values(building, (int)json_object_size(value)) &&
           read_points(building, node, value, PROPERTY_LABEL, "LB");
}

static bool read_shapes(Building *building, NodeIndex node, json_t *value, PropertyKind kind,
                        const char *const *properties)
{
    bool good = count_values(building, (int)json_object_size(value));
    for (; good && *properties != NULL; properties++)
        good = read_points(building, node, value, kind, *properties);
    return good;
}

static bool read_marks(Building *building, NodeIndex node, json_t *value)
{
    return read_shapes(building, node, value, PROPERTY_MARK,
                       (const char *[]){"CR", "MA", "SQ", "TR", NULL});
}

static bool read_set_up(Building *building, NodeIndex node, json_t *value)
{
    return read_shapes(building, node, value, PROPERTY_SET_UP,
                       (const char *[]){"AB", "AW", "AE", NULL});
}

// A B or W here is a move that names no point, such as W[resign]. A real one belongs in the moves.
static bool hides_a_move(const Building *building, NodeIndex node, const char *name, Text value)
{
    value = text_trim(value);
    return (strcmp(name, "B") == 0 || strcmp(name, "W") == 0) &&
           (node == TREE_ROOT || building->tree->nodes[node].move != POINT_NONE ||
            value.length == 0 ||
            sgf_point_parse(value, building->board->width, building->board->height) != POINT_NONE);
}

static bool read_properties(Building *building, NodeIndex node, json_t *properties)
{
    const char *name;
    json_t *values;
    json_object_foreach (properties, name, values) {
        if (!property_name_is_valid(name) || !json_is_array(values))
            return false;
        for (size_t i = 0; i < json_array_size(values); i++) {
            const char *value = json_string_value(json_array_get(values, i));
            if (value == NULL || hides_a_move(building, node, name, text_of(value)) ||
                !count_values(building, property_weight(name, value)))
                return false;
            tree_add(building->tree, node, name, text_of(value));
        }
    }
    return json_is_object(properties);
}

static const struct {
    const char *name;
    ColumnReader *read;
    const char *shape;
} COLUMNS[] = {
    {"colors", read_color, "\"black\" or \"white\", for a move"},
    {"setup", read_set_up, "like {\"h8\": \"black\"}, with black, white or empty"},
    {"labels", read_labels, "like {\"h8\": \"A\"}"},
    {"marks", read_marks, "like {\"h8\": \"circle\"}, with circle, cross, square or triangle"},
    {"glyphs", read_glyph, "one of !, !!, ?, ?\?, !? and ?!"},
    {"ms", read_ms, "a whole number from 0"},
    {"comments", read_comment, "a string"},
    {"properties", read_properties, "like {\"XY\": [\"value\"]}, and not a move"},
};

static bool read_column(Building *building, size_t column, json_t *nodes)
{
    const char *name = COLUMNS[column].name;
    if (nodes != NULL && !json_is_object(nodes))
        return FAULT(building, "a tree's %s must be an object, keyed by node numbers", name);
    const char *key;
    json_t *value;
    json_object_foreach (nodes, key, value) {
        char *end;
        long node = strtol(key, &end, 10);
        if (end == key || *end != '\0' || node < 0 || node >= building->tree->node_count)
            return FAULT(building, "the tree's %s name node \"%.*s\", but its nodes are 0 to %d",
                         name, TEXT_QUOTE(text_of(key)), building->tree->node_count - 1);
        if (!COLUMNS[column].read(building, (NodeIndex)node, value))
            return building->error->code == ERROR_NONE &&
                   FAULT(building, "in the tree's %s, node %ld must be %s", name, node,
                         COLUMNS[column].shape);
    }
    return true;
}

static bool check_members(Building *building, const json_t *object)
{
    static const char *const OTHERS[] = {"rule",  "rule_guessed", "width", "height",
                                         "first", "info",         "moves"};
    if (!json_is_string(json_object_get(object, "moves")))
        return FAULT(building,
                     "a tree is an object whose moves are a string, like \"h8 (i9) (h9)\"");
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)object, name, value) {
        bool known = false;
        for (size_t i = 0; i < COUNT_OF(OTHERS); i++)
            known |= strcmp(name, OTHERS[i]) == 0;
        for (size_t i = 0; i < COUNT_OF(COLUMNS); i++)
            known |= strcmp(name, COLUMNS[i].name) == 0;
        if (!known)
            return FAULT(building, "a tree has no member \"%.*s\"", TEXT_QUOTE(text_of(name)));
    }
    return true;
}

static void alternate_colors(MoveTree *tree, Color first)
{
    uint8_t *turns = allocate((size_t)tree->node_count); // who is to move after each node
    turns[TREE_ROOT] = (uint8_t)first;
    bool has_move = false;
    for (NodeIndex index = 1; index < tree->node_count; index++) {
        TreeNode *node = &tree->nodes[index];
        turns[index] = turns[node->parent];
        if (node->move == POINT_NONE)
            continue;
        node->color = node->color == NO_COLOR ? turns[index] : node->color;
        turns[index] = (uint8_t)color_other((Color)node->color);
        has_move = true;
    }
    free(turns);
    // With no move to show it, only PL can say whose turn it is.
    bool is_set_up = tree_value(tree, TREE_ROOT, "AB") || tree_value(tree, TREE_ROOT, "AW");
    if (tree_value(tree, TREE_ROOT, "PL") != NULL || (!has_move && (is_set_up || first == WHITE)))
        tree_set(tree, TREE_ROOT, "PL", first == BLACK ? "B" : "W");
}

bool tree_info_from_json(const json_t *info, MoveTree *tree, Error *error)
{
    if (info != NULL && !json_is_object(info))
        return refuse(error, ERROR_BAD_ARGUMENT, "info", "info must be an object");
    const char *word;
    json_t *value;
    json_object_foreach ((json_t *)info, word, value) {
        const PropertySpec *spec = property_for_word(PROPERTY_INFO, word);
        if (spec == NULL || !json_is_string(value))
            return refuse(error, ERROR_BAD_ARGUMENT, "info",
                          "info holds strings such as date, event and round, not this \"%.*s\"",
                          TEXT_QUOTE(text_of(word)));
        tree_set(tree, TREE_ROOT, spec->name, json_string_value(value));
    }
    return true;
}

bool tree_from_json(const json_t *object, MoveTree *tree, TreeBoard *board, Error *error)
{
    Building building = {tree, board, .error = error};
    error->code = ERROR_NONE;
    bool good = check_members(&building, object) && read_board(&building, object) &&
                read_moves(&building, field_string(object, "moves")) &&
                tree_info_from_json(json_object_get(object, "info"), tree, error);
    for (size_t i = 0; good && i < COUNT_OF(COLUMNS); i++)
        good = read_column(&building, i, json_object_get(object, COLUMNS[i].name));
    if (good)
        alternate_colors(tree, board->first);
    return good;
}
