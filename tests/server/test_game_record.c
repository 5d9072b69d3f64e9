// Random games of every kind, stored and read back after each step.
#include <stdlib.h>
#include <string.h>

#include "engine/common/random.h"
#include "protocol/ops/table.h"
#include "protocol/text/fields.h"
#include "server/games/actions.h"
#include "server/games/packed.h"
#include "server/games/record.h"
#include "tests/unit.h"

enum { GAMES = 60, STEPS = 150, SIDE = 7 };

static bool act(GameState *state, SeatId seat, const Op *op, ActionFunction *function,
                json_t *values)
{
    Args args = {&op->args, values};
    Action action = {&args, seat, .extras = json_object()};
    GameState next = *state;
    bool done = args_check(&args, op->name, &action.error) && function(&next, &action);
    if (done) {
        state_note_change(&next, state, 1000 + 7 * state->rev);
        *state = next;
        state->rev++;
    }
    json_decref(action.extras);
    json_decref(values);
    return done;
}

static void begin_game(GameState *state, Random *random)
{
    static const char *const rules[] = {"freestyle", "standard", "renju", "caro"};
    json_t *values = json_pack("{s:s, s:s, s:s, s:b, s:i, s:s}", "opponent", "human", "token",
                               "the-token-of-the-games-host", "name", "Zo\xc3\xab \"Z\"", "public",
                               true, "size", SIDE, "rule", rules[random_below(random, 4)]);
    if (random_below(random, 2))
        field_set_string(values, "opening", "swap2");
    if (random_below(random, 2))
        field_set(values, "clock", json_pack("{s:i, s:i}", "initial_ms", 999, "increment_ms", 7));
    *state = (GameState){0};
    assert_true(act(state, NO_SEAT, op_named("game.new"), action_new, values));
    assert_true(act(state, NO_SEAT, op_named("game.join"), action_join,
                    json_pack("{s:s}", "token", "the-token-of-the-games-guest")));
}

static json_t *random_points(Random *random, const char *field, uint32_t count)
{
    Buffer points = {0};
    for (uint32_t i = 0; i < count; i++)
        buffer_printf(&points, "%c%u ", 'a' + (int)random_below(random, SIDE),
                      1 + random_below(random, SIDE));
    return json_pack("{s:o}", field, buffer_into_json(&points));
}

static bool take_random_step(GameState *state, Random *random)
{
    SeatId seat = (SeatId)random_below(random, 2);
    switch (random_below(random, 16)) {
    case 0:
    case 1:
        return act(state, seat, op_named("game.choose"), action_choose,
                   random_points(random, "moves", 2 + random_below(random, 2)));
    case 2:
        return act(state, seat, op_named("game.choose"), action_choose,
                   json_pack("{s:s}", "color", random_below(random, 2) ? "black" : "white"));
    case 3:
    case 4:
        return act(state, seat, op_named("game.offer"), action_offer,
                   json_pack("{s:s}", "kind", OFFER_NAMES[random_below(random, 3)]));
    case 5:
        return act(state, seat, op_named("game.answer"), action_answer,
                   json_pack("{s:b}", "accept", true));
    case 6:
        return random_below(random, 8) == 0 &&
               act(state, seat, op_named("game.resign"), action_resign, json_object());
    default:
        return act(state, seat, op_named("game.move"), action_move,
                   random_points(random, "move", 1));
    }
}

static void assert_reads_back(const GameState *state)
{
    json_t *record = game_to_record(state);
    GameState read;
    Error error;
    assert_true(game_from_record(record, &read, &error));
    json_t *again = game_to_record(&read);
    assert_true(json_equal(record, again));
    assert_int_equal(state_actor(&read), state_actor(state));
    assert_int_equal(read.position.ending, state->position.ending);
    assert_int_equal(read.seats[GUEST].time_left, state->seats[GUEST].time_left);
    assert_int_equal(state_seat_of_token(&read, "the-token-of-the-games-guest"), GUEST);
    assert_int_equal(read.entry.text[0] == 'e', state_is_over(state));
    assert_string_equal(read.seats[HOST].name, state->seats[HOST].name);
    json_decref(record);
    json_decref(again);
}

static void assert_same_record(const GameState *a, const GameState *b)
{
    json_t *records[] = {game_to_record(a), game_to_record(b)};
    assert_true(json_equal(records[0], records[1]));
    json_decref(records[0]);
    json_decref(records[1]);
}

static void assert_unpacks(const GameState *state)
{
    PackedState *packed = state_pack(state);
    PackedState *copy = packed_copy(packed);
    GameState unpacked;
    state_unpack(copy, &unpacked);
    assert_same_record(&unpacked, state);
    assert_memory_equal(unpacked.position.cells, state->position.cells, POINT_LIMIT);
    assert_string_equal(packed_seats(copy)[GUEST].token.text, state->seats[GUEST].token.text);
    free(packed);
    free(copy);
}

// A game's row, kept as the server keeps it.
typedef struct {
    json_t *record;
    Buffer later_moves;
    int moves_noted;
} Row;

static void store_step(Row *row, const GameState *before, const GameState *state)
{
    if (record_note_move(&row->later_moves, before, state)) {
        row->moves_noted++;
    } else {
        json_decref(row->record);
        row->record = game_to_record(state);
        buffer_free(&row->later_moves);
    }
    GameState read;
    Error error;
    assert_true(game_from_record(row->record, &read, &error));
    assert_true(
        record_replay_moves(row->later_moves.bytes ? row->later_moves.bytes : "", &read, &error));
    assert_same_record(&read, state);
}

static void every_state_reads_back_as_it_was(void **unused)
{
    (void)unused;
    int steps_taken = 0;
    Row row = {0};
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        Random random = {seed};
        GameState state;
        begin_game(&state, &random);
        store_step(&row, &(GameState){0}, &state);
        for (int step = 0; step < STEPS; step++) {
            GameState before = state;
            if (take_random_step(&state, &random)) {
                store_step(&row, &before, &state);
                assert_reads_back(&state);
                assert_unpacks(&state);
                steps_taken++;
            }
        }
    }
    assert_true(steps_taken > GAMES * STEPS / 10);
    assert_true(row.moves_noted > steps_taken / 4);
    json_decref(row.record);
    buffer_free(&row.later_moves);
}

static void a_record_that_makes_no_sense_is_a_storage_error(void **unused)
{
    (void)unused;
    static const char *const fields[] = {"rev", "position", "settings", "host_color", "verdict"};
    GameState state;
    begin_game(&state, &(Random){0});
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        json_t *record = game_to_record(&state);
        field_set_string(record, fields[i], "nonsense");
        GameState read;
        Error error;
        assert_false(game_from_record(record, &read, &error));
        assert_int_equal(error.code, ERROR_STORAGE);
        json_decref(record);
    }
}

static void choices_that_do_not_lead_to_the_stones_are_a_storage_error(void **unused)
{
    (void)unused;
    static const char *const wrong[] = {
        "[]",
        "[7]",
        "[{}]",
        "[{\"moves\":\"h8 h9 h10\"}]",
        "[{\"moves\":\"h8 h9 i9\"}, {\"fifth\":\"a1\"}]",
        "[{\"moves\":\"h8 h9 i9\"}, {\"color\":\"white\"}, {\"moves\":\"a1\"}]",
    };
    GameState state = {0};
    assert_true(
        act(&state, NO_SEAT, op_named("game.new"), action_new,
            json_pack("{s:s, s:s}", "opening", "rif", "token", "the-token-of-the-games-host")));
    assert_true(act(&state, HOST, op_named("game.choose"), action_choose,
                    json_pack("{s:s}", "moves", "h8 h9 i9")));
    json_t *record = game_to_record(&state);
    Error error;
    assert_true(game_from_record(record, &state, &error));
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        field_set(record, "choices", json_loads(wrong[i], 0, NULL));
        assert_false(game_from_record(record, &state, &error));
        assert_int_equal(error.code, ERROR_STORAGE);
    }
    json_decref(record);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_state_reads_back_as_it_was),
        cmocka_unit_test(a_record_that_makes_no_sense_is_a_storage_error),
        cmocka_unit_test(choices_that_do_not_lead_to_the_stones_are_a_storage_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
