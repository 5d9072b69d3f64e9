// Each format's reader and writer, for record.c and reading.c. Readers of text get UTF-8 with LF
// line ends and no NUL but the last, and hand each game to draft_finish. Writers get a record that
// has a tree.
#pragma once

#include "protocol/records/record.h"

// Where the first game tree begins, or NULL.
const char *sgf_find_tree(const char *text);
bool sgf_read(Reading *reading, const char *text);
void sgf_write(const GameRecord *record, Buffer *text);

bool psq_recognise(const char *text);
bool psq_read(Reading *reading, const char *text);
bool psq_write(const GameRecord *record, Buffer *text, Error *error);

bool rec_recognise(const char *text);
bool rec_read(Reading *reading, const char *text);

bool moves_begin_with_tag(const char *text);
bool moves_read(Reading *reading, const char *text);
bool moves_read_from(Reading *reading, const char *text, int line); // as if it began on that line
void moves_write(const GameRecord *record, Buffer *text);

// Where the lines could as well be one game, this notes how they are taken.
bool openings_recognise(const char *text, RecordNotes *notes);
bool openings_read(Reading *reading, const char *text);

bool sav_recognise(const char *text);
bool sav_read(Reading *reading, const char *text);

bool c5_recognise(Text bytes);
bool c5_read(Reading *reading, const char *text);

bool link_recognise(const char *text);
bool link_read(Reading *reading, const char *text);

bool tree_text_recognise(const char *text);
bool tree_text_read(Reading *reading, const char *text);

bool lib_recognise(Text bytes);
bool lib_read(Reading *reading, Text bytes);
bool lib_write(Writing *writing, const GameRecord *record);

bool pos_recognise(Text bytes);
bool pos_read(Reading *reading, Text bytes);

void svg_write(const GameRecord *record, Buffer *text);

// Notes for every game that some bytes did not fit `encoding`.
void reading_note_misfits(Reading *reading, const char *encoding);
