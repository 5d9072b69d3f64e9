#include "engine/queens/check.h"

#include <inttypes.h>
#include <stdlib.h>

#include "protocol/queens/board.h"
#include "protocol/text/fields.h"

enum { MAX_LISTED_CONFLICTS = 1000, QUICK_ROWS = 100000, BYTES_PER_ROW = 56 };

static const ArgSpec CHECK_ARGS[] = {
    {"solution", ARG_COLUMNS, "each row's column from 0, or null for an empty row",
     .required = true},
    {0},
};

static size_t rows_of(const Args *args)
{
    return json_array_size(args_value(args, "solution"));
}

static bool check_rows(const Args *args, Error *error)
{
    if (rows_of(args) == 0)
        return refuse(error, ERROR_BAD_ARGUMENT, "solution", "solution must have at least one row");
    return check_columns(args, "solution", (int64_t)rows_of(args), error);
}

static Cost check_cost(const Args *args)
{
    return (Cost){.quick = rows_of(args) <= QUICK_ROWS, .bytes = rows_of(args) * BYTES_PER_ROW};
}

static json_t *conflicts_to_json(const Conflicts *conflicts)
{
    json_t *array = json_array();
    for (size_t i = 0; i < conflicts->total && i < conflicts->capacity; i++) {
        Conflict pair = conflicts->pairs[i];
        json_array_append_new(array, json_pack("[[i,i],[i,i]]", pair.upper.row, pair.upper.column,
                                               pair.lower.row, pair.lower.column));
    }
    return array;
}

static json_t *run_check(Work *work)
{
    int32_t n = (int32_t)rows_of(work->args);
    int32_t *columns = columns_from_json(args_value(work->args, "solution"));
    Conflict pairs[MAX_LISTED_CONFLICTS];
    Conflicts conflicts = {pairs, .capacity = MAX_LISTED_CONFLICTS};
    bool checked = find_conflicts(columns, n, &conflicts);
    bool complete = true;
    for (int32_t row = 0; row < n; row++)
        complete = complete && columns[row] != NO_QUEEN;
    free(columns);
    if (!checked)
        return out_of_memory(work);

    json_t *reply = json_object();
    field_set_integer(reply, "n", n);
    field_set_boolean(reply, "valid", conflicts.total == 0);
    field_set_boolean(reply, "complete", complete);
    field_set(reply, "conflicts", conflicts_to_json(&conflicts));
    field_set_integer(reply, "conflict_count", (int64_t)conflicts.total);
    return reply;
}

static void describe_conflict(json_t *pair, Buffer *text)
{
    Square a = {0};
    Square b = {0};
    json_unpack(pair, "[[i,i],[i,i]]", &a.row, &a.column, &b.row, &b.column);
    buffer_printf(text, "  %d,%d and %d,%d share a %s\n", a.row, a.column, b.row, b.column,
                  a.column == b.column ? "column" : "diagonal");
}

static void describe_check(const json_t *reply, Buffer *text)
{
    if (field_boolean(reply, "valid")) {
        buffer_add_text(text,
                        field_boolean(reply, "complete")
                            ? "Valid: no queen attacks another.\n"
                            : "Valid so far: no queen attacks another, but a row is empty.\n");
        return;
    }
    const json_t *pairs = json_object_get(reply, "conflicts");
    int64_t total = field_integer(reply, "conflict_count");
    buffer_printf(text, "Not valid: %" PRId64 " attacking pair%s (row,column).\n", total,
                  total == 1 ? "" : "s");
    for (size_t i = 0; i < json_array_size(pairs); i++)
        describe_conflict(json_array_get(pairs, i), text);
    if (total > MAX_LISTED_CONFLICTS)
        buffer_printf(text, "  and %" PRId64 " more\n", total - MAX_LISTED_CONFLICTS);
}

static const FieldSpec CHECK_REPLY[] = {
    {"n", ALWAYS, &INTEGER, "the board's size"},
    {"valid", ALWAYS, &BOOLEAN, "no queen attacks another"},
    {"complete", ALWAYS, &BOOLEAN, "no row is empty"},
    {"conflicts", ALWAYS, ARRAY_OF(ARRAY_OF(ARRAY_OF(&INTEGER))),
     "the first 1000 attacking pairs of squares"},
    {"conflict_count", ALWAYS, &INTEGER, "all the attacking pairs"},
    {0},
};

const Op QUEENS_CHECK_OPS[] = {
    {
        .name = "queens.check",
        .summary = "Checks a whole or partial N-queens solution, and names the attacking pairs.",
        .args = {{CHECK_ARGS}},
        .reply = {.fields = CHECK_REPLY},
        .repeatable = true,
        .phrases = {{"queens check", .positional = {"solution"}}},
        .examples = {{"queens check 1 3 0 2", "name the queens that attack"}},
        .check = check_rows,
        .cost = check_cost,
        .run = run_check,
        .describe = describe_check,
    },
    {0},
};
