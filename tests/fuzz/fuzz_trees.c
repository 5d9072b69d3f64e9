// Trees of variations, from SGF, RenLib or JSON. One that is read keeps its moves and remarks
// through JSON and through SGF, and through RenLib unless a loss is noted.

#include "protocol/records/record.h"
#include "protocol/text/fields.h"
#include "tests/fuzz/fuzz.h"

static void keep_json(void *context, const GameRecord *record)
{
    json_t **tree = context;
    TreeBoard board = record_board(record);
    json_decref(*tree);
    *tree = tree_to_json(record->tree, &board);
}

static void require_same(const json_t *tree, const json_t *again, const char *const *members)
{
    for (; *members != NULL; members++) {
        const json_t *member = json_object_get(tree, *members);
        REQUIRE(member ? json_equal(member, json_object_get(again, *members))
                       : !field_has(again, *members));
    }
}

static void check_json(const json_t *tree)
{
    json_t *again = NULL;
    Reading reading = {.keeps_tree = true, .on_game = keep_json, .context = &again};
    if (record_read_tree(&reading, tree))
        require_same(tree, again, (const char *[]){"moves", "comments", "info", "ms", NULL});
    else
        fuzz_check_error(&reading.error);
    json_decref(again);
}

// NULL if the format refuses it or notes a loss.
static json_t *written_and_read(const GameRecord *record, RecordFormat format)
{
    json_t *again = NULL;
    Writing writing = {.format = format};
    Reading reading = {format, .keeps_tree = true, .on_game = keep_json, .context = &again};
    if (!record_write(&writing, record))
        fuzz_check_error(&writing.error);
    else if (format <= FORMAT_LIB && !writing.notes.lossy)
        REQUIRE(records_read(&reading, (Text){writing.bytes.bytes, writing.bytes.length}));
    buffer_free(&writing.bytes);
    return again;
}

static void check_game(void *context, const GameRecord *record)
{
    const Reading *reading = context;
    if (reading->game_count > 1)
        return;
    json_t *tree = NULL;
    keep_json(&tree, record);
    check_json(tree);

    // JSON can say what no file can, such as a carriage return.
    bool is_file = reading->format != FORMAT_TREE;
    json_t *again = written_and_read(record, FORMAT_SGF);
    require_same(tree, again,
                 (const char *[]){"moves", "setup", "marks", "glyphs", is_file ? "comments" : NULL,
                                  "labels", NULL});
    json_decref(again);
    again = written_and_read(record, FORMAT_LIB);
    if (reading->format == FORMAT_LIB && again != NULL)
        require_same(tree, again, (const char *[]){"moves", "comments", "labels", NULL});
    json_decref(again);
    json_decref(written_and_read(record, FORMAT_PSQ));
    json_decref(tree);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Reading reading = {FORMAT_ANY, .keeps_tree = true, .on_game = check_game, .context = &reading};
    reading.encoding = size % 8 == 7 ? "gbk" : NULL;
    if (!records_read(&reading, fuzz_text(data, size)))
        fuzz_check_error(&reading.error);
    return 0;
}
