#include "tests/support/cases.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/gomoku/rules/notation.h"
#include "tests/unit.h"

static json_t *load_rows(const char *path)
{
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        fail_msg("cannot open %s", path);
        return NULL;
    }
    json_t *rows = json_array();
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, file) > 1)
        assert_int_equal(json_array_append_new(rows, json_loads(line, 0, NULL)), 0);
    free(line);
    fclose(file);
    assert_true(json_array_size(rows) > 0);
    return rows;
}

json_t *cases_load(const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/tests/data/%s", SOURCE_DIR, name);
    return load_rows(path);
}

const char *shared_path(const char *name)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/../shared/data/%s", SOURCE_DIR, name);
    if (access(path, R_OK) != 0) {
        print_message("skipped: ../shared/data/%s is absent\n", name);
        skip();
    }
    return path;
}

json_t *cases_load_shared(const char *name)
{
    return load_rows(shared_path(name));
}

Point point_named(const char *name)
{
    Point point = POINT_NONE;
    assert_true(point_parse(name, strlen(name), &point));
    return point;
}

static Point listed_point(const json_t *names, size_t index)
{
    return point_named(json_string_value(json_array_get(names, index)));
}

bool case_lists(const json_t *names, Point point)
{
    for (size_t i = 0; i < json_array_size(names); i++)
        if (listed_point(names, i) == point)
            return true;
    return false;
}

static int integer_or(const json_t *row, const char *key, int fallback)
{
    const json_t *value = json_object_get(row, key);
    return value != NULL ? (int)json_integer_value(value) : fallback;
}

Position case_position(const json_t *row, Rule default_rule)
{
    Rule rule = default_rule;
    const char *rule_text = json_string_value(json_object_get(row, "rule"));
    assert_true(rule_text == NULL || rule_parse(rule_text, &rule));
    const char *turn = json_string_value(json_object_get(row, "turn"));
    int side = integer_or(row, "size", BOARD_DEFAULT_SIDE);

    Position position;
    position_init(&position, rule, integer_or(row, "width", side), integer_or(row, "height", side),
                  turn != NULL && strcmp(turn, "white") == 0 ? WHITE : BLACK);
    for (Color color = BLACK; color <= WHITE; color++) {
        const json_t *stones = json_object_get(row, color_name(color));
        for (size_t i = 0; i < json_array_size(stones); i++)
            assert_int_equal(position_set_up(&position, listed_point(stones, i), color),
                             MOVE_LEGAL);
    }
    assert_true(position_finish_set_up(&position));
    const json_t *moves = json_object_get(row, "moves");
    for (size_t i = 0; i < json_array_size(moves); i++)
        assert_int_equal(position_play(&position, listed_point(moves, i)), MOVE_LEGAL);
    return position;
}

// Takes the next of the names that spaces separate.
static bool next_point(const char **names, Point *point)
{
    *names += strspn(*names, " ");
    size_t length = strcspn(*names, " ");
    assert_true(length == 0 || point_parse(*names, length, point));
    *names += length;
    return length > 0;
}

void play_moves(Position *position, const char *moves)
{
    for (Point move = POINT_NONE; next_point(&moves, &move);)
        assert_int_equal(position_play(position, move), MOVE_LEGAL);
}

Position position_after(Rule rule, int side, const char *moves)
{
    Position position;
    position_init(&position, rule, side, side, BLACK);
    play_moves(&position, moves);
    return position;
}

Position position_with(Rule rule, int side, const char *black, const char *white, Color turn)
{
    Position position;
    position_init(&position, rule, side, side, turn);
    const char *stones[] = {[BLACK] = black, [WHITE] = white};
    for (Color color = BLACK; color <= WHITE; color++)
        for (Point point = POINT_NONE; next_point(&stones[color], &point);)
            assert_int_equal(position_set_up(&position, point, color), MOVE_LEGAL);
    assert_true(position_finish_set_up(&position));
    return position;
}
