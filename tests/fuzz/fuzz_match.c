// The match runner's files. Each input is read as openings, of which every one can then be played
// in every symmetry; and as the games of a results file, which can then be added to and read again.

#include <string.h>

#include "tests/fuzz/fuzz.h"
#include "tools/match/openings.h"
#include "tools/match/results.h"

enum { SYMMETRIES = 8 };

static void check_openings(Text bytes)
{
    Options options = {.rule = (Rule)(bytes.length % RULE_COUNT),
                       .size = bytes.length % 3 ? BOARD_DEFAULT_SIDE : BOARD_MAX_SIDE,
                       .openings_path = fuzz_file(bytes)};
    Error error;
    json_t *openings = openings_load(&options, &error);
    if (!openings)
        fuzz_check_error(&error);
    size_t count = json_array_size(openings);
    REQUIRE(!openings || count > 0);
    for (size_t pair = 0; pair < count * SYMMETRIES; pair++) {
        Position position = openings_pick(openings, &options, (int64_t)pair);
        const json_t *moves = json_object_get(json_array_get(openings, pair % count), "moves");
        REQUIRE(position.ending == ENDING_NONE);
        REQUIRE((size_t)position.move_count == json_array_size(moves));
    }
    json_decref(openings);
}

static void check_going_on(Results *results, const Options *options)
{
    results_add(results, &(Game){.winning_side = NO_SIDE});
    results_close(results);
    Results again;
    REQUIRE(results_open(&again, options, &(Error){0}));
    REQUIRE(again.games == results->games && again.wins[0] == results->wins[0]);
    REQUIRE(memcmp(again.usage, results->usage, sizeof again.usage) == 0);
    results_close(&again);
}

static void check_results(Text games)
{
    Options options = {.sides = {{.command = "a"}, {.command = "b"}},
                       .results_path = fuzz_file(text_of(""))};
    Results results;
    Error error;
    REQUIRE(results_open(&results, &options, &error)); // writes the settings
    REQUIRE(fwrite(games.bytes, 1, games.length, results.file) == games.length);
    results_close(&results);
    if (results_open(&results, &options, &error))
        check_going_on(&results, &options);
    else
        fuzz_check_error(&error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_openings(fuzz_text(data, size));
    check_results(fuzz_text(data, size));
    return 0;
}
