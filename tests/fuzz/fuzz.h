// What the fuzz targets share. A target holds its parser to promises, not only to not crashing.
// One thread.
#pragma once

#include <stdint.h>

#include "protocol/command.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))

_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

static inline Text fuzz_text(const uint8_t *data, size_t size)
{
    return (Text){(const char *)data, size};
}

// Takes the next line off `rest`, without its newline.
Text fuzz_next_line(Text *rest);

// The same as a string, which the caller frees.
char *fuzz_next_string(Text *rest);

enum { FUZZ_MAX_ARGUMENTS = 32 };

// A command line, one argument a line. The caller frees `text`.
typedef struct {
    Buffer text;
    int count;
    char *each[FUZZ_MAX_ARGUMENTS + 1]; // ends with NULL
} FuzzArguments;

FuzzArguments fuzz_arguments(Text lines);

// The path of a file in memory that holds these bytes, until the next call.
const char *fuzz_file(Text bytes);

// A refusal has a code, and a message that is safe to show.
void fuzz_check_error(const Error *error);

// Parses a line as the server does, lets its op read the arguments, and checks what would be sent.
void fuzz_request(Text line);
