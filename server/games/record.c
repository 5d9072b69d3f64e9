#include "server/games/record.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "engine/gomoku/rules/notation.h"
#include "engine/gomoku/search/search.h"
#include "protocol/gomoku/opening.h"
#include "protocol/gomoku/position.h"
#include "protocol/text/fields.h"

static const char *const SEAT_NAMES[] = {"host", "guest", NULL};
static const char *const SEAT_KIND_NAMES[] = {"empty", "person", "ai", "left", NULL};

static void add_unless_zero(json_t *record, const char *field, int64_t value)
{
    if (value)
        field_set_integer(record, field, value);
}

static json_t *seat_to_record(const Seat *seat)
{
    json_t *record = json_object();
    field_set_string(record, "kind", SEAT_KIND_NAMES[seat->kind]);
    if (seat->kind == SEAT_PERSON)
        field_set_string(record, "token_sha256", seat->token.text);
    add_unless_zero(record, "player", seat->player);
    add_unless_zero(record, "grace_left_us", seat->grace_left);
    if (seat->name[0])
        field_set_string(record, "name", seat->name);
    add_unless_zero(record, "time_left_us", seat->time_left);
    return record;
}

// Swap2 is stored as it was released, by its phase: the stones and colours tell the rest.
static void add_opening(json_t *record, const Opening *opening)
{
    const Step *step = opening_step(opening);
    if (opening->rule == OPENING_SWAP2) {
        field_set_string(record, "swap2", step ? step->phase : "play");
    } else if (opening->rule != OPENING_NONE) {
        field_set_string(record, "opening", OPENING_RULE_NAMES[opening->rule]);
        field_set(record, "choices", choices_to_json(opening));
    }
}

json_t *move_times_to_json(const GameState *state)
{
    json_t *times = json_array();
    for (int ply = 0; ply < state->position.move_count && ply < TIMED_MOVES; ply++)
        json_array_append_new(times, state->move_ms[ply] ? json_integer(state->move_ms[ply])
                                                         : json_null());
    return times;
}

// What the club and its archive need.
static void add_history(json_t *record, const GameState *state)
{
    if (state->rated)
        field_set_boolean(record, "rated", true);
    if (state->no_hints)
        field_set_boolean(record, "no_hints", true);
    if (state->tournament.text[0])
        field_set_string(record, "tournament", state->tournament.text);
    if (state->entry.text[0])
        field_set_string(record, "entry", state->entry.text);
    add_unless_zero(record, "grace_ms", state->grace_ms);
    add_unless_zero(record, "started_at", state->started_at);
    add_unless_zero(record, "acted_at", state->acted_at);
    if (state->acted_at)
        field_set(record, "move_ms", move_times_to_json(state));
}

// A field is named for the kind of name that it holds.
static Name read_name(const json_t *record, const char *field)
{
    Name name;
    return name_parse(field[0], field_string(record, field), &name) ? name : (Name){{0}};
}

static void read_history(const json_t *record, GameState *state)
{
    state->rated = field_boolean(record, "rated");
    state->no_hints = field_boolean(record, "no_hints");
    state->tournament = read_name(record, "tournament");
    state->entry = read_name(record, "entry");
    state->grace_ms = field_integer(record, "grace_ms");
    state->started_at = field_integer(record, "started_at");
    state->acted_at = field_integer(record, "acted_at");
    const json_t *times = json_object_get(record, "move_ms");
    for (size_t ply = 0; ply < json_array_size(times) && ply < TIMED_MOVES; ply++)
        state->move_ms[ply] = (int32_t)json_integer_value(json_array_get(times, ply));
}

json_t *game_to_record(const GameState *state)
{
    json_t *record = json_object();
    field_set_integer(record, "rev", state->rev);
    field_set(record, "position", position_to_json(&state->position));
    field_set_integer(record, "given_moves", state->given_moves);
    field_set(record, "settings", settings_to_json(&state->settings));
    for (SeatId seat = HOST; seat <= GUEST; seat++)
        field_set(record, SEAT_NAMES[seat], seat_to_record(&state->seats[seat]));
    field_set(record, "host_color", color_to_json(state->host_color));
    field_set(record, "first_host_color", color_to_json(state->first_host_color));
    field_set_string(record, "request_sha256", state->request.text);
    if (!state_is_against_ai(state))
        field_set_string(record, "invite_sha256", state->invite.text);
    if (state->is_public)
        field_set_boolean(record, "public", true);
    add_opening(record, &state->opening);
    add_history(record, state);
    if (state->clock.initial_ms) {
        field_set_integer(record, "initial_ms", state->clock.initial_ms);
        field_set_integer(record, "increment_ms", state->clock.increment_ms);
    }
    if (state->verdict != VERDICT_NONE) {
        field_set_string(record, "verdict", VERDICT_NAMES[state->verdict]);
        field_set_string(record, "loser", SEAT_NAMES[state->loser]);
    }
    if (state->offer != OFFER_NONE) {
        field_set_string(record, "offer", OFFER_NAMES[state->offer]);
        field_set_string(record, "offered_by", SEAT_NAMES[state->offered_by]);
    }
    return record;
}

// The place of a field's value among `names`; `absent` without the field. A value that is not
// among them clears `understood`.
static int read_choice(const json_t *record, const char *field, const char *const *names,
                       int absent, bool *understood)
{
    if (!field_has(record, field))
        return absent;
    int place = text_find(text_of(field_string(record, field)), names);
    *understood = *understood && place >= 0;
    return place >= 0 ? place : absent;
}

static Digest read_digest(const json_t *record, const char *field)
{
    Digest digest = {{0}};
    snprintf(digest.text, sizeof digest.text, "%s", field_string(record, field));
    return digest;
}

static Seat seat_from_record(const json_t *record, bool *understood)
{
    Seat seat = {
        .kind = (SeatKind)read_choice(record, "kind", SEAT_KIND_NAMES, SEAT_EMPTY, understood),
        .token = read_digest(record, "token_sha256"),
        .player = field_integer(record, "player"),
        .time_left = field_integer(record, "time_left_us"),
        .grace_left = field_integer(record, "grace_left_us"),
    };
    if (seat.kind == SEAT_AI && (seat.player < 0 || seat.player > LEVEL_MAX))
        *understood = false;
    snprintf(seat.name, sizeof seat.name, "%s", field_string(record, "name"));
    text_make_printable(seat.name);
    return seat;
}

static bool replay_swap2(const char *phase, GameState *state, Position *replayed)
{
    Opening *opening = &state->opening;
    opening->rule = OPENING_SWAP2;
    const Step *step = opening_step(opening);
    for (; step && strcmp(step->phase, phase) != 0; step = opening_step(opening)) {
        bool swapped = state->host_color != state->first_host_color;
        Choice choice = {CHOICE_COLOR, .color = swapped ? color_other(step->actor) : step->actor};
        if (replayed->move_count < state->given_moves) {
            choice = (Choice){CHOICE_STONES, .point_count = step->stones};
            memcpy(choice.points, state->position.moves + replayed->move_count,
                   (size_t)step->stones * sizeof *choice.points);
        }
        if (opening_play(opening, replayed, &choice).kind != FAULT_NONE)
            return false;
    }
    return step || strcmp(phase, "play") == 0;
}

// Replays the choices, which must lead to the game's given moves.
static bool read_opening(const json_t *record, GameState *state)
{
    const Position *position = &state->position;
    Position replayed;
    position_init(&replayed, position->rule, position->width, position->height, BLACK);
    Error error;
    if (field_has(record, "swap2") ? !replay_swap2(field_string(record, "swap2"), state, &replayed)
                                   : !choices_from_json(json_object_get(record, "choices"),
                                                        &state->opening, &replayed, &error))
        return false;
    if (opening_step(&state->opening) && position->stone_count != replayed.stone_count)
        return false;
    return state->opening.choice_count == 0 ||
           (replayed.move_count == state->given_moves &&
            memcmp(replayed.moves, position->moves,
                   (size_t)replayed.move_count * sizeof *replayed.moves) == 0);
}

bool game_from_record(json_t *record, GameState *state, Error *error)
{
    bool understood = true;
    *state = (GameState){
        .rev = field_integer(record, "rev"),
        .given_moves = (int)field_integer(record, "given_moves"),
        .request = read_digest(record, "request_sha256"),
        .invite = read_digest(record, "invite_sha256"),
        .is_public = field_boolean(record, "public"),
        .clock = {.initial_ms = field_integer(record, "initial_ms"),
                  .increment_ms = field_integer(record, "increment_ms")},
    };
    for (SeatId seat = HOST; seat <= GUEST; seat++)
        state->seats[seat] =
            seat_from_record(json_object_get(record, SEAT_NAMES[seat]), &understood);
    read_history(record, state);
    state->host_color = (Color)read_choice(record, "host_color", COLOR_NAMES, BLACK, &understood);
    state->first_host_color =
        (Color)read_choice(record, "first_host_color", COLOR_NAMES, BLACK, &understood);
    state->opening.rule =
        (OpeningRule)read_choice(record, "opening", OPENING_RULE_NAMES, OPENING_NONE, &understood);
    state->verdict =
        (Verdict)read_choice(record, "verdict", VERDICT_NAMES, VERDICT_NONE, &understood);
    state->loser = (SeatId)read_choice(record, "loser", SEAT_NAMES, NO_SEAT, &understood);
    state->offer = (OfferKind)read_choice(record, "offer", OFFER_NAMES, OFFER_NONE, &understood);
    state->offered_by = (SeatId)read_choice(record, "offered_by", SEAT_NAMES, HOST, &understood);

    if (!position_from_json(json_object_get(record, "position"), &state->position, error) ||
        !settings_from_json(json_object_get(record, "settings"), &state->settings, error))
        return refuse(error, ERROR_STORAGE, NULL, "the stored game is damaged: %s", error->message);
    if (!understood || state->rev < 1 || state->given_moves < 0 ||
        state->given_moves > state->position.move_count || !read_opening(record, state))
        return refuse(error, ERROR_STORAGE, NULL,
                      "the stored game is damaged: a field has a value that it cannot have");
    return true;
}

// False unless the game then goes on.
static bool replay_move(GameState *state, Point move, int64_t ms, Micros time_left)
{
    SeatId mover = state_actor(state);
    if (mover == NO_SEAT || opening_step(&state->opening) ||
        position_play(&state->position, move) != MOVE_LEGAL)
        return false;
    state->rev++;
    state->seats[mover].time_left = time_left;
    state_time_moves(state, state->position.move_count - 1, state->acted_at + ms);
    state->acted_at += ms;
    return !state_is_over(state);
}

// Whatever else has changed, the replay will differ in it.
bool record_note_move(Buffer *notes, const GameState *before, const GameState *next)
{
    SeatId mover = state_actor(before);
    if (before->rev == 0 || mover == NO_SEAT ||
        next->position.move_count != before->position.move_count + 1)
        return false;
    Point move = next->position.moves[before->position.move_count];
    int64_t ms = next->acted_at - before->acted_at;
    Micros time_left = next->seats[mover].time_left;
    GameState replayed;
    state_copy(&replayed, before);
    replayed.clock.since = next->clock.since;
    if (!replay_move(&replayed, move, ms, time_left) || !state_is_copy(&replayed, next))
        return false;
    char name[POINT_NAME_SIZE];
    buffer_printf(notes, ",[\"%s\",%" PRId64 ",%" PRId64 "]", point_name(move, name), ms,
                  time_left);
    return true;
}

static bool replay_note(json_t *note, GameState *state)
{
    const char *name;
    json_int_t ms;
    json_int_t time_left;
    int64_t date;
    Point move;
    return json_unpack(note, "[sII!]", &name, &ms, &time_left) == 0 &&
           point_parse(name, strlen(name), &move) && state->rev < INT64_MAX &&
           !__builtin_add_overflow(state->acted_at, ms, &date) &&
           replay_move(state, move, ms, time_left);
}

bool record_replay_moves(const char *notes, GameState *state, Error *error)
{
    if (!*notes)
        return true;
    Buffer text = {0};
    buffer_printf(&text, "[%s]", notes + 1);
    json_t *list = json_loads(text.bytes, 0, NULL);
    bool replayed = list != NULL;
    for (size_t i = 0; replayed && i < json_array_size(list); i++)
        replayed = replay_note(json_array_get(list, i), state);
    json_decref(list);
    buffer_free(&text);
    return replayed || refuse(error, ERROR_STORAGE, NULL,
                              "the stored game is damaged: its latest moves cannot be played");
}
