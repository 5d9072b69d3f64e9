// From a file's bytes to the reader of its format: which that is, and in which character set.

#include <stdio.h>
#include <string.h>

#include "protocol/records/formats.h"
#include "protocol/text/encoding.h"
#include "protocol/text/memory.h"

enum { END_OF_FILE_MARK = 0x1a }; // left by DOS programs

const char *const READ_FORMAT_NAMES[] = {"sgf", "psq", "moves",    "lib",  "pos",  "sav",
                                         "rec", "c5",  "openings", "link", "tree", NULL};

typedef bool TextReader(Reading *reading, const char *text);

static TextReader *const TEXT_READERS[] = {
    [FORMAT_SGF] = sgf_read,           [FORMAT_PSQ] = psq_read,   [FORMAT_MOVES] = moves_read,
    [FORMAT_SAV] = sav_read,           [FORMAT_REC] = rec_read,   [FORMAT_C5] = c5_read,
    [FORMAT_OPENINGS] = openings_read, [FORMAT_LINK] = link_read, [FORMAT_TREE] = tree_text_read,
};

// What people try to open, by how it begins.
static const char *const FOREIGN_FORMATS[][2] = {
    {"PK\x03\x04", "a ZIP archive or an office document: unpack it, or copy the moves out"},
    {"Rar!\x1a", "a RAR archive: unpack it"},
    {"7z\xbc\xaf", "a 7-Zip archive: unpack it"},
    {"\x1f\x8b", "a gzip file: unpack it"},
    {"\xfd"
     "7zXZ",
     "an XZ file: unpack it"},
    {"BZh9", "a bzip2 file: unpack it"},
    {"\x04\x22\x4d\x18", "an LZ4 file, such as a Yixin or Rapfi database: export it as .lib"},
    {"SQLite format", "an SQLite database: export its games as SGF"},
    {"\x89PNG", "a PNG picture, which has no moves to read"},
    {"\xff\xd8\xff", "a JPEG picture, which has no moves to read"},
    {"GIF8", "a GIF picture, which has no moves to read"},
    {"<svg", "an SVG picture, which has no moves to read"},
    {"%PDF", "a PDF document: copy the moves out"},
    {"\xd0\xcf\x11\xe0", "an office document: copy the moves out"},
    {"{\\rtf", "an RTF document: save it as plain text"},
    {"<!doctype html", "a web page: download the game itself"},
    {"<html", "a web page: download the game itself"},
    {"<?xml", "XML, such as a renju.net database (.rif): export its games as SGF"},
    {"<database", "a renju.net database (.rif): export its games as SGF"},
};

// Replaces a reader's complaint about what is plainly something else.
static bool refuse_foreign(Reading *reading, Text bytes)
{
    bytes = text_trim(bytes);
    for (size_t i = 0; i < COUNT_OF(FOREIGN_FORMATS); i++) {
        size_t length = strlen(FOREIGN_FORMATS[i][0]);
        if (bytes.length >= length && strncasecmp(bytes.bytes, FOREIGN_FORMATS[i][0], length) == 0)
            return refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL, "this is %s",
                          FOREIGN_FORMATS[i][1]);
    }
    return false;
}

void reading_note_misfits(Reading *reading, const char *encoding)
{
    reading->is_damaged = true;
    notes_add_loss(&reading->file_notes,
                   "Some text is not %s, and shows as \ufffd; encoding names the file's character "
                   "set, such as gbk, windows-1251 or shift_jis.",
                   encoding);
}

// SGF's CA, or the set in which C5 is defined. A CA that can be read as ASCII is not UTF-16.
static bool find_declared_encoding(const Buffer *as_utf8, char name[ENCODING_NAME_SIZE])
{
    const char *property = strstr(buffer_text(as_utf8), "CA[");
    if (c5_recognise((Text){buffer_text(as_utf8), as_utf8->length}))
        property = "CA[GB2312]";
    return property != NULL && sscanf(property, "CA[ %31[A-Za-z0-9_-]", name) == 1 &&
           strncasecmp(name, "UTF", 3) != 0 && strncasecmp(name, "UCS", 3) != 0 &&
           encoding_is_known(name);
}

// A declaration is not believed of a file that is UTF-8 throughout: editors leave it as it was.
static Buffer decode(Reading *reading, Text bytes)
{
    const char *encoding = reading->encoding ? reading->encoding : encoding_of_mark(bytes);
    size_t replaced;
    Buffer text = encoding_decode(bytes, encoding, &replaced);
    char declared[ENCODING_NAME_SIZE];
    if (replaced > 0 && reading->encoding == NULL && strcmp(encoding, "UTF-8") == 0 &&
        find_declared_encoding(&text, declared)) {
        buffer_free(&text);
        encoding = declared;
        text = encoding_decode(bytes, encoding, &replaced);
    }
    if (replaced > 0)
        reading_note_misfits(reading, encoding);
    while (text.length > 0 &&
           (text.bytes[text.length - 1] == END_OF_FILE_MARK || text.bytes[text.length - 1] == '\0'))
        text.bytes[--text.length] = '\0';
    return text;
}

// Text copied from a chat or a forum often comes between lines of three backquotes. Those inside
// an SGF game are a comment's own.
static void blank_out_fences(char *text)
{
    const char *game = sgf_find_tree(text);
    for (char *line = text; *line != '\0'; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        bool is_outside =
            game == NULL || line < game || line[length + strspn(line + length, "\n")] == '\0';
        if (strncmp(line, "```", 3) == 0 && is_outside &&
            3 + strspn(line + 3, "abcdefghijklmnopqrstuvwxyz") == length)
            memset(line, ' ', length);
        line += length;
    }
}

static RecordFormat recognise(Reading *reading, const char *text)
{
    if (c5_recognise(text_of(text)))
        return FORMAT_C5;
    if (tree_text_recognise(text))
        return FORMAT_TREE;
    if (openings_recognise(text, &reading->file_notes))
        return FORMAT_OPENINGS;
    if (psq_recognise(text))
        return FORMAT_PSQ;
    if (moves_begin_with_tag(text))
        return FORMAT_MOVES;
    if (sgf_find_tree(text) != NULL)
        return FORMAT_SGF;
    if (link_recognise(text))
        return FORMAT_LINK;
    return sav_recognise(text) ? FORMAT_SAV : rec_recognise(text) ? FORMAT_REC : FORMAT_MOVES;
}

static bool refuse_binary(Reading *reading)
{
    return refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL,
                  "this is a binary file in no format that is read: export it as SGF. If it is "
                  "text, encoding names its character set, such as utf-16le");
}

static bool read_text(Reading *reading, Buffer *decoded)
{
    static const char CONTROLS[] = "\1\2\3\4\5\6\7\10\16\17\20\21\22\23\24\25\26\27\30\31";
    const char *text = buffer_text(decoded);
    if (strlen(text) != decoded->length)
        return refuse_binary(reading);
    if (decoded->length > 0)
        blank_out_fences(decoded->bytes);
    if (text_trim(text_of(text)).length == 0)
        return refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL, "the record is empty");
    if (reading->format == FORMAT_ANY)
        reading->format = recognise(reading, text);
    if (TEXT_READERS[reading->format](reading, text))
        return true;

    Error *error = &reading->error;
    if (error->code != ERROR_BAD_ARGUMENT)
        return false;
    if (reading->format == FORMAT_MOVES && strpbrk(text, CONTROLS) != NULL)
        return refuse_binary(reading);
    if (reading->is_damaged)
        refuse(error, error->code, NULL, "%s; some bytes are not text, so encoding may be needed",
               error->message);
    return false;
}

static bool read_bytes(Reading *reading, Text bytes)
{
    if (reading->format == FORMAT_ANY && !reading->is_text)
        reading->format = lib_recognise(bytes)   ? FORMAT_LIB
                          : pos_recognise(bytes) ? FORMAT_POS
                                                 : FORMAT_ANY;
    if (reading->format == FORMAT_LIB)
        return lib_read(reading, bytes);
    if (reading->format == FORMAT_POS)
        return pos_read(reading, bytes);
    Buffer decoded = decode(reading, bytes);
    bool read = read_text(reading, &decoded);
    buffer_free(&decoded);
    return read || (reading->error.code == ERROR_BAD_ARGUMENT && refuse_foreign(reading, bytes));
}

bool records_read(Reading *reading, Text bytes)
{
    if (bytes.length > RECORD_MAX_BYTES)
        return refuse(&reading->error, ERROR_TOO_LARGE, NULL, "a record may have %d bytes at most",
                      RECORD_MAX_BYTES);
    bool read = read_bytes(reading, bytes);
    tree_free(&reading->tree);
    return read;
}
