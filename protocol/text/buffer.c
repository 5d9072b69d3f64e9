#include "protocol/text/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text/memory.h"
#include "protocol/text/text.h"

enum {
    LEAST_CAPACITY = 128,
    LARGE_CAPACITY = 1 << 20,
    JSON_FORMAT = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(6),
};

// Makes room for `length` more bytes and the NUL, and returns where they go.
static char *room_for(Buffer *buffer, size_t length)
{
    size_t needed = buffer->length + length + 1;
    if (needed > buffer->capacity) {
        // A large buffer is counted against budgets by its capacity, and moves without copying.
        size_t more = buffer->capacity < LARGE_CAPACITY ? buffer->capacity : buffer->capacity / 8;
        size_t grown = buffer->capacity ? buffer->capacity + more : LEAST_CAPACITY;
        buffer->capacity = grown > needed ? grown : needed;
        buffer->bytes = reallocate(buffer->bytes, buffer->capacity);
    }
    return buffer->bytes + buffer->length;
}

void buffer_add(Buffer *buffer, const char *bytes, size_t length)
{
    if (length == 0)
        return;
    memcpy(room_for(buffer, length), bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_add_text(Buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

// The ASCII that a character stands for, or 0.
static char narrow_form(int32_t code)
{
    if (code == 0x3001) // the ideographic comma
        return ',';
    return (char)(code >= 0xFF01 && code <= 0xFF5E ? code - 0xFF01 + '!' : 0);
}

void buffer_add_narrowed(Buffer *buffer, const char *bytes, size_t length)
{
    for (Text rest = {bytes, length}; rest.length > 0;) {
        Text before = rest;
        char narrow = narrow_form(text_next_character(&rest));
        if (narrow)
            buffer_add_char(buffer, narrow);
        else
            buffer_add(buffer, before.bytes, before.length - rest.length);
    }
}

void buffer_add_char(Buffer *buffer, char c)
{
    buffer_add(buffer, &c, 1);
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, values);
    va_end(values);

    va_start(values, format);
    vsnprintf(room_for(buffer, length), length + 1, format, values);
    va_end(values);
    buffer->length += length;
}

static int add_dumped(const char *bytes, size_t length, void *buffer)
{
    Buffer *into = buffer;
    // Most pieces are one quote or comma, for which memcpy is too much.
    if (length == 1 && into->length + 1 < into->capacity) {
        into->bytes[into->length++] = *bytes;
        into->bytes[into->length] = '\0';
    } else {
        buffer_add(into, bytes, length);
    }
    return 0;
}

void buffer_add_json(Buffer *buffer, const json_t *value)
{
    json_dump_callback(value, add_dumped, buffer, JSON_FORMAT);
}

void buffer_add_members(Buffer *buffer, const json_t *object)
{
    if (json_object_size(object) == 0)
        return;
    buffer_add_char(buffer, ',');
    json_dump_callback(object, add_dumped, buffer, JSON_FORMAT | JSON_EMBED);
}

void buffer_drop(Buffer *buffer, size_t length)
{
    if (length == 0)
        return;
    Buffer rest = {0};
    buffer_add(&rest, buffer->bytes + length, buffer->length - length);
    buffer_free(buffer);
    *buffer = rest;
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

json_t *buffer_into_json(Buffer *buffer)
{
    json_t *string = json_stringn(buffer_text(buffer), buffer->length);
    buffer_free(buffer);
    return string;
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
