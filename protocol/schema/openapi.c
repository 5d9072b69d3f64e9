#include "protocol/schema/openapi.h"

#include <ctype.h>
#include <stdio.h>

#include "protocol/ops/job.h"
#include "protocol/ops/table.h"
#include "protocol/schema/http.h"
#include "protocol/schema/json_schema.h"
#include "protocol/text/fields.h"
#include "protocol/text/memory.h"

typedef struct {
    char text[64];
} Title;

// "game.new" and "Reply" make "GameNewReply".
static Title title_of(const char *name, const char *suffix)
{
    Title title = {0};
    size_t length = 0;
    for (const char *at = name; *at && length < sizeof title.text / 2; at++)
        if (isalnum((unsigned char)*at))
            title.text[length++] =
                (char)(at == name || !isalnum((unsigned char)at[-1]) ? toupper(*at) : *at);
    snprintf(title.text + length, sizeof title.text - length, "%s", suffix);
    return title;
}

static json_t *all_of(json_t *first, json_t *second)
{
    return json_pack("{s:[o, o]}", "allOf", first, second);
}

// What every message has: the request's id, and the field that tells its kind.
static json_t *envelope(const char *field, const char *type, json_t *value)
{
    return json_pack("{s:s, s:{s:{s:[{s:s}, {s:s}], s:s}, s:{s:s, s:o}}, s:[s]}", "type", "object",
                     "properties", "id", "anyOf", "type", "integer", "type", "string",
                     "description", "the request's, if it had one", field, "type", type, "const",
                     value, "required", field);
}

static json_t *success_with(json_t *named, const ValueSpec *first, const ValueSpec *second)
{
    return all_of(schema_reference("Success"),
                  schema_of_value(named, &(ValueSpec){.bases = {first, second}}));
}

// Each form that an op's own reply can take, then NULL.
static const ValueSpec *form_of(const Op *op, size_t i)
{
    if (op->reply.kind != VALUE_EITHER)
        return i == 0 ? &op->reply : NULL;
    return i < VALUE_MAX_OPTIONS ? op->reply.options[i] : NULL;
}

static json_t *reply_of(json_t *named, const Op *op)
{
    json_t *forms = json_array();
    for (size_t i = 0; form_of(op, i); i++) {
        json_t *form = op->is_job ? success_with(named, &JOB_ENDING_SPEC, form_of(op, i))
                                  : success_with(named, form_of(op, i), NULL);
        if (op->is_job && i == 0)
            form = schema_name(named, title_of(op->name, "Result").text, form);
        json_array_append_new(forms, form);
    }
    if (op->is_job)
        json_array_append_new(forms, schema_reference("JobReply"));
    const Op *job;
    for (size_t i = 0; op->relays_result && (job = op_at(i)); i++)
        for (size_t form = 0; job->is_job && form_of(job, form); form++)
            json_array_append_new(forms, success_with(named, &op->reply, form_of(job, form)));

    json_t *schema = json_array_size(forms) == 1 ? json_incref(json_array_get(forms, 0))
                                                 : json_pack("{s:O}", "anyOf", forms);
    json_decref(forms);
    return schema_name(named, title_of(op->name, "Reply").text, schema);
}

// One schema serves every job's progress, since `job.wait` may follow any.
static json_t *event_body(json_t *named, const Event *event)
{
    json_t *body = schema_of_value(named, &event->body);
    const Op *op;
    for (size_t i = 0; event == &EVENT_PROGRESS && (op = op_at(i)); i++) {
        if (!op->progress)
            continue;
        json_t *more = schema_of_optional_fields(named, op->progress);
        json_object_update_missing(json_object_get(body, "properties"),
                                   json_object_get(more, "properties"));
        json_decref(more);
    }
    return body;
}

static void add_event(json_t *named, const Event *event, json_t *events)
{
    json_t *schema =
        all_of(envelope("event", "string", json_string(event->name)), event_body(named, event));
    field_set_string(schema, "description", event->summary);
    field_set(events, event->name, schema_name(named, title_of(event->name, "Event").text, schema));
}

static json_t *events_of(json_t *named, const Op *op)
{
    json_t *events = json_object();
    if (op->is_job)
        add_event(named, &EVENT_PROGRESS, events);
    for (size_t i = 0; i < OP_MAX_EVENTS && op->events[i]; i++)
        add_event(named, op->events[i], events);
    return events;
}

static bool is_among(ErrorCode code, const ErrorCode *codes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (codes[i] == code)
            return true;
    return false;
}

static json_t *errors_of(const Op *op)
{
    static const ErrorCode COMMON[] = {COMMON_ERRORS};
    json_t *errors = json_array();
    for (ErrorCode code = ERROR_NONE + 1; ERROR_NAMES[code]; code++)
        if (is_among(code, COMMON, COUNT_OF(COMMON)) || is_among(code, op->errors, OP_MAX_ERRORS))
            json_array_append_new(errors, json_string(ERROR_NAMES[code]));
    return errors;
}

static json_t *flags_of(const Op *op)
{
    return json_pack("{s:b, s:b, s:b, s:b, s:b, s:b, s:b, s:b}", "mutates", op->mutates,
                     "repeatable", op->repeatable, "needs_seat", op->needs_seat, "before_key",
                     op->before_key, "ends_connection", op->ends_connection, "overtakes",
                     op->overtakes, "needs_connection", op->needs_connection, "is_job", op->is_job);
}

static json_t *entry_of(json_t *named, const Op *op)
{
    json_t *entry = json_pack("{s:s}", "summary", op->summary);
    field_set(entry, "request",
              schema_name(named, title_of(op->name, "Request").text, schema_of_args(&op->args)));
    field_set(entry, "reply", reply_of(named, op));
    field_set(entry, "events", events_of(named, op));
    field_set(entry, "errors", errors_of(op));
    field_set(entry, "flags", flags_of(op));
    return entry;
}

static json_t *common_schemas(void)
{
    static const FieldSpec REFUSAL_FIELDS[] = {{"error", ALWAYS, &ERROR_SPEC, "the cause"}, {0}};
    json_t *named = json_object();
    field_set(named, "Success", envelope("ok", "boolean", json_true()));
    field_set(named, "Refusal",
              all_of(envelope("ok", "boolean", json_false()),
                     schema_of_value(named, &(ValueSpec){.fields = REFUSAL_FIELDS})));
    field_set(named, "JobReply", success_with(named, &JOB_SPEC, NULL));
    return named;
}

json_t *openapi_document(void)
{
    static const char DESCRIPTION[] =
        "Gomoku games and N-queens jobs. Each op is at POST /api/OP, unless it needs a lasting "
        "connection. x-ops lists them all with their events, as they are over TCP and the "
        "WebSocket, "
        "where a request also has `op` and may have `id`. Later releases add fields and choices, "
        "so "
        "skip what you do not know.";
    json_t *named = common_schemas();
    json_t *ops = json_object();
    json_t *paths = json_object();
    const Op *op;
    for (size_t i = 0; (op = op_at(i)); i++) {
        json_t *entry = entry_of(named, op);
        field_set(ops, op->name, entry);
        Title path;
        snprintf(path.text, sizeof path.text, "/api/%s", op->name);
        if (!op->needs_connection)
            field_set(paths, path.text, http_path_of(op, entry));
    }
    json_t *info = json_pack("{s:s, s:s, s:s}", "title", "Queenstone", "version",
                             QUEENSTONE_VERSION, "description", DESCRIPTION);
    return json_pack("{s:s, s:o, s:[{s:s}], s:o, s:o, s:o, s:{s:o, s:o}}", "openapi", "3.1.0",
                     "info", info, "servers", "url", "/", "security", http_security(), "paths",
                     paths, "x-ops", ops, "components", "schemas", named, "securitySchemes",
                     http_security_schemes());
}
