// Each format's reader and writer, for record.c. Readers get UTF-8 with LF line ends and no NUL
// but the last, and hand each game to draft_finish.
#pragma once

#include "protocol/records/record.h"

// Where the first game tree begins, or NULL.
const char *sgf_find_tree(const char *text);
bool sgf_read(Reading *reading, const char *text);
void sgf_write(const Record *record, Buffer *text);

bool psq_recognise(const char *text);
bool psq_read(Reading *reading, const char *text);
bool psq_write(const Record *record, Buffer *text, Error *error);

bool moves_begin_with_tag(const char *text);
bool moves_read(Reading *reading, const char *text);
void moves_write(const Record *record, Buffer *text);

void svg_write(const Record *record, Buffer *text);
