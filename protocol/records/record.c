#include "protocol/records/record.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "protocol/records/formats.h"
#include "protocol/records/losses.h"
#include "protocol/text/encoding.h"

const char *const OUTCOME_NAMES[] = {"black", "white", "draw", NULL};

static bool write_with_tree(Writing *writing, const GameRecord *record)
{
    if (writing->format == FORMAT_PSQ)
        return psq_write(record, &writing->bytes, &writing->error);
    if (writing->format == FORMAT_LIB)
        return lib_write(writing, record);
    if (writing->format == FORMAT_MOVES)
        moves_write(record, &writing->bytes);
    else if (writing->format == FORMAT_SVG)
        svg_write(record, &writing->bytes);
    else
        sgf_write(record, &writing->bytes);
    return true;
}

bool record_write(Writing *writing, const GameRecord *record)
{
    GameRecord whole = *record;
    MoveTree line = {0};
    if (whole.tree == NULL) {
        tree_from_position(&line, &record->position);
        whole.tree = &line;
    }
    bool written = write_with_tree(writing, &whole);
    if (written)
        losses_note_unwritten(&whole, writing->format, &writing->notes);
    tree_free(&line);
    return written;
}

void record_set_name(GameRecord *record, Color color, Text name)
{
    // Before the cut, since one unprintable character can become several question marks.
    char printable[RECORD_NAME_SIZE];
    name = text_trim(name);
    snprintf(printable, sizeof printable, "%.*s", (int)name.length, name.bytes);
    for (char *c = printable; *c != '\0'; c++)
        *c = isspace((unsigned char)*c) ? ' ' : *c;
    text_make_printable(printable);
    name = text_of(printable);
    size_t length = 0;
    for (int characters = 0; length < name.length; length++) {
        characters += !encoding_continues_character(name.bytes[length]);
        if (characters > RECORD_NAME_CHARACTERS)
            break;
    }
    name = text_trim((Text){name.bytes, length});
    snprintf(record->names[color], RECORD_NAME_SIZE, "%.*s", (int)name.length, name.bytes);
}

Outcome record_outcome(const GameRecord *record)
{
    const Position *position = &record->position;
    if (position->ending == ENDING_NONE)
        return record->result;
    return position->winner == NO_COLOR ? OUTCOME_DRAW : (Outcome)position->winner;
}

TreeBoard record_board(const GameRecord *record)
{
    const Position *position = &record->position;
    return (TreeBoard){position->rule, record->rule_guessed, position->width, position->height,
                       position->first};
}

__attribute__((format(printf, 2, 0))) static void add_note(RecordNotes *notes, const char *format,
                                                           va_list arguments)
{
    if (notes->count == RECORD_MAX_NOTES)
        return;
    char *note = notes->each[notes->count];
    vsnprintf(note, RECORD_NOTE_SIZE, format, arguments);
    int same = 0;
    while (strcmp(notes->each[same], note) != 0)
        same++;
    notes->count += same == notes->count;
}

void notes_add(RecordNotes *notes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_note(notes, format, arguments);
    va_end(arguments);
}

void notes_add_loss(RecordNotes *notes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_note(notes, format, arguments);
    va_end(arguments);
    notes->lossy = true;
}
