#include <stdlib.h>
#include <string.h>

#include "protocol/records/formats.h"
#include "protocol/records/renlib.h"
#include "protocol/text/encoding.h"
#include "protocol/text/memory.h"
#include "protocol/trees/properties.h"

// A library's nodes are fewer than SGF's: each is a move, colours alternate, and siblings differ.
// So the tree is first copied into that shape. In the copy, a label is the LB of the child on its
// point, and a child of NO_COLOR is there only for that.
typedef struct {
    const MoveTree *source;
    MoveTree copy;
    RecordNotes *notes;
} Reshaping;

static NodeIndex find_child(const MoveTree *tree, NodeIndex parent, Point move)
{
    NodeIndex child = tree->nodes[parent].first_child;
    while (child != NO_NODE && tree->nodes[child].move != move)
        child = tree->nodes[child].next_sibling;
    return child;
}

static NodeIndex copy_move(Reshaping *reshaping, NodeIndex parent, Color color, Point move)
{
    MoveTree *copy = &reshaping->copy;
    if (color != (copy->nodes[parent].color == BLACK ? WHITE : BLACK)) {
        notes_add_loss(reshaping->notes, "In RenLib the colours alternate, so passes are added.");
        parent = copy_move(reshaping, parent, color_other(color), POINT_PASS);
    }
    NodeIndex same = find_child(copy, parent, move);
    if (same == NO_NODE)
        return tree_add_node(copy, parent, color, move);
    notes_add_loss(reshaping->notes, "In RenLib, variations that begin alike are merged.");
    return same;
}

static bool edits_board(const MoveTree *tree, NodeIndex node)
{
    return tree_value(tree, node, "AB") || tree_value(tree, node, "AW") ||
           tree_value(tree, node, "AE");
}

// Fills `places` with where each node went, or NO_NODE.
static void copy_moves(Reshaping *reshaping, NodeIndex *places)
{
    const MoveTree *source = reshaping->source;
    places[TREE_ROOT] = TREE_ROOT;
    for (NodeIndex index = tree_next(source, TREE_ROOT); index != NO_NODE;
         index = tree_next(source, index)) {
        const TreeNode *node = &source->nodes[index];
        places[index] = places[node->parent];
        if (edits_board(source, index)) {
            notes_add_loss(reshaping->notes, "RenLib cannot hold the lines that edit the board.");
            places[index] = NO_NODE;
        }
        if (places[index] != NO_NODE && node->move != POINT_NONE)
            places[index] = copy_move(reshaping, places[index], (Color)node->color, node->move);
    }
}

static void copy_label(Reshaping *reshaping, NodeIndex place, const char *value)
{
    MoveTree *copy = &reshaping->copy;
    Point point = sgf_point_parse((Text){value, strcspn(value, ":")}, LIB_SIDE, LIB_SIDE);
    NodeIndex child = point != POINT_NONE ? find_child(copy, place, point) : NO_NODE;
    if (point == POINT_NONE || strlen(value) <= strlen("aa:") ||
        (child != NO_NODE && tree_value(copy, child, "LB") != NULL)) {
        notes_add_loss(reshaping->notes, "RenLib holds one label for each point, and no others.");
        return;
    }
    if (child == NO_NODE)
        child = tree_add_node(copy, place, NO_COLOR, point);
    tree_set(copy, child, "LB", value + strlen("aa:"));
}

static void copy_properties(Reshaping *reshaping, NodeIndex node, NodeIndex place)
{
    const MoveTree *source = reshaping->source;
    for (const TreeProperty *property = tree_first_property(source, node); property != NULL;
         property = tree_next_property(source, property)) {
        Text name = text_of(property->name);
        Text value = text_of(tree_text(source, property));
        Point point = sgf_point_parse(value, LIB_SIDE, LIB_SIDE);
        bool marks_move = text_is(name, "MA") && point >= 0 && point == source->nodes[node].move;
        if (text_is(name, "LB"))
            copy_label(reshaping, place, value.bytes);
        else if (text_is(name, "C") || text_is(name, "HO") || marks_move)
            tree_add(&reshaping->copy, place, name.bytes, value);
    }
}

static MoveTree reshaped(const MoveTree *source, RecordNotes *notes)
{
    Reshaping reshaping = {.source = source, .notes = notes};
    tree_clear(&reshaping.copy);
    NodeIndex *places = allocate((size_t)source->node_count * sizeof *places);
    copy_moves(&reshaping, places);
    for (NodeIndex node = 0; node < source->node_count; node++)
        if (places[node] != NO_NODE)
            copy_properties(&reshaping, node, places[node]);
    free(places);
    return reshaping.copy;
}

static void write_text(Transcoder *encoder, const char *text, Buffer *bytes)
{
    for (;; text++) {
        Text line = {text, strcspn(text, "\n")};
        transcode(encoder, line, bytes);
        text += line.length;
        if (*text == '\0')
            break;
        buffer_add_text(bytes, "\r\n");
    }
    buffer_add(bytes, "\0", 2 - bytes->length % 2);
}

// The first line is the title, wherever that reads back the same.
static void write_comment(Transcoder *encoder, Buffer *comment, Buffer *bytes)
{
    char *line_end = strchr(comment->bytes, '\n');
    if (strchr(comment->bytes, LIB_TITLE_END) != NULL ||
        (line_end != NULL && (line_end == comment->bytes || line_end[1] == '\0')))
        buffer_add_char(bytes, LIB_TITLE_END);
    else if (line_end != NULL)
        *line_end = LIB_TITLE_END;
    write_text(encoder, comment->bytes, bytes);
}

static void write_entry(const MoveTree *tree, NodeIndex index, Transcoder *encoder, Buffer *bytes)
{
    const TreeNode *node = &tree->nodes[index];
    const char *label = tree_value(tree, index, "LB");
    Buffer comment = {0};
    tree_comment(tree, index, &comment);
    int flags = (node->next_sibling != NO_NODE ? LIB_HAS_SIBLING : 0) |
                (node->first_child == NO_NODE ? LIB_IS_LEAF : 0) |
                (tree_value(tree, index, "MA") != NULL ? LIB_MARKED : 0) |
                (comment.length > 0 ? LIB_COMMENT : 0) |
                (tree_value(tree, index, "HO") != NULL ? LIB_START : 0) |
                (index != TREE_ROOT && node->color == NO_COLOR ? LIB_NO_MOVE : 0) |
                (label != NULL ? LIB_MORE_FLAGS : 0);
    buffer_add(bytes, (char[]){(char)lib_code(node->move), (char)flags}, 2);
    if (label != NULL)
        buffer_add(bytes, (char[]){0, LIB_LABEL}, 2);
    if (comment.length > 0)
        write_comment(encoder, &comment, bytes);
    if (label != NULL)
        write_text(encoder, label, bytes);
    buffer_free(&comment);
}

bool lib_write(Writing *writing, const GameRecord *record)
{
    static const char HEADER[] = LIB_SIGNATURE "\3\4\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
    const Position *position = &record->position;
    Point stones[BOARD_MAX_POINTS];
    if (position->width != LIB_SIDE || position->height != LIB_SIDE ||
        position_set_up_stones(position, BLACK, stones) > 0 ||
        position_set_up_stones(position, WHITE, stones) > 0)
        return refuse(&writing->error, ERROR_BAD_ARGUMENT, "format",
                      "RenLib holds only 15x15 boards with no set-up stones: write sgf");
    const char *encoding = writing->encoding != NULL ? writing->encoding : "UTF-8";
    Transcoder encoder;
    bool known = transcoder_open(&encoder, encoding, false);
    if (known && encoder.unit > 1)
        transcoder_close(&encoder);
    if (!known || encoder.unit > 1)
        return refuse(&writing->error, ERROR_BAD_ARGUMENT, "encoding",
                      "RenLib takes UTF-8 or a code page, such as gbk or windows-1251");

    MoveTree tree = reshaped(record->tree, &writing->notes);
    buffer_add(&writing->bytes, HEADER, LIB_HEADER_BYTES);
    for (NodeIndex node = TREE_ROOT; node != NO_NODE; node = tree_next(&tree, node))
        write_entry(&tree, node, &encoder, &writing->bytes);
    if (encoder.replaced > 0)
        notes_add_loss(&writing->notes, "Characters that the encoding %s lacks are written as ?.",
                       encoding);
    tree_free(&tree);
    transcoder_close(&encoder);
    return true;
}
