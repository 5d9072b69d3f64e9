#include "engine/gomoku/rules/notation.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char pass_name[POINT_NAME_SIZE] = "pass";

static const char *const rule_names[RULE_COUNT] = {
    [RULE_FREESTYLE] = "freestyle", [RULE_STANDARD] = "standard",           [RULE_RENJU] = "renju",
    [RULE_CARO] = "caro",           [RULE_CARO_OVERLINE] = "caro-overline",
};

bool point_parse(const char *text, size_t length, Point *point)
{
    for (; length > 0 && isspace((unsigned char)*text); length--)
        text++;
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    if (length == strlen(pass_name) && strncasecmp(text, pass_name, length) == 0) {
        *point = POINT_PASS;
        return true;
    }
    if (length < 2 || length > 3)
        return false;

    int column = tolower((unsigned char)text[0]) - 'a';
    int row = 0;
    for (size_t i = 1; i < length; i++) {
        if (!isdigit((unsigned char)text[i]))
            return false;
        row = row * 10 + (text[i] - '0');
    }
    if (column < 0 || column >= BOARD_MAX_SIDE || row < 1 || row > BOARD_MAX_SIDE)
        return false;
    *point = point_at(column, row - 1);
    return true;
}

const char *point_name(Point point, char buffer[POINT_NAME_SIZE])
{
    if (point == POINT_PASS)
        return memcpy(buffer, pass_name, sizeof pass_name);
    int row = point_y(point) + 1;
    char *next = buffer;
    *next++ = (char)('a' + point_x(point));
    if (row >= 10)
        *next++ = (char)('0' + row / 10);
    *next++ = (char)('0' + row % 10);
    *next = '\0';
    return buffer;
}

bool rule_parse(const char *text, Rule *rule)
{
    for (Rule candidate = 0; candidate < RULE_COUNT; candidate++) {
        if (strcasecmp(text, rule_names[candidate]) == 0) {
            *rule = candidate;
            return true;
        }
    }
    return false;
}

const char *rule_name(Rule rule)
{
    return rule_names[rule];
}

const char *color_name(Color color)
{
    return color == BLACK ? "black" : "white";
}
