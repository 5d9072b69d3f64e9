#include "protocol/queens/trace.h"

#include <inttypes.h>

#include "protocol/queens/board.h"
#include "protocol/text/fields.h"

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

void trace_expansion(void *context, const Placement *state, const Expansion *expansion)
{
    QueensTrace *trace = context;
    if (!has_room(trace, (size_t)(TRACE_MAX_ROWS / state->n)))
        return;
    json_t *children = json_array();
    for (int i = 0; i < expansion->child_count; i++) {
        Child child = expansion->children[i];
        json_array_append_new(
            children, json_pack("{s:i,s:I}", "column", child.column, "f", (json_int_t)child.f));
    }
    json_array_append_new(trace->steps, json_pack("{s:o,s:i,s:o}", "placement",
                                                  columns_to_json(state->columns, state->n), "row",
                                                  expansion->row, "children", children));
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
        else
            describe_expansion(step, text);
        buffer_add_char(text, '\n');
    }
    if (field_boolean(reply, "steps_truncated"))
        buffer_add_text(text, "The trace ends here; the search went on.\n");
}
