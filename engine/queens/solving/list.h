// Lists solutions in lexicographic order, starting anywhere: a page costs the same at any depth.
// Everything given stays the caller's; runs on the caller's thread.
#pragma once

#include "engine/queens/board.h"
#include "engine/queens/effort.h"

enum { LIST_MAX_N = 64 };

typedef struct {
    const int32_t *after; // n columns, or NULL to start from the beginning
    bool unique;          // only the first of a solution's images that fit the board
    bool (*take)(void *context, const int32_t *columns); // false to end the listing
    void *context;
} Listing;

typedef enum { LIST_EXHAUSTED, LIST_ENDED_BY_CALLER, LIST_EXPIRED, LIST_NO_MEMORY } ListEnd;

ListEnd queens_list(const QueensBoard *board, const Listing *listing, const Control *control);
