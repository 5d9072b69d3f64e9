#include "protocol/records/source.h"

#include <limits.h>
#include <string.h>
#include <utf8proc.h>

#include "protocol/gomoku/position.h"
#include "protocol/text/encoding.h"
#include "protocol/text/packing.h"

// The most that each was measured to take, in the reader, the reply's JSON and its text together.
// tools/records_bench.py has the requests.
enum {
    BYTES_PER_BYTE = 16,
    BYTES_PER_GAME = 7 << 10,
    BYTES_PER_DIAGRAM = 6 << 10,
    BYTES_PER_NODE = 128,
    BYTES_PER_STONE = 384,
    BYTES_PER_REMARK = 768,
    MOST_BYTES = 256 << 20, // the limits cannot all be reached at once

    QUICK_BYTES = 4096,
    QUICK_GAMES = 12,
    QUICK_BLOCKS = 24,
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
    size_t remarks;
    size_t blocks; // of points, as in "aa:zz"
    bool is_plain; // short UTF-8 that hides no other record, so its time is bounded too
} Extent;

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t count_signs(const size_t counts[UCHAR_MAX + 1], const char *signs)
{
    size_t count = 0;
    for (; *signs != '\0'; signs++)
        count += counts[(unsigned char)*signs];
    return count;
}

// Every game but the first begins or follows one of a few signs, and so does every remark.
static Extent extent_of(Text bytes)
{
    size_t counts[UCHAR_MAX + 1] = {0};
    size_t blocks = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        counts[(unsigned char)bytes.bytes[i]]++;
        blocks += bytes.bytes[i] == ':' && i + 3 < bytes.length &&
                  (bytes.bytes[i + 1] == '\0' || bytes.bytes[i + 3] == ']');
    }
    return (Extent){
        .length = bytes.length,
        .games = 1 + count_signs(counts, "({\n\r\"*-%"),
        .remarks = counts[0] + count_signs(counts, "[{#:\n"),
        .blocks = blocks,
        .is_plain = bytes.length <= QUICK_BYTES && counts[':'] <= QUICK_BLOCKS &&
                    memmem(bytes.bytes, bytes.length, "=gm", strlen("=gm")) == NULL &&
                    utf8proc_decompose((const uint8_t *)bytes.bytes, (ssize_t)bytes.length, NULL, 0,
                                       0) >= 0,
    };
}

static Extent unseen_extent(size_t length)
{
    return (Extent){length, length / 2, length / 4, length / strlen("[aa:zz]"), false};
}

static Extent extent_of_source(const Args *args)
{
    enum { TREE_BYTES = 1 << 17 }; // beside its moves: its remarks are JSON already, and shrink
    if (args_has(args, "text"))
        return extent_of(text_in(args_value(args, "text")));
    if (!args_has(args, "base64")) {
        size_t moves = json_string_length(json_object_get(args_value(args, "tree"), "moves"));
        return (Extent){.length = moves + TREE_BYTES, .games = 1, .remarks = TREE_BYTES / 4};
    }
    Buffer bytes;
    size_t fault;
    base64_decode(text_in(args_value(args, "base64")), &bytes, &fault);
    size_t length = least(unpacked_length(&bytes), RECORD_MAX_BYTES);
    Extent extent =
        is_gzip_file(&bytes) ? unseen_extent(length) : extent_of((Text){bytes.bytes, bytes.length});
    extent.is_plain &= !args_has(args, "encoding");
    buffer_free(&bytes);
    return extent;
}

Cost source_cost(const Args *args)
{
    Extent extent = extent_of_source(args);
    size_t per_game = BYTES_PER_GAME + (args_has(args, "diagram") ? BYTES_PER_DIAGRAM : 0);
    size_t bytes = extent.length * BYTES_PER_BYTE +
                   least(extent.games, RECORD_MAX_GAMES) * per_game +
                   least(extent.length / 2 + 1, TREE_MAX_NODES) * BYTES_PER_NODE +
                   least(extent.blocks * BOARD_MAX_POINTS, TREE_MAX_VALUES) * BYTES_PER_STONE +
                   least(extent.remarks, TREE_MAX_VALUES) * BYTES_PER_REMARK;
    return (Cost){.quick = extent.is_plain && extent.games <= QUICK_GAMES,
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
