// Game records: reading them as people have them, and writing them. A record is a plain value
// that borrows its tree. Any thread.
#pragma once

#include "engine/common/control.h"
#include "protocol/trees/json.h"

enum {
    RECORD_MAX_BYTES = 16 << 20,
    RECORD_MAX_JSON_BYTES = 8 << 20,
    RECORD_MAX_JSON_ITEMS = 1000000,
    RECORD_MAX_GAMES = 5000,
    RECORD_NAME_CHARACTERS = 64, // a longer name is cut
    RECORD_NAME_SIZE = 4 * RECORD_NAME_CHARACTERS + 1,
    RECORD_MAX_NOTES = 12,
    RECORD_NOTE_SIZE = 256,
};

// FORMAT_ANY asks the reader to tell from the content.
typedef enum {
    FORMAT_ANY = -1,
    FORMAT_SGF,
    FORMAT_PSQ,
    FORMAT_MOVES,
    FORMAT_LIB,
    FORMAT_POS, // from here, only read
    FORMAT_SAV,
    FORMAT_REC,
    FORMAT_C5,
    FORMAT_OPENINGS,
    FORMAT_LINK,
    FORMAT_TREE, // our own JSON
    FORMAT_SVG,  // only written
} RecordFormat;

// The names of those that are read, in that order, then NULL.
extern const char *const READ_FORMAT_NAMES[];

// The winners are in the order of Color.
typedef enum { OUTCOME_UNSTATED = -1, OUTCOME_BLACK, OUTCOME_WHITE, OUTCOME_DRAW } Outcome;

// From OUTCOME_BLACK, then NULL.
extern const char *const OUTCOME_NAMES[];

// Sentences on what was guessed or left out. All zeros is none.
typedef struct {
    int count;
    char each[RECORD_MAX_NOTES][RECORD_NOTE_SIZE];
    bool lossy; // something of the source is gone, even from the tree
} RecordNotes;

typedef struct {
    Position position;               // at the end of the main line, as far as the referee allows
    char names[2][RECORD_NAME_SIZE]; // by Color; printable UTF-8, empty when unknown
    Outcome result;                  // as stated; it counts only while the board decides nothing
    bool rule_guessed;
    RecordNotes notes; // from reading

    // Always there after reading. For writing it may be NULL; where it has names or a result of
    // its own, SGF keeps those.
    const MoveTree *tree;
} GameRecord;

typedef struct {
    RecordFormat format; // the reader replaces FORMAT_ANY with what it found
    bool has_rule;
    Rule rule;
    int size;             // 0 to take the file's
    const char *encoding; // NULL to take the file's
    bool is_text;         // it came as text, so it is in no binary format
    Control control;

    // The caller uses the tree. So its variations are not noted as left out, and an illegal move
    // only ends the main line.
    bool keeps_tree;

    // The record and its tree last until this returns.
    void (*on_game)(void *context, const GameRecord *record);
    void *context;

    int game_count;
    Error error;

    // The reader's own.
    MoveTree tree;
    RecordNotes file_notes; // for every game
    int node_total;
    int value_total;
    bool is_damaged; // some bytes did not fit the encoding
} Reading;

// Reads a file's bytes and hands over each game. False, with the line or move at fault in
// `reading->error`, if any game cannot be read.
bool records_read(Reading *reading, Text bytes);

// The same for one tree as JSON.
bool record_read_tree(Reading *reading, const json_t *tree);

typedef struct {
    RecordFormat format;
    const char *encoding; // of a RenLib file's comments; NULL for UTF-8. The others are UTF-8
    Buffer bytes;         // the caller frees them
    RecordNotes notes;    // what the format cannot hold
    Error error;
} Writing;

// Adds a game to `writing->bytes`. False if the format cannot hold even its main line.
bool record_write(Writing *writing, const GameRecord *record);

// `name` must be UTF-8. It is trimmed, cut to length and made printable.
void record_set_name(GameRecord *record, Color color, Text name);

// What the board decides, or else what is stated.
Outcome record_outcome(const GameRecord *record);

TreeBoard record_board(const GameRecord *record);

// A sentence that is there already is not added again. A loss also sets `lossy`.
void notes_add(RecordNotes *notes, const char *format, ...) __attribute__((format(printf, 2, 3)));
void notes_add_loss(RecordNotes *notes, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
