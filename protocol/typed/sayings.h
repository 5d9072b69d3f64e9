// The vocabulary of everyday.h and advice.h. Constants; any thread.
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

// Words that show what a line is about wherever they stand, and what to say. The first row that
// fits is taken. A point, or a wish for a game, counts for more than the vague ones.
extern const Saying TELLING_WORDS[];
extern const Saying VAGUE_WORDS[];
extern const char WORDS_FOR_A_NEW_GAME[];

extern const char BEFORE_A_POINT[];
extern const char AROUND_A_POINT[];
extern const char BEFORE_A_SIZE[];

// Everyday words to offer for a misspelling, then NULL. None of them costs a game.
extern const char *const HARMLESS_WORDS[];
