#include "protocol/records/source.h"

#include <string.h>
#include <utf8proc.h>

#include "protocol/gomoku/position.h"
#include "protocol/records/packing.h"
#include "protocol/text/encoding.h"

// The most that each was measured to take, in the reader, the reply's JSON and its text together.
enum {
    BYTES_PER_BYTE = 24,
    BYTES_PER_GAME = 12 << 10,
    BYTES_PER_NODE = 192,
    BYTES_PER_STONE = 384,
    BYTES_PER_REMARK = 768,
    MOST_BYTES = 256 << 20, // the limits cannot all be reached at once

    QUICK_BYTES = 4096,
    QUICK_GAMES = 24,
    QUICK_VALUES = 20000,
};

const ArgSpec SOURCE_ARGS[] = {
    {"text", ARG_STRING, "the record", .min = 0, .max = RECORD_MAX_BYTES},
    {"base64", ARG_STRING, "a file's bytes, which may be gzipped", .min = 0,
     .max = RECORD_MAX_BYTES},
    {"encoding", ARG_STRING, "the character set of those bytes, such as gbk or windows-1251",
     .min = 1, .max = ENCODING_NAME_SIZE - 1},
    {"format", ARG_CHOICE, "in place of what the content shows", .choices = READ_FORMAT_NAMES},
    {"rule", ARG_CHOICE, "in place of what the record says", .choices = RULE_NAMES},
    {"size", ARG_INTEGER, "in place of what the record says", .min = BOARD_MIN_SIDE,
     .max = BOARD_MAX_SIDE},
    {0},
};

static Text text_in(const json_t *string)
{
    return (Text){json_string_value(string), json_string_length(string)};
}

static const char *source_field(const Args *args)
{
    return args_has(args, "base64") ? "base64" : args_has(args, "text") ? "text" : "tree";
}

bool source_check(const Args *args, Error *error)
{
    const char *encoding = args_string(args, "encoding");
    return encoding == NULL || encoding_is_known(encoding) ||
           refuse(error, ERROR_BAD_ARGUMENT, "encoding",
                  "\"%s\" is no character set that is known; try utf-8, gbk, big5, shift_jis, "
                  "euc-kr, windows-1251 or windows-1252",
                  encoding);
}

// The most that a record can hold.
typedef struct {
    size_t length;
    size_t games;
    size_t blocks;  // of points, as in "aa:zz"
    bool is_opaque; // so that the counts say nothing
} Extent;

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

// Every game but the first begins or follows one of these signs, and every block has a colon.
static Extent extent_of(Text bytes)
{
    Extent extent = {.length = bytes.length, .games = 1, .is_opaque = bytes.length > QUICK_BYTES};
    for (size_t i = 0; i < bytes.length && !extent.is_opaque; i++) {
        extent.games += strchr("({\n\r\"*-%", bytes.bytes[i]) != NULL;
        extent.blocks += bytes.bytes[i] == ':';
    }
    extent.is_opaque =
        extent.is_opaque || memmem(bytes.bytes, bytes.length, "=gm", 3) != NULL ||
        utf8proc_decompose((const uint8_t *)bytes.bytes, (ssize_t)bytes.length, NULL, 0, 0) < 0;
    return extent;
}

static Extent extent_of_source(const Args *args)
{
    if (args_has(args, "text"))
        return extent_of(text_in(args_value(args, "text")));
    if (!args_has(args, "base64"))
        return (Extent){.length = 1 << 20, .is_opaque = true};
    Buffer bytes;
    size_t fault;
    base64_decode(text_in(args_value(args, "base64")), &bytes, &fault);
    Extent extent = extent_of((Text){bytes.bytes, bytes.length});
    extent.length = least(unpacked_length(&bytes), RECORD_MAX_BYTES);
    extent.is_opaque |= args_has(args, "encoding");
    buffer_free(&bytes);
    return extent;
}

Cost source_cost(const Args *args)
{
    Extent extent = extent_of_source(args);
    size_t pairs = extent.length / 2 + 1; // a move, a value or a game takes two bytes at least
    size_t games = least(extent.is_opaque ? pairs : extent.games, RECORD_MAX_GAMES);
    size_t blocks = extent.is_opaque ? extent.length / strlen("[aa:zz]") : extent.blocks;
    size_t stones = least(blocks * BOARD_MAX_POINTS, TREE_MAX_VALUES);
    size_t bytes = extent.length * BYTES_PER_BYTE + games * BYTES_PER_GAME +
                   least(pairs, TREE_MAX_NODES) * BYTES_PER_NODE + stones * BYTES_PER_STONE +
                   least(pairs / 2, TREE_MAX_VALUES) * BYTES_PER_REMARK;
    return (Cost){.quick = !extent.is_opaque && games <= QUICK_GAMES && stones <= QUICK_VALUES,
                  .bytes = least(bytes, MOST_BYTES)};
}

static bool read_field(const Args *args, Reading *reading)
{
    if (args_has(args, "text"))
        return records_read(reading, text_in(args_value(args, "text")));
    if (!args_has(args, "base64")) {
        reading->format = FORMAT_TREE;
        return record_read_tree(reading, args_value(args, "tree"));
    }
    Buffer bytes;
    bool read =
        unpack(text_in(args_value(args, "base64")), RECORD_MAX_BYTES, &bytes, &reading->error) &&
        records_read(reading, (Text){bytes.bytes, bytes.length});
    buffer_free(&bytes);
    return read;
}

bool source_read(Work *work, Reading *reading)
{
    const Args *args = work->args;
    reading->format = (RecordFormat)args_choice(args, "format");
    reading->has_rule = args_has(args, "rule");
    reading->rule = reading->has_rule ? (Rule)args_choice(args, "rule") : RULE_FREESTYLE;
    reading->size = (int)args_integer(args, "size");
    reading->is_text = !args_has(args, "base64");
    reading->encoding = reading->is_text ? NULL : args_string(args, "encoding");
    reading->control = work->control;
    if (read_field(args, reading))
        return true;
    if (reading->error.code != ERROR_CANCELLED)
        return refuse(&work->error, reading->error.code, source_field(args), "%s",
                      reading->error.message);
    work_give_up(work);
    return false;
}
