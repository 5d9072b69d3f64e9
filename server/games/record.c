#include "server/games/record.h"

#include <stdio.h>

#include "protocol/gomoku/position.h"
#include "protocol/text/fields.h"

static const char *const SEAT_NAMES[] = {"host", "guest", NULL};
static const char *const SEAT_KIND_NAMES[] = {"empty", "person", "ai", "left", NULL};

static json_t *seat_to_record(const Seat *seat)
{
    json_t *record = json_object();
    field_set_string(record, "kind", SEAT_KIND_NAMES[seat->kind]);
    if (seat->kind == SEAT_PERSON)
        field_set_string(record, "token_sha256", seat->token.text);
    if (seat->name[0])
        field_set_string(record, "name", seat->name);
    if (seat->time_left)
        field_set_integer(record, "time_left_us", seat->time_left);
    return record;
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
    if (state->swap2)
        field_set_string(record, "swap2", PHASE_NAMES[state->phase]);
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
        .time_left = field_integer(record, "time_left_us"),
    };
    snprintf(seat.name, sizeof seat.name, "%s", field_string(record, "name"));
    text_make_printable(seat.name);
    return seat;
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
        .swap2 = field_has(record, "swap2"),
        .clock = {.initial_ms = field_integer(record, "initial_ms"),
                  .increment_ms = field_integer(record, "increment_ms")},
    };
    for (SeatId seat = HOST; seat <= GUEST; seat++)
        state->seats[seat] =
            seat_from_record(json_object_get(record, SEAT_NAMES[seat]), &understood);
    state->host_color = (Color)read_choice(record, "host_color", COLOR_NAMES, BLACK, &understood);
    state->first_host_color =
        (Color)read_choice(record, "first_host_color", COLOR_NAMES, BLACK, &understood);
    state->phase = (Phase)read_choice(record, "swap2", PHASE_NAMES, PHASE_PLAY, &understood);
    state->verdict =
        (Verdict)read_choice(record, "verdict", VERDICT_NAMES, VERDICT_NONE, &understood);
    state->loser = (SeatId)read_choice(record, "loser", SEAT_NAMES, NO_SEAT, &understood);
    state->offer = (OfferKind)read_choice(record, "offer", OFFER_NAMES, OFFER_NONE, &understood);
    state->offered_by = (SeatId)read_choice(record, "offered_by", SEAT_NAMES, HOST, &understood);

    if (!position_from_json(json_object_get(record, "position"), &state->position, error) ||
        !settings_from_json(json_object_get(record, "settings"), &state->settings, error))
        return refuse(error, ERROR_STORAGE, NULL, "the stored game is damaged: %s", error->message);
    if (!understood || state->rev < 1 || state->given_moves < 0 ||
        state->given_moves > state->position.move_count)
        return refuse(error, ERROR_STORAGE, NULL,
                      "the stored game is damaged: a field has a value that it cannot have");
    return true;
}
