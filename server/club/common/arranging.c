#include "server/club/common/arranging.h"

#include "protocol/club/specs.h"
#include "protocol/gomoku/position.h"
#include "protocol/ops/game.h"
#include "protocol/reply.h"
#include "protocol/text/fields.h"
#include "server/games/play.h"
#include "server/games/terms.h"
#include "server/games/view.h"
#include "server/session/players.h"

static const ArgSpecs TERMS = {{POSITION_ARGS, TERMS_ARGS, GRACE_ARGS}};

static json_t *terms_to_json(const GameState *state)
{
    const Position *position = &state->position;
    json_t *terms = position_to_json(position);
    if (!terms_have_position(state))
        for (const char *const *field =
                 (const char *const[]){"black", "white", "first", "moves", NULL};
             *field; field++)
            json_object_del(terms, *field);
    if (state->opening.rule != OPENING_NONE)
        field_set_string(terms, "opening", OPENING_RULE_NAMES[state->opening.rule]);
    if (state->clock.initial_ms)
        field_set(terms, "clock",
                  json_pack("{s:I, s:I}", "initial_ms", (json_int_t)state->clock.initial_ms,
                            "increment_ms", (json_int_t)state->clock.increment_ms));
    field_set_boolean(terms, "rated", state->rated);
    field_set_boolean(terms, "hints", !state->rated && !state->no_hints);
    return terms;
}

json_t *arranged_terms_from_args(const Args *args, int64_t level, Error *error)
{
    GameState state = {0};
    if (!terms_from_args(args, &state, error) ||
        (state.rated && player_is_level(level) && !terms_fit_to_level(&state, error)))
        return NULL;
    if (state.position.ending != ENDING_NONE) {
        refuse(error, ERROR_GAME_OVER, "moves", "the game is over in that starting position");
        return NULL;
    }
    json_t *terms = terms_to_json(&state);
    field_set_integer(terms, "grace_ms", args_integer(args, "grace_ms"));
    return terms;
}

bool arranged_game_begin(GameState *state, json_t *terms, const int64_t players[2], int64_t seed,
                         Error *error)
{
    Args args = {&TERMS, terms};
    *state = (GameState){.grace_ms = args_integer(&args, "grace_ms")};
    if (!terms_from_args(&args, state, error))
        return false;
    Color host_color = player_is_level(players[BLACK]) ? WHITE : BLACK;
    for (SeatId seat = HOST; seat <= GUEST; seat++) {
        int64_t player = players[seat == HOST ? host_color : color_other(host_color)];
        state->seats[seat] =
            (Seat){player_is_level(player) ? SEAT_AI : SEAT_PERSON, .player = player};
    }
    state->settings = terms_level_settings(state->seats[GUEST].player, seed);
    Error unfit;
    if (state->rated && state_is_against_ai(state))
        state->rated = terms_fit_to_level(state, &unfit);
    play_from_the_start(state, host_color);
    return true;
}

void arranged_game_announce(const Game *game, const char *challenge)
{
    for (SeatId seat = HOST; seat <= GUEST; seat++) {
        const Player *player =
            players_with_id(game->server->players, game_state(game)->seats[seat].player);
        if (!player)
            continue;
        list_foreach (link, &player->sessions) {
            Session *session = OWNER_OF(link, Session, in_player);
            json_t *state = view_of_game(game, seat, session->style == STYLE_WORDS);
            if (challenge)
                field_set_string(state, "challenge", challenge);
            event_write(session_output(session), session->style, &EVENT_GAME_START, state);
            json_decref(state);
            session->latest_game = game->name;
        }
    }
}
