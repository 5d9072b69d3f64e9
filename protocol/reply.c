#include "protocol/reply.h"

#include "protocol/ops/game_specs.h"
#include "protocol/words/next_steps.h"
#include "protocol/words/server.h"

static void open_line(Buffer *out, const json_t *id)
{
    buffer_add_char(out, '{');
    if (id) {
        buffer_add_text(out, "\"id\":");
        buffer_add_json(out, id);
        buffer_add_char(out, ',');
    }
}

static void close_line(Buffer *out)
{
    buffer_add_text(out, "}\n");
}

void reply_write(Buffer *out, const Command *command, const json_t *fields, const Result *result)
{
    if (command->style == STYLE_JSON) {
        open_line(out, command->id);
        buffer_add_text(out, "\"ok\":true");
        buffer_add_members(out, fields);
        if (result)
            buffer_add(out, result->members.bytes, result->members.length);
        close_line(out);
    } else if (result && result->text.length) {
        buffer_add(out, result->text.bytes, result->text.length);
    } else if (command->op->is_job) {
        describe_job(fields, out); // detached, so there is no result yet
    } else {
        command->op->describe(fields, out);
    }
}

void reply_write_error(Buffer *out, const Command *command, const Error *error)
{
    if (command->style == STYLE_WORDS) {
        const char *next = command->op ? next_step_after(command->op->name, error->code) : NULL;
        buffer_printf(out, "error: %s%s%s\n", error->message, next ? ". " : "", next ? next : "");
        return;
    }
    json_t *object = error_to_json(error);
    open_line(out, command->id);
    buffer_add_text(out, "\"ok\":false,\"error\":");
    buffer_add_json(out, object);
    close_line(out);
    json_decref(object);
}

static void write_event(Buffer *out, const json_t *id, const char *name, const json_t *fields)
{
    open_line(out, id);
    buffer_printf(out, "\"event\":\"%s\"", name);
    buffer_add_members(out, fields);
    close_line(out);
}

void event_write_part(Buffer *out, const Command *command, const char *job, const Result *result,
                      size_t part)
{
    bool json = command->style == STYLE_JSON;
    if (json) {
        open_line(out, command->id);
        buffer_printf(out, "\"event\":\"part\",\"job\":\"%s\",\"offset\":%zu,\"columns\":[", job,
                      part * RESULT_PART_COLUMNS);
    }
    buffer_add(out, result->parts[part].bytes, result->parts[part].length);
    buffer_add_text(out, json ? "]}\n" : "\n");
}

void event_write_progress(Buffer *out, const Command *command, Style style, const Op *op,
                          const json_t *fields)
{
    if (style == STYLE_JSON)
        write_event(out, command->id, "progress", fields);
    else
        describe_progress(op, fields, out);
}

void event_write(Buffer *out, Style style, const Event *event, const json_t *fields)
{
    if (style == STYLE_JSON)
        write_event(out, NULL, event->name, fields);
    else
        event->describe(fields, out);
}
