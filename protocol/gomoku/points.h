// Points in requests and replies: "h8", lists such as "H8,I9" or "h8i9", and arrays of names.
// Any thread.
#pragma once

#include "engine/gomoku/rules/position.h"
#include "protocol/wire/args.h"

typedef struct {
    int count;
    Point points[POSITION_MAX_MOVES];
} PointList;

// Whether the text is written like one or more points, on whatever board.
bool points_look_alike(Text text);

// Reads an ARG_POINTS argument; absent is an empty list. Each must be on `board`, or a pass.
bool points_from_args(const Args *args, const char *name, const Position *board, PointList *list,
                      Error *error);

// Reads an ARG_POINT argument, likewise.
bool point_from_args(const Args *args, const char *name, const Position *board, Point *point,
                     Error *error);

json_t *point_to_json(Point point);
json_t *points_to_json(const Point *points, int count);
