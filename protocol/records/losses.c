#include "protocol/records/losses.h"

#include <string.h>

#include "protocol/records/hints.h"
#include "protocol/trees/properties.h"

// What a tree has, beyond the kinds of property.
enum { PART_MOVES = PROPERTY_KIND_COUNT, PART_NAMES, PART_RESULT, PART_RULE, PART_COUNT };

#define PART(part) (1U << (part))

static const unsigned IN_EVERY_FORMAT =
    PART(PROPERTY_FILE) | PART(PROPERTY_SET_UP) | PART(PROPERTY_TURN);

// In the order of telling. Those with no plural are not counted.
static const struct {
    int part;
    const char *one;
    const char *many;
} NOUNS[] = {
    {PART_MOVES, "move in a variation", "moves in variations"},
    {PROPERTY_COMMENT, "comment", "comments"},
    {PROPERTY_LABEL, "label", "labels"},
    {PROPERTY_MARK, "mark", "marks"},
    {PROPERTY_GLYPH, "verdict on a move", "verdicts on moves"},
    {PROPERTY_TIME, "the moves' times", NULL},
    {PART_NAMES, "the players' names", NULL},
    {PART_RESULT, "the result", NULL},
    {PART_RULE, "the rule", NULL},
    {PROPERTY_INFO, "the game's information", NULL},
    {PROPERTY_OTHER, "other property", "other properties"},
};

// RenLib can mark a move and the position to open at, but nothing else.
static bool lib_holds(const GameRecord *record, NodeIndex node, const char *name, const char *value)
{
    Point point = sgf_point_parse(text_of(value), record->position.width, record->position.height);
    return strcmp(name, "HO") == 0 ||
           (strcmp(name, "MA") == 0 && point >= 0 && point == record->tree->nodes[node].move);
}

// The record's own fields stand for these, unless they say more, as RE[B+R] does.
static bool adds_nothing(const GameRecord *record, const char *name, const char *value)
{
    if (strcmp(name, "PB") == 0 || strcmp(name, "PW") == 0)
        return strcmp(value, record->names[name[1] == 'B' ? BLACK : WHITE]) == 0;
    Outcome outcome = record_outcome(record);
    if (strcmp(name, "RE") == 0)
        return outcome != OUTCOME_UNSTATED && strcmp(value, hint_outcome_text(outcome)) == 0;
    return strcmp(name, "RU") == 0 &&
           text_is(text_of(value), hint_rule_title(record->position.rule));
}

static void count_parts(const GameRecord *record, RecordFormat format, int counts[PART_COUNT])
{
    const MoveTree *tree = record->tree;
    for (NodeIndex node = 0; node < tree->node_count; node++) {
        counts[PART_MOVES] += tree->nodes[node].move != POINT_NONE;
        for (const TreeProperty *property = tree_first_property(tree, node); property != NULL;
             property = tree_next_property(tree, property)) {
            const char *value = tree_text(tree, property);
            PropertyKind kind = property_spec(property->name, value)->kind;
            bool is_blank = text_trim(text_of(value)).length == 0 &&
                            (kind == PROPERTY_INFO || kind == PROPERTY_COMMENT);
            counts[kind] +=
                !is_blank && !adds_nothing(record, property->name, value) &&
                !(format == FORMAT_LIB && lib_holds(record, node, property->name, value));
        }
    }
    counts[PART_NAMES] = record->names[BLACK][0] != '\0' || record->names[WHITE][0] != '\0';
    counts[PART_RESULT] =
        record->result != OUTCOME_UNSTATED && record->position.ending == ENDING_NONE;
    counts[PART_RULE] = !record->rule_guessed && record->position.rule != RULE_RENJU;
}

static int moves_on_main_line(const MoveTree *tree, int *stones)
{
    int count = 0;
    for (NodeIndex node = TREE_ROOT; node != NO_NODE; node = tree->nodes[node].first_child) {
        count += tree->nodes[node].move != POINT_NONE;
        *stones += tree->nodes[node].move >= 0;
    }
    return count;
}

// "2 comments, 1 label and the result". Returns how many stones the main line has.
static int list_parts(const GameRecord *record, RecordFormat format, unsigned kept, Buffer *list)
{
    int counts[PART_COUNT] = {0};
    int stones = 0;
    count_parts(record, format, counts);
    counts[PART_MOVES] -= moves_on_main_line(record->tree, &stones);
    int left = 0;
    for (int part = 0; part < PART_COUNT; part++) {
        counts[part] = (kept | IN_EVERY_FORMAT) & PART(part) ? 0 : counts[part];
        left += counts[part] > 0;
    }
    for (size_t i = 0; left > 0; i++) {
        int count = counts[NOUNS[i].part];
        if (count == 0)
            continue;
        if (NOUNS[i].many != NULL)
            buffer_printf(list, "%d ", count);
        buffer_add_text(list, count > 1 && NOUNS[i].many != NULL ? NOUNS[i].many : NOUNS[i].one);
        left--;
        buffer_add_text(list, left > 1 ? ", " : left == 1 ? " and " : "");
    }
    return stones;
}

void losses_note_unread(GameRecord *record)
{
    unsigned study = PART(PART_MOVES) | PART(PROPERTY_COMMENT) | PART(PROPERTY_LABEL) |
                     PART(PROPERTY_MARK) | PART(PROPERTY_GLYPH);
    Buffer list = {0};
    list_parts(record, FORMAT_ANY, ~study, &list);
    if (list.length > 0)
        notes_add(&record->notes, "The main line alone leaves out %s; tree gives it all.",
                  list.bytes);
    buffer_free(&list);
}

void losses_note_unwritten(const GameRecord *record, RecordFormat format, RecordNotes *notes)
{
    static const struct {
        const char *title;
        unsigned kept;
    } FORMATS[] = {
        [FORMAT_PSQ] = {"PSQ", PART(PART_NAMES) | PART(PART_RULE) | PART(PROPERTY_TIME)},
        [FORMAT_MOVES] = {"A list of moves", PART(PART_RULE)},
        [FORMAT_LIB] = {"RenLib", PART(PART_MOVES) | PART(PROPERTY_COMMENT) | PART(PROPERTY_LABEL)},
        [FORMAT_SVG] = {"A diagram", PART(PART_NAMES) | PART(PART_RULE) | PART(PART_RESULT)},
    };
    if (format == FORMAT_SGF)
        return;
    Buffer list = {0};
    int unplayed = list_parts(record, format, FORMATS[format].kept, &list);
    if (list.length > 0)
        notes_add_loss(notes, "%s cannot hold %s.", FORMATS[format].title, list.bytes);
    buffer_free(&list);
    for (int i = 0; i < record->position.move_count; i++)
        unplayed -= record->position.moves[i] != POINT_PASS;
    if (unplayed > 0 && format != FORMAT_LIB)
        notes_add_loss(notes, "The main line is written only as far as move %d.",
                       record->position.move_count);
}
