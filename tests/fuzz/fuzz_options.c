// The command line of `serve` or `worker`, one argument a line: what is accepted is within range.

#include "server/base/options.h"
#include "tests/fuzz/fuzz.h"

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
    FuzzArguments arguments = fuzz_arguments(fuzz_text(data, size));
    Options options;
    if ((size % 4 ? options_parse : options_parse_worker)(&options, arguments.each) == OPTIONS_READ)
        check_options(&options);
    buffer_free(&arguments.text);
    return 0;
}
