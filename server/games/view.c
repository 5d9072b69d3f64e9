#include "server/games/view.h"

#include <stdio.h>

#include "engine/gomoku/rules/notation.h"
#include "protocol/gomoku/diagram.h"
#include "protocol/gomoku/opening.h"
#include "protocol/gomoku/points.h"
#include "protocol/gomoku/position.h"
#include "protocol/text/fields.h"

static json_t *player_to_json(const Seat *seat, bool connected, Players *players)
{
    if (seat->kind == SEAT_EMPTY)
        return json_null();
    json_t *player = json_object();
    field_set_string(player, "name", seat->name[0] ? seat->name : NULL);
    json_t *name = players_name_of(players, seat->player);
    if (name) {
        field_set(player, "name", json_incref(name));
        field_set(player, "player", name);
    }
    field_set_boolean(player, "ai", seat->kind == SEAT_AI);
    field_set_boolean(player, "connected", seat->kind == SEAT_AI || connected);
    if (seat->kind == SEAT_LEFT)
        field_set_boolean(player, "left", true);
    return player;
}

static int64_t ms_left(const GameState *state, Color color, Attendance attendance)
{
    SeatId seat = state_seat(state, color);
    Micros left = state_time_left(state, seat, clock_now());
    if (attendance.ai_is_on_turn && seat == state_actor(state))
        left -= attendance.ai_has_thought;
    return left > 0 ? left / MICROS_PER_MS : 0;
}

json_t *view_of_clock(const GameState *state, Attendance attendance)
{
    json_t *clock = json_object();
    field_set_integer(clock, "initial_ms", state->clock.initial_ms);
    field_set_integer(clock, "increment_ms", state->clock.increment_ms);
    field_set_integer(clock, "black_ms", ms_left(state, BLACK, attendance));
    field_set_integer(clock, "white_ms", ms_left(state, WHITE, attendance));
    bool runs = (state->clock.since && !state_is_in_grace(state)) || attendance.ai_is_on_turn;
    field_set(clock, "running",
              color_to_json(state_color(state, runs ? state_actor(state) : NO_SEAT)));
    return clock;
}

static const char *status_of(const GameState *state)
{
    if (state_is_over(state))
        return "over";
    return state_is_waiting(state) ? "waiting" : "playing";
}

static void add_club(json_t *object, const GameState *state)
{
    field_set_boolean(object, "rated", state->rated);
    field_set_boolean(object, "hints", !state->rated && !state->no_hints);
    if (state->tournament.text[0])
        field_set_string(object, "tournament", state->tournament.text);
    if (state->entry.text[0])
        field_set_string(object, "entry", state->entry.text);
    if (!state_is_in_grace(state))
        return;
    Micros left = state->clock.since ? state_flag_falls_at(state) - clock_now()
                                     : state->seats[state_actor(state)].grace_left;
    field_set_integer(object, "grace_ms", left > 0 ? left / MICROS_PER_MS : 0);
}

// What a state and a summary share.
static void add_standing(json_t *object, const Name *name, const GameState *state,
                         Attendance attendance, SeatId you)
{
    Color turn = state_is_waiting(state) ? position_turn(&state->position)
                                         : state_color(state, state_actor(state));
    field_set(object, "turn", color_to_json(turn));
    field_set_string(object, "status", status_of(state));
    field_set_string(object, "game", name->text);
    field_set_integer(object, "rev", state->rev);
    field_set(object, "you", color_to_json(state_color(state, you)));
    field_set_string(object, "opponent",
                     OPPONENT_NAMES[state_is_against_ai(state) ? OPPONENT_AI : OPPONENT_HUMAN]);
    field_set_boolean(object, "public", state->is_public);
    add_club(object, state);
    field_set(object, "settings", settings_to_json(&state->settings));

    json_t *players = json_object();
    for (Color color = BLACK; color <= WHITE; color++) {
        SeatId seat = state_seat(state, color);
        field_set(
            players, color_name(color),
            player_to_json(&state->seats[seat], attendance.connected[seat], attendance.players));
    }
    field_set(object, "players", players);
    if (state->clock.initial_ms)
        field_set(object, "clock", view_of_clock(state, attendance));
    if (state->opening.rule != OPENING_NONE)
        field_set_string(object, "opening", OPENING_RULE_NAMES[state->opening.rule]);
}

static void add_opening(json_t *object, const GameState *state)
{
    const Opening *opening = &state->opening;
    const Choice *offer = opening_offer(opening);
    const Step *step = state_is_over(state) ? NULL : opening_step(opening);
    if (state->given_moves)
        field_set_integer(object, "given_moves", state->given_moves);
    if (opening->rule != OPENING_NONE)
        field_set(object, "opener",
                  color_to_json(state->host_color == state->first_host_color ? BLACK : WHITE));
    if (opening->choice_count)
        field_set(object, "choices", choices_to_json(opening));
    if (opening_declared(opening))
        field_set_integer(object, "declared", opening_declared(opening));
    if (offer)
        field_set(object, "fifths", points_to_json(offer->points, offer->point_count));
    if (step)
        field_set(object, "step", step_to_json(opening, &state->position));
    if (step && step->phase)
        field_set_string(object, "phase", step->phase);
    if (step_allows(step, CHOICE_PICK) && field_has(object, "board")) {
        PointSet offered = choice_points(offer);
        field_set(object, "board", diagram_with_stars(&state->position, &offered));
    }
}

static Color winner_of(const GameState *state)
{
    if (state->verdict == VERDICT_NONE)
        return state->position.winner;
    return state->loser == NO_SEAT ? NO_COLOR : state_color(state, seat_other(state->loser));
}

json_t *view_of_game(const Game *game, SeatId you, bool diagram)
{
    const GameState *state = game_state(game);
    json_t *object = state_to_json(&state->position, diagram);
    add_standing(object, &game->name, state, members_attendance(game), you);
    if (state->verdict != VERDICT_NONE) {
        field_set(object, "winner", color_to_json(winner_of(state)));
        field_set_string(object, "reason", VERDICT_NAMES[state->verdict]);
    }
    add_opening(object, state);
    if (state->offer != OFFER_NONE)
        field_set(object, "offer",
                  json_pack("{s:s, s:o}", "kind", OFFER_NAMES[state->offer], "by",
                            color_to_json(state_color(state, state->offered_by))));
    return object;
}

json_t *view_summary(const Name *name, const GameState *state, Attendance attendance, SeatId you)
{
    const Position *position = &state->position;
    json_t *object = json_object();
    field_set_string(object, "rule", rule_name(position->rule));
    field_set_integer(object, "width", position->width);
    field_set_integer(object, "height", position->height);
    field_set_integer(object, "move_count", position->move_count);
    field_set(object, "winner", color_to_json(winner_of(state)));
    add_standing(object, name, state, attendance, you);
    return object;
}

// Only if the op takes it, and the request does not say otherwise.
static bool is_wanted(const Args *args, const char *field)
{
    return arg_spec_named(args->specs, text_of(field)) && !args_has(args, field);
}

static void lend_if_wanted(Args *args, const char *field, const char *value)
{
    if (*value && is_wanted(args, field))
        field_set_string(args->values, field, value);
}

static void lend_name(const Game *game, Color color, const char *field, Args *args)
{
    const GameState *state = game_state(game);
    const Seat *seat = &state->seats[state_seat(state, color)];
    char ai[sizeof "Queenstone level -2147483648"] = "Queenstone";
    if (state->settings.level)
        snprintf(ai, sizeof ai, "Queenstone level %d", state->settings.level);
    const Player *player = players_with_id(game->server->players, seat->player);
    lend_if_wanted(args, field, player ? player->name : seat->kind == SEAT_AI ? ai : seat->name);
}

static void lend_result(const GameState *state, Args *args)
{
    Color winner = winner_of(state);
    bool called_off = winner == NO_COLOR &&
                      (state->verdict == VERDICT_ABORTED || state->verdict == VERDICT_RESIGN);
    if (!state_is_over(state) || called_off)
        return;
    lend_if_wanted(args, "result", winner == NO_COLOR ? "draw" : color_name(winner));
    if (state->verdict != VERDICT_NONE)
        lend_if_wanted(args, "reason", VERDICT_NAMES[state->verdict]);
}

static void lend_opening(const Opening *opening, Args *args)
{
    const Choice *offer = opening_offer(opening);
    if (opening->rule != OPENING_NONE)
        lend_if_wanted(args, "opening", OPENING_RULE_NAMES[opening->rule]);
    if (offer && is_wanted(args, "fifths"))
        field_set(args->values, "fifths", points_to_json(offer->points, offer->point_count));
}

// So that the best move found is one that the opening allows.
static void lend_zone(const GameState *state, Args *args)
{
    const Step *step = opening_step(&state->opening);
    if (!step_allows(step, CHOICE_STONES) || zone_is_anywhere(step->zones[0]) ||
        !is_wanted(args, "only") || args_choice(args, "engine") != ENGINE_MAIN)
        return;
    json_t *only = json_array();
    PointSet zone = zone_points(step->zones[0], &state->position);
    for (int point = 0; point < POINT_LIMIT; point++)
        if (point_set_has(&zone, (Point)point))
            json_array_append_new(only, point_to_json((Point)point));
    field_set(args->values, "only", only);
}

void view_lend_position(const Game *game, Args *args)
{
    const GameState *state = game_state(game);
    lend_name(game, BLACK, "black_name", args);
    lend_name(game, WHITE, "white_name", args);
    lend_result(state, args);
    if (state->opening.rule != OPENING_NONE && is_wanted(args, "placed"))
        field_set_integer(args->values, "placed", state->given_moves);
    lend_opening(&state->opening, args);
    lend_zone(state, args);
    json_object_del(args->values, "game");
    json_object_del(args->values, "token");
    json_object_update_new(args->values, position_to_json(&state->position));
}

void view_lend_choices(const Game *game, Args *args)
{
    const Opening *opening = &game_state(game)->opening;
    const Step *step = opening_step(opening);
    if (!step || (step->stones == 1 && !step->max_count))
        return;
    field_set_string(args->values, "opening", OPENING_RULE_NAMES[opening->rule]);
    field_set(args->values, "choices", choices_to_json(opening));
}
