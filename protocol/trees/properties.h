// What SGF's properties mean, and how their values spell points. Any thread.
#pragma once

#include "protocol/trees/tree.h"

typedef enum {
    PROPERTY_OTHER, // kept, but not understood
    PROPERTY_FILE,  // about the file and its board, such as CA and SZ
    PROPERTY_INFO,  // about the game, such as DT
    PROPERTY_COMMENT,
    PROPERTY_LABEL,
    PROPERTY_MARK,
    PROPERTY_GLYPH, // a verdict on the move
    PROPERTY_SET_UP,
    PROPERTY_TURN,
    PROPERTY_TIME,
    PROPERTY_KIND_COUNT,
} PropertyKind;

typedef struct {
    const char *name;
    PropertyKind kind;
    const char *word;  // in a tree's JSON
    const char *value; // the one that `word` stands for, or NULL for any
} PropertySpec;

// Never NULL: an unknown name is PROPERTY_OTHER.
const PropertySpec *property_spec(const char *name, const char *value);

// NULL if that kind has no such word.
const PropertySpec *property_for_word(PropertyKind kind, const char *word);

// Capitals, after at most one digit, and short enough for a tree.
bool property_name_is_valid(const char *name);

// Columns and rows from 0 at the top left, both ends included.
typedef struct {
    int left;
    int top;
    int right;
    int bottom;
} PointBlock;

// Reads "hh", or two corners as in "aa:cc".
bool block_parse(Text value, PointBlock *block);

static inline int block_area(const PointBlock *block)
{
    return (block->right - block->left + 1) * (block->bottom - block->top + 1);
}

// How much a value counts toward TREE_MAX_VALUES.
int property_weight(const char *name, const char *value);

// Two letters, on a board of this height. POINT_NONE if they are no point of that board.
Point sgf_point_parse(Text value, int width, int height);
void sgf_point_write(Point point, int height, Buffer *text);

// Adds a value that is a point or, with `label`, a point and its text.
void tree_add_point(MoveTree *tree, NodeIndex node, const char *name, Point point, int height,
                    const char *label);

// Gives the root the position's set-up stones and, where it matters, who begins.
void tree_add_set_up(MoveTree *tree, const Position *position);
