#include "server/cluster/message.h"

#include <inttypes.h>

#include "protocol/text/fields.h"

json_t *message_parse(Text body, Error *error)
{
    json_t *message = NULL;
    if (body.length <= MESSAGE_MAX_BYTES)
        message = json_loadb(body.bytes, body.length, JSON_REJECT_DUPLICATES, NULL);
    if (json_is_object(message))
        return message;
    json_decref(message);
    refuse(error, ERROR_BAD_JSON, NULL, "a message must be a JSON object of at most %d bytes",
           MESSAGE_MAX_BYTES);
    return NULL;
}

bool message_integer(const json_t *object, const char *field, int64_t min, int64_t max,
                     int64_t *value, Error *error)
{
    const json_t *number = json_object_get(object, field);
    *value = json_integer_value(number);
    return (json_is_integer(number) && *value >= min && *value <= max) ||
           refuse(error, ERROR_BAD_ARGUMENT, field,
                  "%s must be an integer from %" PRId64 " to %" PRId64, field, min, max);
}

bool message_name(const json_t *object, const char *field, char kind, Name *name, Error *error)
{
    return name_parse(kind, field_string(object, field), name) ||
           refuse(error, ERROR_BAD_ARGUMENT, field, "%s must be a %s's name", field, field);
}

bool message_choice(const json_t *object, const char *field, const char *const *choices, int *place,
                    Error *error)
{
    Text given = text_of(field_string(object, field));
    *place = text_find(given, choices);
    return *place >= 0 || refuse(error, ERROR_BAD_ARGUMENT, field, "the %s \"%.*s\" is unknown",
                                 field, TEXT_QUOTE(given));
}

void message_label(const json_t *object, const char *field, char *label, size_t size)
{
    snprintf(label, size, "%s", field_string(object, field));
    text_make_printable(label);
}
