// The ops on challenges.
#include <inttypes.h>
#include <math.h>

#include "engine/gomoku/rules/notation.h"
#include "protocol/text/fields.h"
#include "server/club/challenges/challenges.h"
#include "server/club/common/arranging.h"
#include "server/club/common/call.h"
#include "server/club/players/accounts.h"
#include "server/club/players/ratings.h"
#include "server/games/games.h"
#include "server/games/view.h"
#include "server/session/handlers.h"

enum { MOST_GAMES_IN_PLAY = 100 };

typedef struct {
    ClubCall call;
    Challenge *challenge;
} Acceptance;

void answer_challenge_list(Request *request)
{
    const Player *player = request->session->player;
    json_t *list = challenges_to_json(request->server->club, player ? player->id : NO_PLAYER);
    request_reply(request, json_pack("{s:o}", "challenges", list));
}

static bool make_game(GameState *state, void *context, Error *error)
{
    const Challenge *challenge = ((Acceptance *)context)->challenge;
    if (!arranged_game_begin(state, challenge->fields, challenge->players, state_draw_seed(),
                             error))
        return false;
    state->is_public = field_boolean(challenge->fields, "public");
    return true;
}

static bool check_room(Database *database, void *context, Error *error)
{
    const Challenge *challenge = ((Acceptance *)context)->challenge;
    for (Color color = BLACK; color <= WHITE; color++)
        if (accounts_count_arranged(database, challenge->players[color]) >= MOST_GAMES_IN_PLAY)
            return refuse(error, ERROR_BUSY, NULL,
                          "one of the players is at the limit of %d such games in play",
                          MOST_GAMES_IN_PLAY);
    return true;
}

static void reopen(Club *club, Challenge *challenge)
{
    const Player *maker = players_with_id(club->server->players, challenge->from);
    challenge->players[BLACK] = NO_PLAYER;
    if (player_is_level(challenge->to))
        challenge_discard(club, challenge);
    else if (!maker || !player_is_online(maker))
        challenges_lapse(club, challenge->from, false);
}

static void on_game_made(void *context, Game *game, const Error *error)
{
    ClubCall *call = context;
    Challenge *challenge = ((Acceptance *)context)->challenge;
    if (error) {
        reopen(call->club, challenge);
        call->error = *error;
        call_fail(call);
        return;
    }
    Name name = challenge->name;
    bool by_maker = challenge->from == call->caller;
    field_set_string(challenge->fields, "game", game->name.text);
    call->reply = challenge_close(call->club, challenge, "accepted", call->request->session);
    if (!by_maker) {
        json_decref(call->reply);
        call->reply = view_of_game(game, seat_of_player(game_seats(game), call->caller),
                                   args_boolean(call->args, "diagram"));
    }
    call_reply(call);
    arranged_game_announce(game, name.text);
}

static Color draw_makers_color(const Challenge *challenge)
{
    if (field_is(challenge->fields, "color", "random"))
        return (Color)(secret_random() % 2);
    return field_is(challenge->fields, "color", "black") ? BLACK : WHITE;
}

static void accept_for(ClubCall *call, Challenge *challenge, int64_t player)
{
    Color makers = draw_makers_color(challenge);
    challenge->players[makers] = challenge->from;
    challenge->players[color_other(makers)] = player;
    ((Acceptance *)call)->challenge = challenge;
    Name game = name_new('g');
    games_order(call->club->server->games, &game,
                &(Order){make_game, check_room, on_game_made, call});
}

// The call's `reply` has the terms so far.
static bool complete_fields(Database *database, ClubCall *call, Error *error)
{
    (void)error;
    Rule rule = RULE_FREESTYLE;
    rule_parse(field_string(call->reply, "rule"), &rule);
    Rating rating = rating_read(database, call->caller, rule, call->date);
    field_set_integer(call->reply, "rating", llround(rating.glicko.rating));
    field_set_string(call->reply, "color", args_string(call->args, "color"));
    field_set_boolean(call->reply, "public", args_boolean(call->args, "public"));
    return true;
}

static bool check_challenge(const ClubCall *call, const Player *maker, const Player *to,
                            Error *error)
{
    int64_t limit = call->club->server->options.limits.challenges;
    if (!maker || !player_is_online(maker))
        return refuse(error, ERROR_NOT_ALLOWED, NULL, "you have been signed out");
    if (call->subject && (!to || to->barred))
        return refuse(error, ERROR_NOT_ALLOWED, "to", "that player cannot be challenged");
    return challenges_count_made_by(call->club, maker->id) < limit ||
           refuse(error, ERROR_BUSY, NULL,
                  "you are at the limit of %" PRId64 " open challenges: cancel one first", limit);
}

static void open_challenge(ClubCall *call)
{
    Club *club = call->club;
    const Player *maker = players_with_id(club->server->players, call->caller);
    const Player *to = players_with_id(club->server->players, call->subject);
    if (!check_challenge(call, maker, to, &call->error)) {
        call_fail(call);
        return;
    }
    Challenge *challenge = challenge_add(club, maker, to, call->reply);
    if (player_is_level(call->subject)) {
        call->reply = NULL;
        accept_for(call, challenge, call->subject);
    } else {
        challenge_announce(club, challenge, call->request->session);
        call->reply = json_copy(challenge->fields);
        call_reply(call);
    }
}

void answer_challenge_new(Request *request)
{
    ClubCall *call = call_begin(request, sizeof(Acceptance));
    if (!call_needs_player(call) || !call_finds_player(call, "to", &call->subject) ||
        (!call->subject && !call_may_announce(call)))
        return;
    call->reply = arranged_terms_from_args(call->args, call->subject, &call->error);
    if (call->subject == call->caller)
        call_refuse(call, ERROR_BAD_ARGUMENT, "to", "you cannot challenge yourself");
    else if (!call->reply)
        call_fail(call);
    else
        call_read(call, complete_fields, open_challenge);
}

// NULL, having ended the call, unless the request names one that is still open.
static Challenge *find_challenge(ClubCall *call)
{
    if (!call_needs_player(call))
        return NULL;
    const char *given = args_string(call->args, "challenge");
    Name name;
    Challenge *challenge =
        name_parse('c', given, &name) ? index_find(&call->club->challenges_by_name, &name) : NULL;
    if (!challenge)
        call_refuse(call, ERROR_NOT_FOUND, "challenge",
                    "there is no open challenge \"%.*s\": it may have been taken, or have lapsed",
                    TEXT_QUOTE(text_of(given)));
    else if (challenge_is_taken(challenge))
        call_refuse(call, ERROR_CONFLICT, "challenge", "that challenge has just been accepted");
    else
        return challenge;
    return NULL;
}

void answer_challenge_answer(Request *request)
{
    ClubCall *call = call_begin(request, sizeof(Acceptance));
    Challenge *challenge = find_challenge(call);
    if (!challenge)
        return;
    const char *reason = args_string(call->args, "reason");
    if (challenge->from == call->caller) {
        call_refuse(call, ERROR_NOT_ALLOWED, "challenge", "that challenge is your own");
    } else if (challenge->to && challenge->to != call->caller) {
        call_refuse(call, ERROR_NOT_ALLOWED, "challenge", "that challenge is to someone else");
    } else if (args_boolean(call->args, "accept")) {
        accept_for(call, challenge, call->caller);
    } else if (!challenge->to) {
        call_refuse(call, ERROR_NOT_ALLOWED, "accept",
                    "that challenge is to anyone, so there is no need to decline it");
    } else {
        if (reason && *reason)
            field_set_string(challenge->fields, "reason", reason);
        call->reply = challenge_close(call->club, challenge, "declined", request->session);
        call_reply(call);
    }
}

void answer_challenge_cancel(Request *request)
{
    ClubCall *call = call_begin(request, sizeof *call);
    Challenge *challenge = find_challenge(call);
    if (!challenge)
        return;
    if (challenge->from != call->caller) {
        call_refuse(call, ERROR_NOT_ALLOWED, "challenge", "that challenge is someone else's");
        return;
    }
    call->reply = challenge_close(call->club, challenge, "cancelled", request->session);
    call_reply(call);
}
