// Records from a database that someone has edited: a game is refused, or can be shown and stored
// again; a count's checkpoint is ignored, or lies within its plan.

#include "protocol/text/fields.h"
#include "server/games/record.h"
#include "server/games/view.h"
#include "server/jobs/ledger.h"
#include "tests/fuzz/fuzz.h"

static void check_game(json_t *record)
{
    GameState state;
    Game game = {.server = &(Server){0}, .unpacked = &state};
    Error error;
    if (!game_from_record(record, &state, &error) ||
        !record_replay_moves(field_string(record, "later_moves"), &state, &error)) {
        fuzz_check_error(&error);
        REQUIRE(error.code == ERROR_STORAGE);
        return;
    }
    state_start_clock(&state, clock_now());
    json_decref(view_of_game(&game, HOST, true));
    state_stop_clock(&state, clock_now());

    GameState again;
    json_t *written = game_to_record(&state);
    REQUIRE(game_from_record(written, &again, &error));
    json_t *rewritten = game_to_record(&again);
    REQUIRE(json_equal(written, rewritten));
    json_decref(written);
    json_decref(rewritten);
}

static void check_checkpoint(const json_t *checkpoint)
{
    static CountPlan *plan;
    if (!plan)
        plan = count_plan_new(&(QueensBoard){.n = 16});
    Ledger ledger;
    bool resumed = ledger_open(&ledger, plan, checkpoint);
    REQUIRE(ledger.shards == count_plan_shards(plan));
    REQUIRE(ledger.cursor <= (resumed ? ledger.shards : 0));
}

static void check_job(const json_t *record)
{
    Error error = {0};
    error_from_json(json_object_get(record, "error"), &error);
    REQUIRE(text_make_printable(error.message));
    json_decref(error_to_json(&error));
    check_checkpoint(json_object_get(record, "checkpoint"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_t *record = json_loadb((const char *)data, size, 0, NULL);
    if (field_has(record, "op"))
        check_job(record);
    else if (record)
        check_game(record);
    json_decref(record);
    return 0;
}
