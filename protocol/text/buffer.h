// A growing run of bytes. All zeros is an empty buffer; the holder frees it. One thread at a time.
#pragma once

#include <jansson.h>
#include <stddef.h>

typedef struct {
    char *bytes; // followed by a NUL, or NULL until something is added
    size_t length;
    size_t capacity;
} Buffer;

void buffer_add(Buffer *buffer, const char *bytes, size_t length);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char c);
void buffer_printf(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Adds UTF-8, with ASCII in place of the full-width letters, digits and signs that Chinese and
// Japanese keyboards type.
void buffer_add_narrowed(Buffer *buffer, const char *bytes, size_t length);

// Adds a value as compact JSON.
void buffer_add_json(Buffer *buffer, const json_t *value);

// Adds an object's members without its braces, each led by a comma.
void buffer_add_members(Buffer *buffer, const json_t *object);

// Removes the first `length` bytes, and gives back the memory that the rest does not need.
void buffer_drop(Buffer *buffer, size_t length);

// Never NULL.
const char *buffer_text(const Buffer *buffer);

// Frees the buffer, and returns what it held, which must be UTF-8, as a JSON string.
json_t *buffer_into_json(Buffer *buffer);

void buffer_free(Buffer *buffer);
