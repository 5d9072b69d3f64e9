// A game's variations and all that is said about them, in SGF's terms: nodes, each with at most
// one move and any number of named properties. No referee has seen it, so a study may show a
// forbidden move or two of one colour. The holder frees it. One thread at a time.
#pragma once

#include "engine/gomoku/rules/position.h"
#include "protocol/text/buffer.h"
#include "protocol/text/text.h"

enum {
    // What one request may expand to, over all its games.
    TREE_MAX_NODES = 500000,
    TREE_MAX_VALUES = 250000, // of properties; a block such as "aa:cc" counts as its points

    TREE_NAME_SIZE = 24,
    TREE_ROOT = 0, // has the game's information, and never a move
    NO_NODE = -1,
};

typedef int32_t NodeIndex;

typedef struct {
    NodeIndex parent;
    NodeIndex first_child; // goes on with the main line
    NodeIndex last_child;
    NodeIndex next_sibling;
    int32_t first_property;
    int32_t last_property;
    int32_t line;  // of the file, for messages; 0 if it has none
    Point move;    // POINT_NONE in a node that only remarks or sets up
    uint8_t color; // the Color that moves, or NO_COLOR
} TreeNode;

// One value. A property with several is as many of these.
typedef struct {
    char name[TREE_NAME_SIZE];
    uint32_t value; // where it begins in the tree's text
    int32_t next;
} TreeProperty;

// All zeros, then tree_clear. A node comes after its parent in `nodes`.
typedef struct {
    TreeNode *nodes;
    int node_count;
    int node_capacity;
    TreeProperty *properties;
    int property_count;
    int property_capacity;
    Buffer text; // UTF-8 without SGF's escapes, each value ended by a NUL
} MoveTree;

// Leaves a bare root.
void tree_clear(MoveTree *tree);
void tree_free(MoveTree *tree);

// Makes it the set-up stones and moves of this position. Node i + 1 holds moves[i].
void tree_from_position(MoveTree *tree, const Position *position);

// Adds a last child. Pointers to nodes do not outlast this.
NodeIndex tree_add_node(MoveTree *tree, NodeIndex parent, Color color, Point move);

// Each node before its descendants, and those before its next sibling. NO_NODE after the last.
NodeIndex tree_next(const MoveTree *tree, NodeIndex node);

// Whether it begins one of several variations, and how many variations end with it.
bool tree_is_branch(const MoveTree *tree, NodeIndex node);
int tree_branches_ended(const MoveTree *tree, NodeIndex node);

// Pointers to properties and values do not outlast these, so `value` must not be this tree's own.
// tree_set replaces the first value of that name, if there is one.
void tree_add(MoveTree *tree, NodeIndex node, const char *name, Text value);
void tree_set(MoveTree *tree, NodeIndex node, const char *name, const char *value);

// The first value of that name, or NULL.
const char *tree_value(const MoveTree *tree, NodeIndex node, const char *name);

// The last on the main line, where the game's information may stand anywhere. NULL if none.
const char *tree_game_value(const MoveTree *tree, const char *name);

// Adds all of a node's comments to `text`, a line apart.
void tree_comment(const MoveTree *tree, NodeIndex node, Buffer *text);

// How long a move took. SGF has no property for it, so ours is MS. -1 if it is not known.
void tree_set_move_ms(MoveTree *tree, NodeIndex node, int64_t ms);
int64_t tree_move_ms(const MoveTree *tree, NodeIndex node);

// A node's properties in order, ending with NULL.
static inline const TreeProperty *tree_first_property(const MoveTree *tree, NodeIndex node)
{
    int32_t first = tree->nodes[node].first_property;
    return first < 0 ? NULL : &tree->properties[first];
}

static inline const TreeProperty *tree_next_property(const MoveTree *tree,
                                                     const TreeProperty *property)
{
    return property->next < 0 ? NULL : &tree->properties[property->next];
}

static inline const char *tree_text(const MoveTree *tree, const TreeProperty *property)
{
    return tree->text.bytes + property->value;
}
