// Trees in requests and replies. The moves are one string, "h8 i9 (i7 g9) (j8)", whose nodes are
// numbered as written, after the root's 0. Each kind of remark is an object keyed by those numbers.
// A JSON object for each node would cost a large tree fifty times the memory. Any thread.
#pragma once

#include "protocol/text/error.h"
#include "protocol/trees/tree.h"
#include "protocol/wire/spec.h"

// What a tree's JSON says beside its nodes.
typedef struct {
    Rule rule;
    bool rule_guessed;
    int width;
    int height;
    Color first; // who moves first, where `colors` does not say
} TreeBoard;

extern const ValueSpec TREE_SPEC;

json_t *tree_to_json(const MoveTree *tree, const TreeBoard *board);

// `tree` is a bare root.
bool tree_from_json(const json_t *object, MoveTree *tree, TreeBoard *board, Error *error);

// The game's information alone: {"date": ..., "event": ...}.
json_t *tree_info_to_json(const MoveTree *tree);
bool tree_info_from_json(const json_t *info, MoveTree *tree, Error *error);
