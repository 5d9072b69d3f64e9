// The parts of lines that the club's describers share.
#include "protocol/club/words.h"

#include <inttypes.h>
#include <time.h>
#include <utf8proc.h>

#include "protocol/text/fields.h"

void describe_terms(const json_t *terms, Buffer *text)
{
    const json_t *clock = json_object_get(terms, "clock");
    buffer_printf(text, "%s%s %" PRId64 "x%" PRId64, field_boolean(terms, "rated") ? "rated " : "",
                  field_string(terms, "rule"), field_integer(terms, "width"),
                  field_integer(terms, "height"));
    if (field_has(terms, "opening"))
        buffer_printf(text, ", %s", field_string(terms, "opening"));
    if (field_has(terms, "first"))
        buffer_add_text(text, ", from a set position");
    if (clock)
        buffer_printf(text, ", clock %g+%g", (double)field_integer(clock, "initial_ms") / 60000,
                      (double)field_integer(clock, "increment_ms") / 1000);
}

void describe_date(int64_t ms, Buffer *text)
{
    char date[sizeof "2000-01-01 00:00"] = "";
    struct tm parts;
    if (gmtime_r(&(time_t){ms / 1000}, &parts))
        strftime(date, sizeof date, "%F %R", &parts);
    buffer_add_text(text, date);
}

void describe_name_padded(const char *name, int columns, Buffer *text)
{
    buffer_add_text(text, name);
    int32_t character;
    for (ssize_t size;
         *name && (size = utf8proc_iterate((const uint8_t *)name, -1, &character)) > 0;
         name += size)
        columns -= utf8proc_charwidth(character);
    buffer_printf(text, "%*s", columns > 0 ? columns : 0, "");
}
