// Cuts a stream of bytes into lines, in bounded memory. All zeros but for `limit` is a new reader;
// the holder frees it. One thread at a time.
#pragma once

#include "protocol/text/buffer.h"
#include "protocol/text/text.h"

typedef enum {
    LINE_NONE,      // more bytes are needed
    LINE_READY,     // trimmed, and not blank
    LINE_TOO_LARGE, // said once, as soon as it is known; the rest of that line is dropped
} LineStatus;

typedef struct {
    size_t limit; // the most bytes in a line, its line end aside
    Buffer bytes;
    size_t start;   // of the first line not yet taken
    size_t scanned; // bytes after `start` that are known to hold no newline
    bool dropping;  // up to the next newline
    bool ended;     // no more will come, so the last line needs no newline
} LineReader;

void line_reader_add(LineReader *reader, const char *bytes, size_t length);

// `line` lasts until the next call on the reader.
LineStatus line_reader_next(LineReader *reader, Text *line);

// Whether all that the reader holds is the beginning of one line.
bool line_reader_is_mid_line(const LineReader *reader);

// Drops that line, the part still to come included.
void line_reader_drop_line(LineReader *reader);

void line_reader_free(LineReader *reader);
