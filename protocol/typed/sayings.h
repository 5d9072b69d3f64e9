// The vocabulary of everyday.c. Constants; any thread.
#pragma once

// A table of these ends with {0}.
typedef struct {
    const char *said; // in lower case, with '|' between alternatives
    const char *meant;
} Saying;

// Replaced wherever they stand. The first row that fits is taken.
extern const Saying SYNONYMS[];

// Replaced at the start of a line. Each row that fits is tried in turn.
extern const Saying BEGINNINGS[];

// Beginnings that no one command serves, and what to say instead.
extern const Saying ADVICE[];

// Words that may come before a move.
extern const char BEFORE_A_POINT[];
