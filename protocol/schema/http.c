#include "protocol/schema/http.h"

#include <stdio.h>

#include "protocol/schema/json_schema.h"
#include "protocol/text/fields.h"

const Credential CREDENTIALS[CREDENTIAL_COUNT] = {
    {"Queenstone-Player", "player.login", "secret", "A player's secret, to act as that player."},
    {"Queenstone-Admin", "admin.login", "key", "The admin's key."},
};

static json_t *content_of(json_t *schema)
{
    return json_pack("{s:{s:o}}", JSON_MEDIA_TYPE, "schema", schema);
}

static json_t *success_of(const json_t *entry)
{
    json_t *content = content_of(json_incref(json_object_get(entry, "reply")));
    const json_t *events = json_object_get(entry, "events");
    bool has_lines = field_has(events, "progress") || field_has(events, "part");
    if (has_lines)
        field_set(
            content, LINES_MEDIA_TYPE,
            json_pack(
                "{s:{s:s, s:s}}", "schema", "type", "string", "description",
                "A ProgressEvent or a PartEvent to a line, and last the reply or a Refusal."));
    return json_pack("{s:s, s:o}", "description", "The reply.", "content", content);
}

// Codes that share a status share its response, whose description lists them.
static void add_refusal(json_t *responses, int status, const char *code)
{
    char name[sizeof "-2147483648"];
    snprintf(name, sizeof name, "%d", status);
    const char *earlier = field_string(json_object_get(responses, name), "description");
    field_set(responses, name,
              json_pack("{s:s++, s:o}", "description", earlier, *earlier ? ", " : "", code,
                        "content", content_of(schema_reference("Refusal"))));
}

static json_t *responses_of(const json_t *entry)
{
    enum { UNAUTHORIZED = 401 };
    json_t *responses = json_pack("{s:o}", "200", success_of(entry));
    add_refusal(responses, UNAUTHORIZED, "not_allowed, for a missing or wrong key or secret");
    size_t index;
    const json_t *code;
    json_array_foreach (json_object_get(entry, "errors"), index, code) {
        const char *name = json_string_value(code);
        add_refusal(responses, error_http_status((ErrorCode)text_find(text_of(name), ERROR_NAMES)),
                    name);
    }
    return responses;
}

json_t *http_path_of(const Op *op, const json_t *entry)
{
    // Generators and tool-calling agents make a function's name of it.
    Buffer id = {0};
    for (const char *at = op->name; *at; at++)
        buffer_add_char(&id, (char)(*at == '.' ? '_' : *at));
    size_t area = strchr(op->name, '.') ? strcspn(op->name, ".") : 0;
    return json_pack("{s:{s:o, s:s, s:[s%], s:{s:b, s:o}, s:o}}", "post", "operationId",
                     buffer_into_json(&id), "summary", op->summary, "tags",
                     area ? op->name : "server", area ? area : strlen("server"), "requestBody",
                     "required", true, "content",
                     content_of(json_incref(json_object_get(entry, "request"))), "responses",
                     responses_of(entry));
}

json_t *http_security_schemes(void)
{
    json_t *schemes = json_pack("{s:{s:s, s:s, s:s}}", "Key", "type", "http", "scheme", "bearer",
                                "description", "The server's key, where it requires one.");
    for (size_t i = 0; i < CREDENTIAL_COUNT; i++)
        field_set(schemes, CREDENTIALS[i].header,
                  json_pack("{s:s, s:s, s:s, s:s}", "type", "apiKey", "in", "header", "name",
                            CREDENTIALS[i].header, "description", CREDENTIALS[i].summary));
    return schemes;
}

json_t *http_security(void)
{
    json_t *ways = json_array();
    for (unsigned chosen = 0; chosen < 2U << CREDENTIAL_COUNT; chosen++) {
        json_t *way = json_object();
        for (size_t i = 0; i <= CREDENTIAL_COUNT; i++)
            if (chosen >> i & 1)
                field_set(way, i == 0 ? "Key" : CREDENTIALS[i - 1].header, json_array());
        json_array_append_new(ways, way);
    }
    return ways;
}
