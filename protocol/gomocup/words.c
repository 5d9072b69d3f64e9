#include "protocol/gomocup/words.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { EXACTLY_FIVE = 1, RENJU = 4, CARO = 8 };

const char *gomocup_line_add(GomocupLine *line, char byte)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (byte != '\n' && byte != '\r') {
        if (line->length < sizeof line->text - 1)
            line->text[line->length++] = byte;
        return NULL;
    }
    line->text[line->length] = '\0';
    line->length = 0;
    bool marked = strncmp(line->text, byte_order_mark, strlen(byte_order_mark)) == 0;
    return line->text + (marked ? strlen(byte_order_mark) : 0);
}

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

bool gomocup_take_word(const char **text, const char *word)
{
    const char *start = skip_spaces(*text);
    size_t length = strlen(word);
    if (strncasecmp(start, word, length) != 0 || isalnum((unsigned char)start[length]) ||
        start[length] == '_')
        return false;
    *text = start + length;
    return true;
}

bool gomocup_take_number(const char **text, int64_t *number)
{
    const char *start = skip_spaces(*text);
    start += *start == ',';
    char *end;
    *number = strtoll(start, &end, 10);
    if (end == start)
        return false;
    *text = end;
    return true;
}

bool gomocup_take_point(const char **text, int width, int height, Point *point)
{
    const char *rest = *text;
    int64_t x;
    int64_t y;
    if (!gomocup_take_number(&rest, &x) || !gomocup_take_number(&rest, &y))
        return false;
    if (x == -1 && y == -1)
        *point = POINT_PASS;
    else if (x >= 0 && x < width && y >= 0 && y < height)
        *point = point_at((int)x, (int)y);
    else
        return false;
    *text = rest;
    return true;
}

bool gomocup_is_blank(const char *text)
{
    return *skip_spaces(text) == '\0';
}

const char *gomocup_point_name(Point point, char buffer[GOMOCUP_POINT_SIZE])
{
    bool pass = point == POINT_PASS;
    snprintf(buffer, GOMOCUP_POINT_SIZE, "%d,%d", pass ? -1 : point_x(point),
             pass ? -1 : point_y(point));
    return buffer;
}

Rule gomocup_rule(int64_t mask)
{
    if (mask & RENJU)
        return RULE_RENJU;
    if (mask & CARO)
        return mask & EXACTLY_FIVE ? RULE_CARO : RULE_CARO_OVERLINE;
    return mask & EXACTLY_FIVE ? RULE_STANDARD : RULE_FREESTYLE;
}

int gomocup_rule_mask(Rule rule)
{
    static const int masks[RULE_COUNT] = {
        [RULE_STANDARD] = EXACTLY_FIVE,
        [RULE_RENJU] = RENJU,
        [RULE_CARO] = CARO | EXACTLY_FIVE,
        [RULE_CARO_OVERLINE] = CARO,
    };
    return masks[rule];
}
