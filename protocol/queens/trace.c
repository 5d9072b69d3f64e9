#include "protocol/queens/trace.h"

#include <inttypes.h>

#include "protocol/queens/board.h"
#include "protocol/text/fields.h"

static const FieldSpec BACKTRACK_FIELDS[] = {
    {"action", ALWAYS, ONE_OF("place", "remove"), "what was done with a queen"},
    {"row", ALWAYS, &INTEGER, "its row"},
    {"column", ALWAYS, &INTEGER, "its column"},
    {0},
};

static const FieldSpec TERM_FIELDS[TERM_COUNT + 1] = {
    [TERM_QUEENS] = {"queens", SOMETIMES, &INTEGER, "classic: 3000 for each queen"},
    [TERM_ROWS] = {"rows", SOMETIMES, &INTEGER, "classic: for the queens' rows"},
    [TERM_COLUMNS] = {"columns", SOMETIMES, &INTEGER, "classic: for the queens' columns"},
    [TERM_SAFE_SQUARES] = {"safe_squares", SOMETIMES, &INTEGER, "classic: for the safe squares"},
    [TERM_ROOM] = {"room", SOMETIMES, &INTEGER, "improved: n for each safe square"},
    [TERM_CENTRE] = {"centre", SOMETIMES, &INTEGER, "improved: how central the new queen is"},
};

static const FieldSpec DROPPED_FIELDS[] = {
    {"column", ALWAYS, &INTEGER, "a safe square of the row"},
    {"starves", ALWAYS, ONE_OF("row", "column"), "what a queen there leaves with no safe square"},
    {"line", ALWAYS, &INTEGER, "which row or column that is"},
    {0},
};

static const FieldSpec CHILD_FIELDS[] = {
    {"column", ALWAYS, &INTEGER, "where the row's queen could go"},
    {"f", ALWAYS, &INTEGER, "its value to the heuristic"},
    {"terms", ALWAYS, OBJECT_OF(TERM_FIELDS), "what f is the sum of"},
    {0},
};

static const FieldSpec EXPANSION_FIELDS[] = {
    {"placement", ALWAYS, ARRAY_OF(OR_NULL(&INTEGER)), "the board that was expanded"},
    {"row", ALWAYS, &INTEGER, "the row to fill"},
    {"children", ALWAYS, ARRAY_OF(OBJECT_OF(CHILD_FIELDS)), "the ways to fill it"},
    {"dropped", ALWAYS, ARRAY_OF(OBJECT_OF(DROPPED_FIELDS)), "the ways that were not kept"},
    {0},
};

static const FieldSpec REPAIR_FIELDS[] = {
    {"placement", ALWAYS, ARRAY_OF(&INTEGER), "the board before the move"},
    {"conflicts", ALWAYS, &INTEGER, "its pairs of queens in line"},
    {"dealt", ALWAYS, &BOOLEAN, "its queens have just been put down at random"},
    {"row", ALWAYS, &INTEGER, "the row of the attacked queen that was picked"},
    {"attacks", ALWAYS, ARRAY_OF(OR_NULL(&INTEGER)), "on each square of that row; null if blocked"},
    {"column", ALWAYS, &INTEGER, "where she goes, which may be where she is"},
    {0},
};

static const ValueSpec BACKTRACK_SPEC = {"BacktrackStep", "A step of backtracking.",
                                         .fields = BACKTRACK_FIELDS};
static const ValueSpec EXPANSION_SPEC = {"Expansion", "A step of best-first search.",
                                         .fields = EXPANSION_FIELDS};
static const ValueSpec REPAIR_SPEC = {"Repair", "A step of min-conflicts.",
                                      .fields = REPAIR_FIELDS};

const ValueSpec QUEENS_STEP_SPEC = {.kind = VALUE_EITHER,
                                    .options = {&BACKTRACK_SPEC, &EXPANSION_SPEC, &REPAIR_SPEC}};

static bool has_room(QueensTrace *trace, size_t most_steps)
{
    trace->truncated = json_array_size(trace->steps) == most_steps;
    return !trace->truncated;
}

void trace_backtrack_step(void *context, Square square, bool placed)
{
    QueensTrace *trace = context;
    if (has_room(trace, TRACE_MAX_STEPS))
        json_array_append_new(trace->steps,
                              json_pack("{s:s,s:i,s:i}", "action", placed ? "place" : "remove",
                                        "row", square.row, "column", square.column));
}

static json_t *child_to_json(const Child *child, Heuristic heuristic)
{
    json_t *terms = json_object();
    for (int term = 0; term < TERM_COUNT; term++)
        if ((term >= TERM_ROOM) == (heuristic == HEURISTIC_IMPROVED))
            field_set_integer(terms, TERM_FIELDS[term].name, child->terms[term]);
    return json_pack("{s:i,s:I,s:o}", "column", child->column, "f", (json_int_t)child->f, "terms",
                     terms);
}

static json_t *dropped_to_json(const Dropped *dropped)
{
    return json_pack("{s:i,s:s,s:i}", "column", dropped->column, "starves",
                     dropped->starves_row ? "row" : "column", "line", dropped->starved);
}

void trace_expansion(void *context, const Placement *state, const Expansion *expansion)
{
    QueensTrace *trace = context;
    if (!has_room(trace, (size_t)(TRACE_MAX_ROWS / state->n)))
        return;
    json_t *children = json_array();
    for (int i = 0; i < expansion->child_count; i++)
        json_array_append_new(children, child_to_json(&expansion->children[i], trace->heuristic));
    json_t *dropped = json_array();
    for (int i = 0; i < expansion->dropped_count; i++)
        json_array_append_new(dropped, dropped_to_json(&expansion->dropped[i]));
    json_array_append_new(trace->steps,
                          json_pack("{s:o,s:i,s:o,s:o}", "placement",
                                    columns_to_json(state->columns, state->n), "row",
                                    expansion->row, "children", children, "dropped", dropped));
}

uint64_t trace_most_repairs(int32_t n)
{
    int32_t most = TRACE_MAX_ROWS / n;
    return (uint64_t)(most < TRACE_MAX_REPAIRS ? most : TRACE_MAX_REPAIRS);
}

void trace_repair(void *context, const Repair *repair)
{
    QueensTrace *trace = context;
    json_t *attacks = json_array();
    for (const int32_t *each = repair->attacks; each < repair->attacks + repair->n; each++)
        json_array_append_new(attacks,
                              *each == ATTACKS_BLOCKED ? json_null() : json_integer(*each));
    json_array_append_new(trace->steps,
                          json_pack("{s:o,s:i,s:b,s:i,s:o,s:i}", "placement",
                                    columns_to_json(repair->columns, repair->n), "conflicts",
                                    repair->conflicts, "dealt", repair->dealt, "row", repair->row,
                                    "attacks", attacks, "column", repair->column));
}

static void describe_expansion(const json_t *step, Buffer *text)
{
    const json_t *children = json_object_get(step, "children");
    describe_columns(json_object_get(step, "placement"), text);
    buffer_printf(text, " | row %" PRId64 ":%s", field_integer(step, "row"),
                  json_array_size(children) ? "" : " dead end");
    for (size_t i = 0; i < json_array_size(children); i++) {
        const json_t *child = json_array_get(children, i);
        buffer_printf(text, " %" PRId64 " (f=%" PRId64 ")", field_integer(child, "column"),
                      field_integer(child, "f"));
    }
    const json_t *dropped = json_object_get(step, "dropped");
    for (size_t i = 0; i < json_array_size(dropped); i++) {
        const json_t *child = json_array_get(dropped, i);
        buffer_printf(text, "; %" PRId64 " would leave %s %" PRId64 " no safe square",
                      field_integer(child, "column"), field_string(child, "starves"),
                      field_integer(child, "line"));
    }
}

static void describe_repair(const json_t *step, Buffer *text)
{
    describe_columns(json_object_get(step, "placement"), text);
    buffer_printf(text, " | %sconflicts: %" PRId64 "; row %" PRId64 " to column %" PRId64,
                  field_boolean(step, "dealt") ? "dealt at random; " : "",
                  field_integer(step, "conflicts"), field_integer(step, "row"),
                  field_integer(step, "column"));
}

void describe_steps(const json_t *reply, Buffer *text)
{
    const json_t *steps = json_object_get(reply, "steps");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        buffer_printf(text, "%zu. ", i + 1);
        if (field_has(step, "action"))
            buffer_printf(text, "%s %" PRId64 ",%" PRId64, field_string(step, "action"),
                          field_integer(step, "row"), field_integer(step, "column"));
        else if (field_has(step, "conflicts"))
            describe_repair(step, text);
        else
            describe_expansion(step, text);
        buffer_add_char(text, '\n');
    }
    if (field_boolean(reply, "steps_truncated"))
        buffer_add_text(text, "The trace ends here; the search went on.\n");
}
