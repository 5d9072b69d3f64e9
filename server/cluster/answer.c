#include "server/cluster/answer.h"

#include "engine/gomoku/classic/classic.h"
#include "engine/gomoku/eval/score.h"
#include "engine/gomoku/rules/notation.h"
#include "protocol/gomoku/position.h"
#include "protocol/text/fields.h"
#include "server/cluster/message.h"

json_t *answer_of_shards(uint64_t first, uint64_t shards, const Tally *tally)
{
    json_t *terms = json_array();
    for (size_t i = 0; i < TALLY_TERMS; i++)
        json_array_append_new(terms, json_integer((json_int_t)tally->terms[i]));
    return json_pack("{s:I, s:I, s:o}", "first", (json_int_t)first, "shards", (json_int_t)shards,
                     "tally", terms);
}

// Every solution is a permutation.
static int64_t most_solutions(int n)
{
    int64_t permutations = 1;
    for (int i = 2; i <= n; i++)
        if (__builtin_mul_overflow(permutations, i, &permutations))
            return INT64_MAX;
    return permutations;
}

bool answer_read_shards(const json_t *answer, int n, uint64_t first, uint64_t shards, Tally *tally,
                        Error *error)
{
    int64_t echo;
    if (!message_integer(answer, "first", (int64_t)first, (int64_t)first, &echo, error) ||
        !message_integer(answer, "shards", (int64_t)shards, (int64_t)shards, &echo, error))
        return refuse(error, ERROR_CONFLICT, NULL, "the answer is not for the task's shards");
    const json_t *terms = json_object_get(answer, "tally");
    if (json_array_size(terms) != TALLY_TERMS)
        return refuse(error, ERROR_BAD_ARGUMENT, "tally", "a tally has %d terms", TALLY_TERMS);
    for (size_t i = 0; i < TALLY_TERMS; i++) {
        const json_t *term = json_array_get(terms, i);
        int64_t value = json_integer_value(term);
        if (!json_is_integer(term) || value < 0 || value > most_solutions(n))
            return refuse(error, ERROR_BAD_ARGUMENT, "tally", "the tally is impossible for n=%d",
                          n);
        tally->terms[i] = (uint64_t)value;
    }
    return true;
}

static bool read_point(const json_t *name, Point *point, Error *error)
{
    return (json_is_string(name) &&
            point_parse(json_string_value(name), json_string_length(name), point)) ||
           refuse(error, ERROR_BAD_ARGUMENT, "pv", "a line holds something that is not a point");
}

static bool has_legal_point(const Position *position)
{
    for (int y = 0; y < position->height; y++)
        for (int x = 0; x < position->width; x++)
            if (position_check(position, point_at(x, y)) == MOVE_LEGAL)
                return true;
    return false;
}

static bool read_moves(const json_t *moves, const Position *start, SearchLine *line, Error *error)
{
    size_t length = json_array_size(moves);
    if (length < 1 || length > SEARCH_MAX_PV)
        return refuse(error, ERROR_BAD_ARGUMENT, "pv", "a line has 1 to %d moves", SEARCH_MAX_PV);
    line->length = (int)length;
    Position position = *start;
    for (size_t i = 0; i < length; i++)
        if (!read_point(json_array_get(moves, i), &line->pv[i], error) ||
            !position_play_or_refuse(&position, line->pv[i], "pv", error))
            return false;
    return line->pv[0] != POINT_PASS || !has_legal_point(start) ||
           refuse(error, ERROR_NOT_ALLOWED, "pv", "the move is a pass, with points left to play");
}

static bool read_line(const json_t *object, const SearchTask *task, SearchLine *line, Error *error)
{
    int64_t most = task->settings.engine == ENGINE_MAIN ? SCORE_WIN : CLASSIC_INFINITY;
    int64_t score;
    int64_t win_in = 0;
    if (!message_integer(object, "score", -most, most, &score, error) ||
        (field_has(object, "win_in") && !message_integer(object, "win_in", -POSITION_MAX_MOVES,
                                                         POSITION_MAX_MOVES, &win_in, error)))
        return false;
    line->score = (Score)score;
    line->win_in = (int)win_in;
    return read_moves(json_object_get(object, "pv"), &task->position, line, error);
}

static bool read_lines(const json_t *lines, const SearchTask *task, SearchResult *result,
                       Error *error)
{
    size_t count = json_array_size(lines);
    if (count < 1 || count > (size_t)task->lines)
        return refuse(error, ERROR_BAD_ARGUMENT, "lines", "there must be 1 to %d lines",
                      task->lines);
    result->line_count = (int)count;
    for (size_t i = 0; i < count; i++) {
        if (!read_line(json_array_get(lines, i), task, &result->lines[i], error))
            return false;
        for (size_t j = 0; j < i; j++)
            if (result->lines[j].pv[0] == result->lines[i].pv[0])
                return refuse(error, ERROR_BAD_ARGUMENT, "lines", "two lines begin alike");
    }
    return true;
}

bool answer_read_search(const json_t *answer, const SearchTask *task, SearchResult *result,
                        Error *error)
{
    int64_t depth;
    int64_t nodes;
    if (!message_integer(answer, "depth", 0, POSITION_MAX_MOVES, &depth, error) ||
        !message_integer(answer, "nodes", 0, INT64_MAX, &nodes, error))
        return false;
    *result = (SearchResult){.depth = (int)depth, .nodes = (uint64_t)nodes, .line_count = 1};
    return task->lines ? read_lines(json_object_get(answer, "lines"), task, result, error)
                       : read_line(answer, task, &result->lines[0], error);
}
