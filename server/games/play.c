#include "server/games/play.h"

#include "engine/gomoku/rules/balanced.h"
#include "engine/gomoku/rules/notation.h"
#include "protocol/gomoku/opening.h"
#include "protocol/gomoku/position.h"

bool play_check_in_play(const GameState *state, Error *error)
{
    if (state_is_over(state))
        return refuse(error, ERROR_GAME_OVER, NULL, "the game is over%s",
                      state->verdict == VERDICT_TIME ? ": time ran out" : "");
    return !state_is_waiting(state) ||
           refuse(error, ERROR_NOT_YOUR_TURN, NULL, "the game is waiting for an opponent to join");
}

static bool check_turn(const GameState *state, SeatId seat, Error *error)
{
    return play_check_in_play(state, error) &&
           (state_actor(state) == seat ||
            refuse(error, ERROR_NOT_YOUR_TURN, NULL, "it is %s's turn, and you are %s",
                   color_name(state_color(state, seat_other(seat))),
                   color_name(state_color(state, seat))));
}

static void add_increment(GameState *state, SeatId seat)
{
    state->seats[seat].time_left += state->clock.increment_ms * MICROS_PER_MS;
}

// A draw offer stands through its maker's own move, as over the board; any other offer lapses.
static void finish_turn(GameState *state, SeatId seat)
{
    if (state->seats[seat].grace_left == 0)
        add_increment(state, seat);
    state->seats[seat].grace_left = 0;
    if (state->offer != OFFER_DRAW || state->offered_by != seat || state_is_over(state))
        state->offer = OFFER_NONE;
}

static bool make_choice(GameState *state, SeatId seat, const Choice *choice, const char *field,
                        Error *error)
{
    Color actor = state_color(state, seat);
    if (!opening_play_or_refuse(&state->opening, &state->position, choice, field, error))
        return false;
    if (choice_swaps(choice, actor))
        state->host_color = color_other(state->host_color);
    state->given_moves = state->position.move_count;
    finish_turn(state, seat);
    return true;
}

bool play_move(GameState *state, SeatId seat, Point move, Error *error)
{
    if (!check_turn(state, seat, error))
        return false;
    const Step *step = opening_step(&state->opening);
    if (step && step->stones != 1)
        return refuse(error, ERROR_NOT_ALLOWED, NULL,
                      "the %s opening is not over: use choose (game.choose)",
                      OPENING_RULE_NAMES[state->opening.rule]);
    if (step && step->max_count)
        return refuse(error, ERROR_NOT_ALLOWED, NULL,
                      "this stone comes with a count of fifths, from 1 to %d: use choose "
                      "(game.choose)",
                      step->max_count);
    if (step)
        return make_choice(state, seat, &(Choice){CHOICE_STONES, .point_count = 1, {move}}, "move",
                           error);
    if (!position_play_or_refuse(&state->position, move, "move", error))
        return false;
    finish_turn(state, seat);
    return true;
}

bool play_choice(GameState *state, SeatId seat, const Choice *choice, Error *error)
{
    if (!opening_step(&state->opening) && !state_is_over(state))
        return refuse(error, ERROR_NOT_ALLOWED, NULL,
                      "there is no opening choice to make: play one move at a time");
    return check_turn(state, seat, error) &&
           make_choice(state, seat, choice, choice_field(choice->kind), error);
}

AiTurn play_ai_turn(const GameState *state)
{
    const Seat *seat = &state->seats[state_actor(state)];
    SearchSettings settings = state->settings;
    if (seat->player)
        settings.level = (int)seat->player;
    return (AiTurn){state->position, settings, state->opening, seat->time_left,
                    state->clock.increment_ms * MICROS_PER_MS};
}

bool play_ai_answer(GameState *state, const AiAnswer *answer, Error *error)
{
    SeatId seat = state_actor(state);
    for (int i = 0; i < answer->choice_count; i++)
        if (!play_choice(state, seat, &answer->choices[i], error))
            return false;
    return answer->choice_count > 0 || play_move(state, seat, answer->move, error);
}

static void reopen(GameState *state, int move_count)
{
    while (state->position.move_count > move_count)
        position_undo(&state->position);
    state_end(state, VERDICT_NONE, NO_SEAT);
    state->entry = (Name){{0}};
}

static void refill_clock(GameState *state, SeatId seat)
{
    state->seats[seat].time_left = state->clock.initial_ms * MICROS_PER_MS;
}

// Leaves an increment's worth, so that a takeback never costs the game.
static void take_increment_back(GameState *state, SeatId seat)
{
    Micros increment = state->clock.increment_ms * MICROS_PER_MS;
    Micros *left = &state->seats[seat].time_left;
    if (*left > increment)
        *left = *left > 2 * increment ? *left - increment : increment;
}

bool play_check_casual(const GameState *state, const char *wanted, Error *error)
{
    return (!state->rated && !state->tournament.text[0]) ||
           refuse(error, ERROR_NOT_ALLOWED, NULL, "a %s game allows no %s",
                  state->rated ? "rated" : "tournament", wanted);
}

bool play_check_hints(const GameState *state, Error *error)
{
    return state_is_over(state) ||
           (play_check_casual(state, "hints or analysis while it lasts", error) &&
            (!state->no_hints || refuse(error, ERROR_NOT_ALLOWED, NULL,
                                        "this game allows no hints or analysis while it lasts")));
}

bool play_take_back(GameState *state, SeatId seat, Error *error)
{
    if (!play_check_casual(state, "takeback", error))
        return false;
    int last = state->position.move_count - 1;
    if (last >= 0 && position_mover(&state->position, last) != state_color(state, seat))
        last--;
    if (last < state->given_moves) {
        if (state->verdict == VERDICT_NONE)
            return refuse(error, ERROR_NOT_ALLOWED, NULL, "you have no move to take back%s",
                          state->opening.rule == OPENING_NONE ? "" : ": an opening is final");
        last = state->position.move_count; // only the ending can be taken back
    }
    for (int ply = last; ply < state->position.move_count; ply++)
        take_increment_back(state, state_seat(state, position_mover(&state->position, ply)));
    reopen(state, last);
    for (SeatId each = HOST; each <= GUEST; each++)
        if (state->seats[each].time_left == 0)
            refill_clock(state, each);
    return true;
}

void play_from_the_start(GameState *state, Color host_color)
{
    OpeningRule rule = state->opening.rule;
    state->opening = (Opening){.rule = rule};
    reopen(state, rule == OPENING_NONE ? state->given_moves : 0);
    if (rule == OPENING_BALANCED)
        balanced_draw(&state->position, (uint64_t)state->settings.seed);
    state->given_moves = state->position.move_count;
    state->host_color = host_color;
    state->first_host_color = host_color;
    state->begun_again = true;
    for (SeatId seat = HOST; seat <= GUEST; seat++) {
        refill_clock(state, seat);
        state->seats[seat].grace_left =
            state->seats[seat].kind == SEAT_AI ? 0 : state->grace_ms * MICROS_PER_MS;
    }
}
