// A worker's answer, already written out, so that the loop only copies bytes.
// The worker fills it; from then on it is only read. All zeros is an empty result.
#pragma once

#include <stdint.h>

#include "protocol/text/buffer.h"

enum { RESULT_PART_COLUMNS = 16384 };

typedef struct {
    Buffer members; // the reply's fields as JSON, each led by a comma
    Buffer text;    // the same in plain words, if those were asked for
    Buffer *parts;  // a long solution: RESULT_PART_COLUMNS numbers each, between commas
    size_t part_count;
} Result;

void result_add_columns(Result *result, const int32_t *columns, size_t count);
size_t result_bytes(const Result *result);
void result_free(Result *result);
