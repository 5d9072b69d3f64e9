// Game records: reading them as people have them, and writing them. A record is a plain value.
// Any thread.
#pragma once

#include "engine/gomoku/rules/position.h"
#include "protocol/text/buffer.h"
#include "protocol/text/error.h"
#include "protocol/text/text.h"

enum {
    RECORD_MAX_BYTES = 1 << 20,
    RECORD_MAX_GAMES = 5000,
    RECORD_NAME_CHARACTERS = 64, // a longer name is cut
    RECORD_NAME_SIZE = 4 * RECORD_NAME_CHARACTERS + 1,
    RECORD_MAX_NOTES = 6,
    RECORD_NOTE_SIZE = 128,
};

// SVG is only written. FORMAT_ANY asks the reader to tell from the content.
typedef enum { FORMAT_ANY = -1, FORMAT_SGF, FORMAT_PSQ, FORMAT_MOVES, FORMAT_SVG } RecordFormat;

// The winners are in the order of Color.
typedef enum { OUTCOME_UNSTATED = -1, OUTCOME_BLACK, OUTCOME_WHITE, OUTCOME_DRAW } Outcome;

typedef struct {
    Position position;
    char names[2][RECORD_NAME_SIZE]; // by Color; printable UTF-8, empty when unknown
    Outcome result;                  // as stated; it counts only while the board decides nothing
    bool rule_guessed;
    int note_count;
    char notes[RECORD_MAX_NOTES][RECORD_NOTE_SIZE]; // what was guessed or left out in reading
} Record;

typedef struct {
    RecordFormat format; // the reader replaces FORMAT_ANY with what it found
    bool has_rule;
    Rule rule;
    int size; // 0 to take the file's

    void (*on_game)(void *context, const Record *record);
    void *context;

    int game_count;
    Error error;
} Reading;

// Reads a file's bytes, in whatever encoding, and hands over each game's main line. False, with the
// line or move at fault in `reading->error`, if any game cannot be read.
bool records_read(Reading *reading, Text bytes);

// False if the format cannot hold this game.
bool record_write(const Record *record, RecordFormat format, Buffer *text, Error *error);

// `name` must be UTF-8. It is trimmed, cut to length and made printable.
void record_set_name(Record *record, Color color, Text name);

void record_add_note(Record *record, const char *format, ...) __attribute__((format(printf, 2, 3)));

// What the board decides, or else what is stated.
Outcome record_outcome(const Record *record);
