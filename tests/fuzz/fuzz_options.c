// The command line of `serve` or `worker`, one argument a line: what is accepted is within range.

#include "server/options.h"
#include "tests/fuzz/fuzz.h"

enum { MAX_ARGUMENTS = 32 };

static void check_options(const Options *options)
{
    REQUIRE(options->host[0] && options->port >= 0 && options->port <= UINT16_MAX);
    REQUIRE(!(options->data && options->no_data));
    json_t *limits = options_limits_to_json(options);
    const char *name;
    json_t *limit;
    json_object_foreach (limits, name, limit)
        REQUIRE(json_integer_value(limit) > 0);
    json_decref(limits);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer text = {0};
    buffer_add(&text, (const char *)data, size);
    char *arguments[MAX_ARGUMENTS + 1] = {0};
    Text rest = {text.bytes, text.length};
    for (size_t count = 0; count < MAX_ARGUMENTS && rest.length > 0; count++) {
        Text line = fuzz_next_line(&rest);
        arguments[count] = text.bytes + (line.bytes - text.bytes);
        arguments[count][line.length] = '\0';
    }
    Options options;
    if ((size % 4 ? options_parse : options_parse_worker)(&options, arguments) == OPTIONS_READ)
        check_options(&options);
    buffer_free(&text);
    return 0;
}
