#include "protocol/wire/result.h"

#include <stdlib.h>

#include "protocol/text/memory.h"

enum { COLUMN_MAX_BYTES = sizeof "2147483647" };

// Writes backwards from `end`, and returns where the number begins. printf would take a second
// over ten million of them.
static char *write_number(char *end, uint32_t number)
{
    do {
        *--end = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return end;
}

void result_add_columns(Result *result, const int32_t *columns, size_t count)
{
    result->part_count = (count + RESULT_PART_COLUMNS - 1) / RESULT_PART_COLUMNS;
    result->parts = allocate(result->part_count * sizeof *result->parts);
    size_t scratch_size = (size_t)RESULT_PART_COLUMNS * COLUMN_MAX_BYTES;
    char *scratch = allocate(scratch_size);
    char *end = scratch + scratch_size;

    for (size_t part = 0; part < result->part_count; part++) {
        size_t first = part * RESULT_PART_COLUMNS;
        size_t past = first + RESULT_PART_COLUMNS < count ? first + RESULT_PART_COLUMNS : count;
        char *start = end;
        for (size_t row = past; row > first; row--) {
            start = write_number(start, (uint32_t)columns[row - 1]);
            *--start = ',';
        }
        start++;
        buffer_add(&result->parts[part], start, (size_t)(end - start));
    }
    free(scratch);
}

size_t result_bytes(const Result *result)
{
    size_t bytes = result->members.capacity + result->text.capacity;
    for (size_t i = 0; i < result->part_count; i++)
        bytes += result->parts[i].capacity;
    return bytes;
}

void result_free(Result *result)
{
    buffer_free(&result->members);
    buffer_free(&result->text);
    for (size_t i = 0; i < result->part_count; i++)
        buffer_free(&result->parts[i]);
    free(result->parts);
    *result = (Result){0};
}
