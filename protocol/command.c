#include "protocol/command.h"

#include <math.h>
#include <string.h>

#include "protocol/gomoku/points.h"
#include "protocol/text/fields.h"
#include "protocol/typed/advice.h"
#include "protocol/typed/parse.h"

Style style_of(Text line)
{
    return line.bytes[0] == '{' || line.bytes[0] == '[' ? STYLE_JSON : STYLE_WORDS;
}

static bool starts_with(Text text, const char *prefix)
{
    size_t length = strlen(prefix);
    return text.length >= length && text_is((Text){text.bytes, length}, prefix);
}

bool looks_like_http(Text line)
{
    if (style_of(line) == STYLE_JSON)
        return false;
    // The header gives a browser away even when its request line was too long to be read.
    if (starts_with(line, "host:"))
        return true;
    text_next_word(&line);
    text_next_word(&line);
    return starts_with(text_next_word(&line), "http/");
}

static bool take_id(Command *command, json_t *request)
{
    json_t *id = json_object_get(request, "id");
    double real = json_real_value(id);
    if (json_is_real(id) && real == floor(real) && fabs(real) < 0x1p53)
        command->id = json_integer((json_int_t)real);
    else if (json_is_integer(id) ||
             (json_is_string(id) && json_string_length(id) <= COMMAND_MAX_ID_BYTES))
        command->id = json_incref(id);
    else if (id && !json_is_null(id))
        return refuse(&command->error, ERROR_BAD_ARGUMENT, "id",
                      "id must be an integer, or a string of up to %d bytes", COMMAND_MAX_ID_BYTES);
    json_object_del(request, "id");
    return true;
}

static const Op *take_op(json_t *request, Error *error)
{
    const json_t *name = json_object_get(request, "op");
    if (!json_is_string(name)) {
        refuse(error, ERROR_BAD_ARGUMENT, "op",
               "a request needs an op, as a string: try {\"op\":\"help\"}");
        return NULL;
    }
    const Op *op = op_find((Text){json_string_value(name), json_string_length(name)}, error);
    json_object_del(request, "op");
    return op;
}

static bool check_arguments(const Op *op, Args *args, Error *error)
{
    if (!args_check(args, op->name, error))
        return false;
    if (op->is_job && args_has(args, "retry_key") && !args_boolean(args, "detach"))
        return refuse(error, ERROR_BAD_ARGUMENT, "retry_key",
                      "retry_key is for detached jobs: add \"detach\":true");
    return !op->check || op->check(args, error);
}

void command_from_json(Command *command, json_t *request)
{
    *command = (Command){.style = STYLE_JSON};
    const Op *op = NULL;
    if (!json_is_object(request))
        refuse(&command->error, ERROR_BAD_JSON, NULL,
               "a request must be one JSON object, such as {\"op\":\"ping\"}");
    else if (take_id(command, request))
        op = take_op(request, &command->error);

    Args args = {op ? &op->args : NULL, request};
    if (op && check_arguments(op, &args, &command->error)) {
        command->op = op;
        command->args = args;
    } else {
        json_decref(request);
    }
}

// Where jansson's own words speak of its flags or its types, they are replaced.
static void refuse_json(const json_error_t *fault, const char *if_cut_short, Error *error)
{
    const char *cause = fault->text;
    const char *advice = "";
    switch (json_error_code(fault)) {
    case json_error_null_character:
    case json_error_null_byte_in_key:
        cause = "a string may not hold \\u0000, the NUL character";
        break;
    case json_error_numeric_overflow:
        cause = "the number that ends there is too large; none may pass 1e308";
        break;
    case json_error_premature_end_of_input:
        advice = if_cut_short;
        break;
    default:
        break;
    }
    refuse(error, ERROR_BAD_JSON, NULL, "bad JSON at byte %d: %s%s", fault->position, cause,
           advice);
}

static json_t *read_json(Text line, const char *if_cut_short, Error *error)
{
    // jansson would let one through after a number.
    const char *nul = memchr(line.bytes, '\0', line.length);
    if (nul) {
        refuse(error, ERROR_BAD_JSON, NULL, "the line has a NUL at byte %td", nul - line.bytes + 1);
        return NULL;
    }
    json_error_t fault;
    json_t *request = json_loadb(line.bytes, line.length, JSON_REJECT_DUPLICATES, &fault);
    // A huge integer is good JSON: read it roughly, so that its field can be named.
    if (!request && json_error_code(&fault) == json_error_numeric_overflow)
        request = json_loadb(line.bytes, line.length,
                             JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    if (!request)
        refuse_json(&fault, if_cut_short, error);
    return request;
}

// "[5,5]" and "[e5]" are JSON by their first byte, but it is a person who types them.
static void advise_if_a_point(Text line, Error *error)
{
    Buffer advice = {0};
    Text inside = {line.bytes + 1, line.length - 1};
    inside.length -= inside.length > 0 && inside.bytes[inside.length - 1] == ']';
    if (points_look_alike(inside))
        buffer_printf(&advice, "type a move without brackets: %.*s", TEXT_QUOTE(inside));
    if (advice.length > 0 || advise_on_point(line, &advice))
        refuse(error, error->code, NULL, "%s; %s", error->message, advice.bytes);
    buffer_free(&advice);
}

void command_parse(Command *command, Text line)
{
    Style style = style_of(line);
    Error error = {0};
    json_t *request = style == STYLE_JSON
                          ? read_json(line, "; a request must be whole, on one line", &error)
                          : words_parse(line, &error);
    if (request)
        command_from_json(command, request);
    else
        *command = (Command){.error = error};
    command->style = style;
    if (line.bytes[0] == '[')
        advise_if_a_point(line, &command->error);
}

// A body may repeat its op, so that a line written for the other port can be sent as it is.
static bool check_body(const Op *op, const json_t *request, Error *error)
{
    if (!json_is_object(request))
        return refuse(error, ERROR_BAD_JSON, NULL, "the body must be one JSON object, or empty");
    if (field_has(request, "op") &&
        !text_is(text_trim(text_of(field_string(request, "op"))), op->name))
        return refuse(error, ERROR_BAD_ARGUMENT, "op",
                      "the path names the op %s, and the body another", op->name);
    // On a connection, these would mean its latest.
    bool on_a_game =
        starts_with(text_of(op->name), "game.") && arg_spec_named(&op->args, text_of("game"));
    const char *subject = on_a_game ? "game" : op->overtakes ? "job" : NULL;
    return !subject || field_has(request, subject) ||
           refuse(error, ERROR_BAD_ARGUMENT, subject, "over HTTP, %s needs %s: the name of one",
                  op->name, subject);
}

void command_parse_body(Command *command, const Op *op, Text body)
{
    *command = (Command){.style = STYLE_JSON};
    body = text_trim(body);
    json_t *request = body.length ? read_json(body, "", &command->error) : json_object();
    if (request && check_body(op, request, &command->error)) {
        json_object_del(request, "id");
        field_set_string(request, "op", op->name);
        command_from_json(command, request);
    } else {
        json_decref(request);
    }
}

void command_free(Command *command)
{
    json_decref(command->id);
    json_decref(command->args.values);
    *command = (Command){0};
}
