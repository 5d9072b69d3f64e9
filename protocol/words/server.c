#include "protocol/words/server.h"

#include <inttypes.h>

#include "protocol/text/fields.h"

static void describe_members(const json_t *object, int indent, Buffer *text)
{
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)object, name, value) {
        buffer_printf(text, "%*s%s:", indent, "", name);
        if (json_is_object(value)) {
            buffer_add_char(text, '\n');
            describe_members(value, indent + 2, text);
            continue;
        }
        buffer_add_char(text, ' ');
        if (json_is_string(value))
            buffer_add_text(text, json_string_value(value));
        else
            buffer_add_json(text, value);
        buffer_add_char(text, '\n');
    }
}

void describe_fields(const json_t *reply, Buffer *text)
{
    describe_members(reply, 0, text);
}

void describe_hello(const json_t *reply, Buffer *text)
{
    describe_fields(reply, text);
    buffer_add_text(text,
                    "Hello. \"new\" starts a game of gomoku, and \"help\" lists the commands.\n");
}

void describe_ping(const json_t *reply, Buffer *text)
{
    (void)reply;
    buffer_add_text(text, "pong\n");
}

void describe_quit(const json_t *reply, Buffer *text)
{
    (void)reply;
    buffer_add_text(text, "Goodbye.\n");
}

static double percent_done(const json_t *job)
{
    return 100 * json_number_value(json_object_get(job, "done"));
}

void describe_duration(int64_t ms, Buffer *text)
{
    static const struct {
        const char *name;
        int64_t seconds;
    } units[] = {{"years", 31557600}, {"days", 86400}, {"hours", 3600}, {"minutes", 60}, {"s", 1}};
    int64_t seconds = (ms + 999) / 1000;
    int unit = 0;
    while (units[unit].seconds > 1 && seconds < 2 * units[unit].seconds)
        unit++;
    buffer_printf(text, "%" PRId64 " %s", (seconds + units[unit].seconds / 2) / units[unit].seconds,
                  units[unit].name);
}

static void describe_time_left(const json_t *job, Buffer *text)
{
    if (!field_has(job, "eta_ms"))
        return;
    buffer_add_text(text, ", about ");
    describe_duration(field_integer(job, "eta_ms"), text);
    buffer_add_text(text, " left");
}

void describe_job(const json_t *reply, Buffer *text)
{
    const char *job = field_string(reply, "job");
    buffer_printf(text, "Job %s: %s", job, field_string(reply, "status"));
    if (field_has(reply, "error"))
        buffer_printf(text, ": %s", field_string(json_object_get(reply, "error"), "message"));
    if (field_is(reply, "status", "queued") || field_is(reply, "status", "running")) {
        buffer_printf(text, ", %.0f%% done", percent_done(reply));
        describe_time_left(reply, text);
        buffer_printf(text, ". To follow it: wait %s", job);
    }
    buffer_add_char(text, '\n');
}

void describe_cancel(const json_t *reply, Buffer *text)
{
    int64_t count = field_integer(reply, "cancelled");
    if (field_has(reply, "job"))
        describe_job(reply, text);
    else if (count == 0)
        buffer_add_text(text, "Nothing to cancel. To take a move back, type \"undo\".\n");
    else
        buffer_printf(text, "Cancelled %" PRId64 " job%s.\n", count, count == 1 ? "" : "s");
}

void describe_job_list(const json_t *reply, Buffer *text)
{
    const json_t *jobs = json_object_get(reply, "jobs");
    for (size_t i = 0; i < json_array_size(jobs); i++) {
        const json_t *job = json_array_get(jobs, i);
        buffer_printf(text, "%s  %s: %s, %.0f%% done\n", field_string(job, "job"),
                      field_string(job, "op"), field_string(job, "status"), percent_done(job));
    }
    if (json_array_size(jobs) == 0)
        buffer_add_text(text, "No jobs.\n");
}

void describe_progress(const Op *op, const json_t *progress, Buffer *text)
{
    Buffer news = {0};
    if (op->describe_progress && json_object_size(progress) > 1)
        op->describe_progress(progress, &news);
    buffer_add_text(text, "...");
    if (field_has(progress, "done"))
        buffer_printf(text, " %.1f%% done", percent_done(progress));
    describe_time_left(progress, text);
    if (news.length)
        buffer_printf(text, " %s", news.bytes);
    else if (!field_has(progress, "done"))
        buffer_add_text(text, " working; \"cancel\" stops it");
    buffer_add_char(text, '\n');
    buffer_free(&news);
}
