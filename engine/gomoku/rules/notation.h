// The names of points, rules and colours as people write them: "h8", "pass", "renju", "black".
// Pure functions; any thread.
#pragma once

#include <stddef.h>

#include "engine/gomoku/rules/types.h"

enum { POINT_NAME_SIZE = sizeof "pass" };

// Reads a point of the largest board, or "pass", in either letter case and with spaces around.
bool point_parse(const char *text, size_t length, Point *point);

// Writes a point or a pass in lower case, and returns `buffer`.
const char *point_name(Point point, char buffer[POINT_NAME_SIZE]);

// Reads a rule's name in either letter case.
bool rule_parse(const char *text, Rule *rule);

const char *rule_name(Rule rule);

// "black" or "white".
const char *color_name(Color color);
