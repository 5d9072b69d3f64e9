// The words of the Gomocup protocol, for brains and managers alike: keywords, numbers and rules.
// Each reader moves `*text` past what it took, and only on success. Pure functions; any thread.
#pragma once

#include <stddef.h>

#include "engine/gomoku/rules/types.h"

enum {
    GOMOCUP_LINE_SIZE = 512, // the rest of a longer line is dropped
    GOMOCUP_CONTINUOUS = 2,  // a bit of `INFO rule`: play goes on after a five
};

// Gathers bytes into lines. Start with all zeros.
typedef struct {
    char text[GOMOCUP_LINE_SIZE];
    size_t length;
} GomocupLine;

// At a CR or an LF, returns the line without a byte-order mark, good until the next call.
// Otherwise NULL.
const char *gomocup_line_add(GomocupLine *line, char byte);

// A whole word, in either letter case.
bool gomocup_take_word(const char **text, const char *word);

// An integer, after any spaces and one comma.
bool gomocup_take_number(const char **text, int64_t *number);

// `x,y` on a board of this size, or `-1,-1` for a pass.
bool gomocup_take_point(const char **text, int width, int height, Point *point);

bool gomocup_is_blank(const char *text);

enum { GOMOCUP_POINT_SIZE = 16 };

// Writes `x,y` and returns `buffer`.
const char *gomocup_point_name(Point point, char buffer[GOMOCUP_POINT_SIZE]);

Rule gomocup_rule(int64_t mask);
int gomocup_rule_mask(Rule rule);
