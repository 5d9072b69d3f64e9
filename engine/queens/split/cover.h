// Groups sets of odd rows by shared prefixes. A prefix is all of a set's rows but two, and its
// queens are placed once for the whole group. Prefixes share their own first rows in the same way.
// Plain values; any thread.
#pragma once

#include "engine/queens/split/quarters.h"

enum {
    MOST_BLOCK_SETS = 462, // 11 choose 5
    MOST_GROUP_SETS = 36,
    LAST_ROWS = 2,
};

typedef struct {
    LineSet prefix;
    uint8_t rows[MOST_LINES]; // the prefix's, in the order to place them
    int first;                // in Cover.members
    int count;
} Group;

typedef struct {
    int group_count;
    Group groups[MOST_BLOCK_SETS];     // those whose first rows agree are neighbours
    uint16_t members[MOST_BLOCK_SETS]; // places in the array of sets
} Cover;

// The sets differ, and are of one size. With fewer than two rows, each is its own prefix.
void cover_sets(Cover *cover, const Lines *rows, const LineSet *sets, int count);
