#include "protocol/trees/tree.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text/memory.h"
#include "protocol/trees/properties.h"

enum { LEAST_CAPACITY = 64, MOST_MS_DIGITS = 15 };

static void *with_room(void *items, int count, int *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = count > 0 ? count + count / 2 : LEAST_CAPACITY;
    return reallocate(items, (size_t)*capacity * size);
}

NodeIndex tree_add_node(MoveTree *tree, NodeIndex parent, Color color, Point move)
{
    assert(parent < tree->node_count);
    tree->nodes = with_room(tree->nodes, tree->node_count, &tree->node_capacity, sizeof(TreeNode));
    NodeIndex node = tree->node_count++;
    tree->nodes[node] =
        (TreeNode){parent, NO_NODE, NO_NODE, NO_NODE, -1, -1, 0, move, (uint8_t)color};
    if (parent == NO_NODE)
        return node;
    TreeNode *above = &tree->nodes[parent];
    if (above->first_child == NO_NODE)
        above->first_child = node;
    else
        tree->nodes[above->last_child].next_sibling = node;
    above->last_child = node;
    return node;
}

void tree_clear(MoveTree *tree)
{
    tree->node_count = tree->property_count = 0;
    buffer_free(&tree->text);
    tree_add_node(tree, NO_NODE, NO_COLOR, POINT_NONE);
}

void tree_free(MoveTree *tree)
{
    free(tree->nodes);
    free(tree->properties);
    buffer_free(&tree->text);
    *tree = (MoveTree){0};
}

void tree_from_position(MoveTree *tree, const Position *position)
{
    tree_clear(tree);
    tree_add_set_up(tree, position);
    for (int i = 0; i < position->move_count; i++)
        tree_add_node(tree, i, position_mover(position, i), position->moves[i]);
}

NodeIndex tree_next(const MoveTree *tree, NodeIndex node)
{
    if (tree->nodes[node].first_child != NO_NODE)
        return tree->nodes[node].first_child;
    while (node != NO_NODE && tree->nodes[node].next_sibling == NO_NODE)
        node = tree->nodes[node].parent;
    return node == NO_NODE ? NO_NODE : tree->nodes[node].next_sibling;
}

bool tree_is_branch(const MoveTree *tree, NodeIndex node)
{
    NodeIndex parent = tree->nodes[node].parent;
    return parent != NO_NODE && tree->nodes[parent].first_child != tree->nodes[parent].last_child;
}

int tree_branches_ended(const MoveTree *tree, NodeIndex node)
{
    int count = 0;
    for (bool ends = tree->nodes[node].first_child == NO_NODE; ends && node != TREE_ROOT;
         node = tree->nodes[node].parent) {
        count += tree_is_branch(tree, node);
        ends = tree->nodes[node].next_sibling == NO_NODE;
    }
    return count;
}

static uint32_t store(MoveTree *tree, Text value)
{
    uint32_t start = (uint32_t)tree->text.length;
    buffer_add(&tree->text, value.bytes, value.length);
    buffer_add_char(&tree->text, '\0');
    return start;
}

void tree_add(MoveTree *tree, NodeIndex node, const char *name, Text value)
{
    assert(strlen(name) < TREE_NAME_SIZE);
    tree->properties = with_room(tree->properties, tree->property_count, &tree->property_capacity,
                                 sizeof(TreeProperty));
    int32_t added = tree->property_count++;
    tree->properties[added] = (TreeProperty){.value = store(tree, value), .next = -1};
    memcpy(tree->properties[added].name, name, strlen(name) + 1);
    TreeNode *owner = &tree->nodes[node];
    if (owner->first_property < 0)
        owner->first_property = added;
    else
        tree->properties[owner->last_property].next = added;
    owner->last_property = added;
}

static int32_t find(const MoveTree *tree, NodeIndex node, const char *name)
{
    int32_t index = tree->nodes[node].first_property;
    while (index >= 0 && strcmp(tree->properties[index].name, name) != 0)
        index = tree->properties[index].next;
    return index;
}

void tree_set(MoveTree *tree, NodeIndex node, const char *name, const char *value)
{
    int32_t index = find(tree, node, name);
    if (index < 0)
        tree_add(tree, node, name, text_of(value));
    else
        tree->properties[index].value = store(tree, text_of(value));
}

const char *tree_value(const MoveTree *tree, NodeIndex node, const char *name)
{
    int32_t index = find(tree, node, name);
    return index < 0 ? NULL : tree_text(tree, &tree->properties[index]);
}

const char *tree_game_value(const MoveTree *tree, const char *name)
{
    const char *last = NULL;
    for (NodeIndex node = TREE_ROOT; node != NO_NODE; node = tree->nodes[node].first_child) {
        const char *value = tree_value(tree, node, name);
        last = value != NULL ? value : last;
    }
    return last;
}

void tree_comment(const MoveTree *tree, NodeIndex node, Buffer *text)
{
    size_t start = text->length;
    for (const TreeProperty *property = tree_first_property(tree, node); property != NULL;
         property = tree_next_property(tree, property)) {
        if (strcmp(property->name, "C") != 0 || *tree_text(tree, property) == '\0')
            continue;
        if (text->length > start)
            buffer_add_char(text, '\n');
        buffer_add_text(text, tree_text(tree, property));
    }
}

void tree_set_move_ms(MoveTree *tree, NodeIndex node, int64_t ms)
{
    char digits[sizeof "-9223372036854775808"];
    snprintf(digits, sizeof digits, "%" PRId64, ms);
    tree_set(tree, node, "MS", digits);
}

int64_t tree_move_ms(const MoveTree *tree, NodeIndex node)
{
    const char *value = tree_value(tree, node, "MS");
    size_t digits = value != NULL ? strspn(value, "0123456789") : 0;
    bool is_number = digits > 0 && digits <= MOST_MS_DIGITS && value[digits] == '\0';
    return is_number ? strtoll(value, NULL, 10) : -1;
}
