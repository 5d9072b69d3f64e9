#include "protocol/trees/properties.h"

#include <ctype.h>
#include <string.h>

#include "engine/common/numbers.h"
#include "protocol/text/memory.h"

static const PropertySpec SPECS[] = {
    {"C", PROPERTY_COMMENT, "", NULL},         {"LB", PROPERTY_LABEL, "", NULL},
    {"MS", PROPERTY_TIME, "", NULL},           {"PL", PROPERTY_TURN, "", NULL},
    {"AB", PROPERTY_SET_UP, "black", NULL},    {"AW", PROPERTY_SET_UP, "white", NULL},
    {"AE", PROPERTY_SET_UP, "empty", NULL},    {"CR", PROPERTY_MARK, "circle", NULL},
    {"MA", PROPERTY_MARK, "cross", NULL},      {"SQ", PROPERTY_MARK, "square", NULL},
    {"TR", PROPERTY_MARK, "triangle", NULL},   {"TE", PROPERTY_GLYPH, "!", "1"},
    {"TE", PROPERTY_GLYPH, "!!", "2"},         {"BM", PROPERTY_GLYPH, "?", "1"},
    {"BM", PROPERTY_GLYPH, "??", "2"},         {"IT", PROPERTY_GLYPH, "!?", ""},
    {"DO", PROPERTY_GLYPH, "?!", ""},          {"PB", PROPERTY_INFO, "black_name", NULL},
    {"PW", PROPERTY_INFO, "white_name", NULL}, {"BR", PROPERTY_INFO, "black_rank", NULL},
    {"WR", PROPERTY_INFO, "white_rank", NULL}, {"BT", PROPERTY_INFO, "black_team", NULL},
    {"WT", PROPERTY_INFO, "white_team", NULL}, {"RE", PROPERTY_INFO, "result", NULL},
    {"RU", PROPERTY_INFO, "rules", NULL},      {"GN", PROPERTY_INFO, "title", NULL},
    {"DT", PROPERTY_INFO, "date", NULL},       {"EV", PROPERTY_INFO, "event", NULL},
    {"RO", PROPERTY_INFO, "round", NULL},      {"PC", PROPERTY_INFO, "place", NULL},
    {"ON", PROPERTY_INFO, "opening", NULL},    {"TM", PROPERTY_INFO, "time", NULL},
    {"OT", PROPERTY_INFO, "overtime", NULL},   {"GC", PROPERTY_INFO, "summary", NULL},
    {"AN", PROPERTY_INFO, "annotator", NULL},  {"US", PROPERTY_INFO, "recorder", NULL},
    {"SO", PROPERTY_INFO, "source", NULL},     {"CP", PROPERTY_INFO, "copyright", NULL},
    {"FF", PROPERTY_FILE, "", NULL},           {"GM", PROPERTY_FILE, "", NULL},
    {"CA", PROPERTY_FILE, "", NULL},           {"AP", PROPERTY_FILE, "", NULL},
    {"ST", PROPERTY_FILE, "", NULL},           {"SZ", PROPERTY_FILE, "", NULL},
};

const PropertySpec *property_spec(const char *name, const char *value)
{
    static const PropertySpec OTHER = {"", PROPERTY_OTHER, "", NULL};
    for (const PropertySpec *spec = SPECS; spec < SPECS + COUNT_OF(SPECS); spec++)
        if (spec->name[0] == name[0] && strcmp(spec->name, name) == 0 &&
            (spec->value == NULL || strcmp(spec->value, value) == 0))
            return spec;
    return &OTHER;
}

const PropertySpec *property_for_word(PropertyKind kind, const char *word)
{
    for (const PropertySpec *spec = SPECS; spec < SPECS + COUNT_OF(SPECS); spec++)
        if (spec->kind == kind && strcmp(spec->word, word) == 0)
            return spec;
    return NULL;
}

bool property_name_is_valid(const char *name)
{
    const char *letters = name + (isdigit((unsigned char)*name) != 0);
    size_t count = strspn(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return count > 0 && letters[count] == '\0' && strlen(name) < TREE_NAME_SIZE;
}

static bool read_letters(const char *letters, int *column, int *row)
{
    *column = tolower((unsigned char)letters[0]) - 'a';
    *row = tolower((unsigned char)letters[1]) - 'a';
    return isalpha((unsigned char)letters[0]) && isalpha((unsigned char)letters[1]);
}

bool block_parse(Text value, PointBlock *block)
{
    bool has_corners = value.length == strlen("aa:cc") && value.bytes[2] == ':';
    int x[2];
    int y[2];
    if ((!has_corners && value.length != 2) || !read_letters(value.bytes, &x[0], &y[0]) ||
        !read_letters(value.bytes + (has_corners ? 3 : 0), &x[1], &y[1]))
        return false;
    *block = (PointBlock){int_min(x[0], x[1]), int_min(y[0], y[1]), int_max(x[0], x[1]),
                          int_max(y[0], y[1])};
    return true;
}

int property_weight(const char *name, const char *value)
{
    PropertyKind kind = property_spec(name, value)->kind;
    PointBlock block;
    if ((kind != PROPERTY_SET_UP && kind != PROPERTY_MARK) ||
        !block_parse(text_trim(text_of(value)), &block))
        return 1;
    return block_area(&block);
}

Point sgf_point_parse(Text value, int width, int height)
{
    int column;
    int row;
    if (value.length != 2 || !read_letters(value.bytes, &column, &row) || column >= width ||
        row >= height)
        return POINT_NONE;
    return point_at(column, height - 1 - row);
}

void sgf_point_write(Point point, int height, Buffer *text)
{
    char letters[] = {(char)('a' + point_x(point)), (char)('a' + height - 1 - point_y(point))};
    buffer_add(text, letters, sizeof letters);
}

void tree_add_point(MoveTree *tree, NodeIndex node, const char *name, Point point, int height,
                    const char *label)
{
    Buffer value = {0};
    sgf_point_write(point, height, &value);
    if (label != NULL)
        buffer_printf(&value, ":%s", label);
    tree_add(tree, node, name, (Text){value.bytes, value.length});
    buffer_free(&value);
}

void tree_add_set_up(MoveTree *tree, const Position *position)
{
    bool any = false;
    for (Color color = BLACK; color <= WHITE; color++) {
        Point stones[BOARD_MAX_POINTS];
        int count = position_set_up_stones(position, color, stones);
        for (int i = 0; i < count; i++)
            tree_add_point(tree, TREE_ROOT, color == BLACK ? "AB" : "AW", stones[i],
                           position->height, NULL);
        any |= count > 0;
    }
    if (any || position->first != BLACK)
        tree_set(tree, TREE_ROOT, "PL", position->first == BLACK ? "B" : "W");
}
