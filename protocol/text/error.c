#include "protocol/text/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "protocol/text/text.h"

const char *const ERROR_NAMES[] = {
    "none",     "bad_json",       "unknown_op",    "bad_argument", "not_found", "not_allowed",
    "occupied", "forbidden_move", "not_your_turn", "game_over",    "conflict",  "too_large",
    "busy",     "cancelled",      "storage",       "internal",     NULL,
};

int error_http_status(ErrorCode code)
{
    static const int STATUSES[] = {
        [ERROR_NONE] = 200,         [ERROR_BAD_JSON] = 400,       [ERROR_UNKNOWN_OP] = 404,
        [ERROR_BAD_ARGUMENT] = 400, [ERROR_NOT_FOUND] = 404,      [ERROR_NOT_ALLOWED] = 403,
        [ERROR_OCCUPIED] = 409,     [ERROR_FORBIDDEN_MOVE] = 409, [ERROR_NOT_YOUR_TURN] = 409,
        [ERROR_GAME_OVER] = 409,    [ERROR_CONFLICT] = 409,       [ERROR_TOO_LARGE] = 413,
        [ERROR_BUSY] = 503,         [ERROR_CANCELLED] = 409,      [ERROR_STORAGE] = 500,
        [ERROR_INTERNAL] = 500,
    };
    _Static_assert(sizeof STATUSES / sizeof *STATUSES + 1 ==
                       sizeof ERROR_NAMES / sizeof *ERROR_NAMES,
                   "every code has a status");
    return STATUSES[code];
}

bool refuse(Error *error, ErrorCode code, const char *field, const char *format, ...)
{
    Error made = {.code = code}; // apart from `error`, whose message may be one of the values
    snprintf(made.field, sizeof made.field, "%s", field ? field : "");
    va_list values;
    va_start(values, format);
    vsnprintf(made.message, sizeof made.message, format, values);
    va_end(values);
    text_make_printable(made.field);
    text_make_printable(made.message);
    *error = made;
    return false;
}

json_t *error_to_json(const Error *error)
{
    return json_pack("{s:s, s:s*, s:s}", "code", ERROR_NAMES[error->code], "field",
                     error->field[0] ? error->field : NULL, "message", error->message);
}

void error_from_json(const json_t *object, Error *error)
{
    const char *name = "";
    const char *field = NULL;
    const char *message = "the cause was not recorded";
    json_unpack((json_t *)object, "{s:s, s?s, s:s}", "code", &name, "field", &field, "message",
                &message);
    int code = text_find(text_of(name), ERROR_NAMES);
    refuse(error, code > 0 ? (ErrorCode)code : ERROR_INTERNAL, field, "%s", message);
}
