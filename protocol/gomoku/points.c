#include "protocol/gomoku/points.h"

#include <ctype.h>
#include <string.h>

#include "engine/common/once.h"
#include "engine/gomoku/rules/notation.h"
#include "protocol/text/buffer.h"

enum { ROW_CEILING = 1000 }; // past every board, and far from overflow

typedef struct {
    Text name; // empty at the end of the list
    bool is_pass;
    int x;
    int y;
} Written;

static void advance(Text *text, size_t length)
{
    text->bytes += length;
    text->length -= length;
}

// Takes the next point off `rest`. False, with what is there instead in `written`, if it is none.
static bool next_point(Text *rest, Written *written)
{
    for (*rest = text_trim(*rest); rest->length && strchr(",;_/-.", rest->bytes[0]);) {
        advance(rest, 1);
        *rest = text_trim(*rest);
    }
    *written = (Written){.name = *rest};
    if (rest->length == 0)
        return true;

    size_t length = strlen("pass");
    written->is_pass = rest->length >= length && text_is((Text){rest->bytes, length}, "pass");
    if (!written->is_pass) {
        int row = 0;
        for (length = 1; length < rest->length && isdigit((unsigned char)rest->bytes[length]);
             length++)
            row = row < ROW_CEILING ? 10 * row + (rest->bytes[length] - '0') : row;
        if (!isalpha((unsigned char)rest->bytes[0]) || length == 1) {
            written->name = text_next_word(rest);
            return false;
        }
        written->x = tolower((unsigned char)rest->bytes[0]) - 'a';
        written->y = row - 1;
    }
    written->name.length = length;
    advance(rest, length);
    return true;
}

bool points_look_alike(Text text)
{
    Written written;
    bool any = false;
    while (next_point(&text, &written)) {
        if (written.name.length == 0)
            return any;
        any = true;
    }
    return false;
}

static bool add_written(Text rest, const char *field, const Position *board, PointList *list,
                        Error *error)
{
    Written written;
    while (next_point(&rest, &written)) {
        if (written.name.length == 0)
            return true;
        if (!written.is_pass && !position_contains(board, written.x, written.y))
            return refuse(error, ERROR_BAD_ARGUMENT, field,
                          "%.*s is off the board, which runs from a1 to %c%d",
                          TEXT_QUOTE(written.name), 'a' + board->width - 1, board->height);
        if (list->count == POSITION_MAX_MOVES)
            return refuse(error, ERROR_TOO_LARGE, field, "%s may hold %d points at most", field,
                          POSITION_MAX_MOVES);
        list->points[list->count++] = written.is_pass ? POINT_PASS : point_at(written.x, written.y);
    }
    return refuse(error, ERROR_BAD_ARGUMENT, field,
                  "\"%.*s\" is not a point: write a column letter, then a row number, like h8",
                  TEXT_QUOTE(written.name));
}

static bool add_points(const json_t *string, const char *field, const Position *board,
                       PointList *list, Error *error)
{
    Buffer narrowed = {0};
    buffer_add_narrowed(&narrowed, json_string_value(string), json_string_length(string));
    bool added = add_written(text_of(buffer_text(&narrowed)), field, board, list, error);
    buffer_free(&narrowed);
    return added;
}

bool points_from_args(const Args *args, const char *name, const Position *board, PointList *list,
                      Error *error)
{
    const json_t *value = args_value(args, name);
    list->count = 0;
    if (json_is_string(value))
        return add_points(value, name, board, list, error);
    for (size_t i = 0; i < json_array_size(value); i++) {
        int count = list->count;
        if (!add_points(json_array_get(value, i), name, board, list, error))
            return false;
        if (list->count == count)
            return refuse(error, ERROR_BAD_ARGUMENT, name, "%s[%zu] is empty", name, i);
    }
    return true;
}

bool point_from_args(const Args *args, const char *name, const Position *board, Point *point,
                     Error *error)
{
    PointList list;
    if (!points_from_args(args, name, board, &list, error))
        return false;
    if (list.count != 1)
        return refuse(error, ERROR_BAD_ARGUMENT, name, "%s must be one point, like h8, but has %d",
                      name, list.count);
    *point = list.points[0];
    return true;
}

// Points are most of every state, so each has one string that all share. Like json_true, it counts
// no references, and is never freed.
json_t *point_to_json(Point point)
{
    static json_t *strings[POINT_LIMIT];
    static Once filled;
    char name[POINT_NAME_SIZE];
    if (point < 0)
        return json_string_nocheck(point_name(point, name));
    if (once_begin(&filled)) {
        for (int each = 0; each < POINT_LIMIT; each++) {
            strings[each] = json_string_nocheck(point_name((Point)each, name));
            strings[each]->refcount = SIZE_MAX;
        }
        once_end(&filled);
    }
    return strings[point];
}

json_t *points_to_json(const Point *points, int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(array, point_to_json(points[i]));
    return array;
}
