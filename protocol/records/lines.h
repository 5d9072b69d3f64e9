// Takes a text line by line, for the formats that are lines of numbers. A plain value; any thread.
#pragma once

#include "protocol/records/record.h"

enum { LINE_SIZE = 16 * RECORD_NAME_SIZE };

// Start with {.next = text}. Copy it to look ahead.
typedef struct {
    const char *next;
    int number;
    bool has_end;         // or else the file stops in this line
    bool is_long;         // so that `text` is only its beginning
    char text[LINE_SIZE]; // without the spaces around it
} Lines;

// Takes the next line that is not blank.
bool lines_take(Lines *lines);

// How many numbers the line consists of; 0 if it holds anything else. Keeps the first `most`.
int line_numbers(const char *text, int *numbers, int most);
