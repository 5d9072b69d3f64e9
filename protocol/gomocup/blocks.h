// The moves that a Yixin-Board user has told the brain not to choose. A plain value, empty when
// all zeros; any thread.
#pragma once

#include "engine/gomoku/rules/point_set.h"
#include "protocol/gomocup/stones.h"

enum { BLOCKS_MAX_PATHS = 256 };

// The moves blocked in one position.
typedef struct {
    uint64_t key;
    PointSet moves;
} BlockedPath;

typedef struct {
    PointSet everywhere;
    PointSet by_color[2];
    int path_count;
    BlockedPath paths[BLOCKS_MAX_PATHS];
} Blocks;

// Blocks or frees the last of `line` after the moves before it. False if there is no room.
bool blocks_set_path(Blocks *blocks, const Stones *line, bool blocked);

PointSet blocks_in_position(const Blocks *blocks, const Position *position);
