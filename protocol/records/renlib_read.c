// RenLib's two files: the library, and the .pos of a single game.

#include <string.h>

#include "protocol/gomoku/points.h"
#include "protocol/records/draft.h"
#include "protocol/records/formats.h"
#include "protocol/records/renlib.h"
#include "protocol/text/encoding.h"
#include "protocol/trees/properties.h"

enum {
    VERSION_OFFSET = sizeof LIB_SIGNATURE - 1,
    LAST_VERSION = 3 << 8 | 4,
    CENTRE_CODE = 0x78,
    TOP_BIT = 0x80,
    POS_PASS = 0xf0,
};

typedef struct {
    const uint8_t *start;
    const uint8_t *next;
    const uint8_t *end;
    bool is_cut;
    bool has_leaf;
    bool at_leaf;
    bool owes_sibling; // some record has promised one that is yet to come
    Transcoder decoder;
    Buffer forks; // the NodeIndex of each parent that has more children to come
    NodeIndex node;
    Draft draft;
} Library;

typedef struct {
    Point point;
    int flags;
    Buffer comment;
    Buffer label;
} Entry;

static bool has_header(Text bytes)
{
    return bytes.length >= VERSION_OFFSET &&
           memcmp(bytes.bytes, LIB_SIGNATURE, VERSION_OFFSET) == 0;
}

// The oldest have no header, and begin at h8. That is an "x", but no text goes on with a NUL.
bool lib_recognise(Text bytes)
{
    return has_header(bytes) ||
           (bytes.length >= LIB_HEADER_BYTES && bytes.bytes[0] == CENTRE_CODE &&
            bytes.bytes[1] == 0 && !pos_recognise(bytes));
}

// NULL at the end of the file.
static const uint8_t *take_pair(Library *library)
{
    library->is_cut |= library->end - library->next < 2;
    if (library->is_cut)
        return NULL;
    library->next += 2;
    return library->next - 2;
}

static void take_text(Library *library, Buffer *text)
{
    const char *start = (const char *)library->next;
    size_t length = strnlen(start, (size_t)(library->end - library->next));
    transcode(&library->decoder, (Text){start, length}, text);
    for (size_t pairs = length / 2 + 1; pairs > 0 && take_pair(library) != NULL;)
        pairs--;
}

// Seven-bit Swedish, whose last character has the top bit set.
static void take_old_text(Library *library, Buffer *text)
{
    static const char SIGNS[] = "}{|][\\";
    static const char *const LETTERS[] = {"å", "ä", "ö", "Å", "Ä", "Ö"};
    for (const uint8_t *pair; (pair = take_pair(library)) != NULL;) {
        for (int i = 0; i < 2; i++) {
            char c = (char)(pair[i] & ~TOP_BIT);
            const char *sign = strchr(SIGNS, c);
            if (c != '\0' && c != '\r')
                buffer_add_text(text, sign != NULL ? LETTERS[sign - SIGNS] : (char[]){c, '\0'});
            if (pair[i] & TOP_BIT)
                return;
        }
    }
}

static void take_texts(Library *library, Entry *entry)
{
    const uint8_t *more = entry->flags & LIB_MORE_FLAGS ? take_pair(library) : NULL;
    if (entry->flags & LIB_OLD_COMMENT)
        take_old_text(library, &entry->comment);
    else if (entry->flags & LIB_COMMENT)
        take_text(library, &entry->comment);
    if (more != NULL && more[1] & LIB_LABEL)
        take_text(library, &entry->label);
}

// The title becomes the first line.
static bool add_comment(Draft *draft, NodeIndex node, Buffer *comment)
{
    Text text = {comment->bytes, comment->length};
    char *title_end = text.length > 0 ? strchr(comment->bytes, LIB_TITLE_END) : NULL;
    if (title_end != NULL && title_end == text.bytes)
        text = (Text){text.bytes + 1, text.length - 1};
    else if (title_end != NULL && title_end[1] == '\0')
        text.length--;
    else if (title_end != NULL)
        *title_end = '\n';
    return text.length == 0 || draft_add_value(draft, node, "C", text);
}

static bool add_at_point(Draft *draft, NodeIndex node, const char *name, Point point,
                         const Buffer *label)
{
    Buffer value = {0};
    sgf_point_write(point, LIB_SIDE, &value);
    if (label != NULL)
        buffer_printf(&value, ":%s", buffer_text(label));
    bool added = draft_add_value(draft, node, name, (Text){value.bytes, value.length});
    buffer_free(&value);
    return added;
}

static bool go_to_child(Library *library, Point move)
{
    MoveTree *tree = library->draft.tree;
    NodeIndex parent = library->node;
    for (NodeIndex child = tree->nodes[parent].first_child; child != NO_NODE;
         child = tree->nodes[child].next_sibling) {
        if (tree->nodes[child].move == move) {
            library->node = child;
            return true;
        }
    }
    if (!draft_add_node(&library->draft, &library->node, 0))
        return false;
    tree->nodes[library->node].move = move;
    tree->nodes[library->node].color = tree->nodes[parent].color == BLACK ? WHITE : BLACK;
    return true;
}

// A label belongs to the position before its record, where it names a point to play.
static bool add_entry(Library *library, Entry *entry, bool is_root)
{
    Draft *draft = &library->draft;
    NodeIndex parent = library->node;
    bool has_point = entry->point >= 0;
    bool is_move = !is_root && !(entry->flags & LIB_NO_MOVE);
    if ((is_move && !go_to_child(library, entry->point)) ||
        !add_comment(draft, library->node, &entry->comment) ||
        (has_point && entry->label.length > 0 &&
         !add_at_point(draft, parent, "LB", entry->point, &entry->label)) ||
        (has_point && entry->flags & LIB_MARKED &&
         !add_at_point(draft, library->node, "MA", entry->point, NULL)) ||
        (entry->flags & LIB_START && !draft_add_value(draft, library->node, "HO", text_of("1"))))
        return false;

    Buffer *forks = &library->forks;
    if (entry->flags & LIB_HAS_SIBLING)
        buffer_add(forks, (const char *)&parent, sizeof parent);
    library->at_leaf = entry->flags & LIB_IS_LEAF;
    library->has_leaf |= library->at_leaf;
    library->owes_sibling = forks->length > 0;
    if (library->at_leaf && library->owes_sibling) {
        forks->length -= sizeof parent;
        memcpy(&library->node, forks->bytes + forks->length, sizeof parent);
    }
    return true;
}

static bool read_entries(Library *library)
{
    Draft *draft = &library->draft;
    bool good = true;
    for (int count = 0; good && library->next < library->end; count++) {
        if (library->at_leaf && library->end - library->next == 1)
            break; // a line end, as an editor adds
        const uint8_t *pair = take_pair(library);
        if (pair == NULL)
            break;
        if (count > TREE_MAX_NODES + TREE_MAX_VALUES)
            return refuse(&draft->reading->error, ERROR_TOO_LARGE, NULL,
                          "a library may hold %d moves at most: split it", TREE_MAX_NODES);
        Entry entry = {.point = lib_point(pair[0]), .flags = pair[1]};
        if (entry.point == POINT_NONE)
            return draft_refuse(draft, 0,
                                "this RenLib file is damaged: byte %td, %02X, is no point",
                                pair - library->start + 1, pair[0]);
        take_texts(library, &entry);
        good = add_entry(library, &entry, count == 0 && entry.point == POINT_PASS);
        buffer_free(&entry.comment);
        buffer_free(&entry.label);
    }
    // RenLib saves one line out of a library with its flags as they were: siblings, and no leaf.
    if (library->is_cut || (library->owes_sibling && library->has_leaf))
        notes_add_loss(&draft->record.notes, "The library is cut off, after move %d.",
                       draft->tree->node_count - 1);
    return good;
}

// Neither file has a size or a rule: RenLib is for renju.
static bool begin_game(Draft *draft, Reading *reading)
{
    draft_init(draft, reading, true);
    draft->width = draft->height = LIB_SIDE;
    draft->rule = RULE_RENJU;
    draft->first = BLACK;
    return reading->size == 0 || reading->size == LIB_SIDE ||
           draft_refuse(draft, 0, "a RenLib file is always 15x15: leave size out");
}

static bool take_header(Library *library, Text bytes)
{
    if (!has_header(bytes))
        return (bytes.length > 0 && bytes.bytes[0] == CENTRE_CODE) ||
               draft_refuse(&library->draft, 0, "this is not a RenLib library");
    if (bytes.length < LIB_HEADER_BYTES)
        return draft_refuse(&library->draft, 0, "this RenLib file is cut off in its header");
    const uint8_t *version = library->start + VERSION_OFFSET;
    library->next += LIB_HEADER_BYTES;
    return (version[0] << 8 | version[1]) <= LAST_VERSION ||
           draft_refuse(&library->draft, 0,
                        "this RenLib file is of version %d.%d; 3.4 is the last read", version[0],
                        version[1]);
}

bool lib_read(Reading *reading, Text bytes)
{
    const uint8_t *start = (const uint8_t *)bytes.bytes;
    const char *encoding = reading->encoding != NULL ? reading->encoding : "UTF-8";
    Library library = {.start = start, .next = start, .end = start + bytes.length};
    if (!begin_game(&library.draft, reading) || !take_header(&library, bytes))
        return false;
    if (!transcoder_open(&library.decoder, encoding, true))
        return draft_refuse(&library.draft, 0, "the encoding is unknown");
    bool read = read_entries(&library);
    if (library.decoder.replaced > 0)
        reading_note_misfits(reading, encoding);
    transcoder_close(&library.decoder);
    buffer_free(&library.forks);
    return read && draft_take_main_line(&library.draft) && draft_finish(&library.draft);
}

// It has no signature, only its length. But no game repeats a point, and most text repeats a byte.
bool pos_recognise(Text bytes)
{
    const uint8_t *codes = (const uint8_t *)bytes.bytes;
    if (bytes.length < 2 || bytes.length != codes[0] + 1U)
        return false;
    bool seen[LIB_SIDE * LIB_SIDE] = {false};
    for (size_t i = 1; i < bytes.length; i++) {
        if (codes[i] == POS_PASS)
            continue;
        if (codes[i] >= sizeof seen || seen[codes[i]])
            return false;
        seen[codes[i]] = true;
    }
    return !points_look_alike(bytes) && memmem(bytes.bytes, bytes.length, "(;", 2) == NULL;
}

bool pos_read(Reading *reading, Text bytes)
{
    const uint8_t *codes = (const uint8_t *)bytes.bytes;
    Draft draft;
    if (!begin_game(&draft, reading))
        return false;
    if (bytes.length == 0 || bytes.length != codes[0] + 1U)
        return draft_refuse(&draft, 0, "this is not a .pos file, whose first byte counts the rest");
    for (size_t i = 1; i < bytes.length; i++) {
        Written move = {codes[i] % LIB_SIDE, codes[i] / LIB_SIDE, .is_pass = codes[i] == POS_PASS};
        if (!draft_add_move(&draft, move))
            return false;
    }
    return draft_finish(&draft);
}
