// What the brain says about a search: a line for the manager's log and, for Yixin-Board, marks and
// win rates on the board while it runs. Writes to standard output, on the searching thread.
#pragma once

#include "engine/gomoku/search/search.h"
#include "protocol/gomocup/session.h"

typedef struct {
    const GomocupSession *session;
    bool quiet; // nothing for the log
    Micros asked;
} Display;

enum { DISPLAY_NAME_SIZE = 16 };

// A point as Yixin-Board labels it, such as "H8". Returns `buffer`.
const char *display_name(const Position *position, Point point, char buffer[DISPLAY_NAME_SIZE]);

// One line of `x,y` points.
void display_points(const Point *points, int count);

// Makes a search under these limits show its progress, if the manager has asked for that.
void display_follow(Display *display, SearchLimits *limits);

void display_result(const Display *display, const SearchResult *result);
