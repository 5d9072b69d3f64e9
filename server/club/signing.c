// Also player.login, player.logout, club.watch and club.unwatch.
#include "server/club/signing.h"

#include <inttypes.h>

#include "protocol/club/specs.h"
#include "protocol/text/fields.h"
#include "server/base/log.h"
#include "server/club/challenges/challenges.h"
#include "server/club/common/notice.h"
#include "server/club/common/tour.h"
#include "server/club/players/accounts.h"
#include "server/club/players/profile.h"
#include "server/club/tournaments/tournament.h"
#include "server/games/members.h"
#include "server/games/view.h"
#include "server/session/handlers.h"

enum { MOST_GAMES_RESUMED = 200 };

static void announce_presence_of(const Club *club, const Player *player)
{
    Notice notice = {&EVENT_ONLINE, .fields = player_presence(player)};
    notice_send_to_watchers(&notice, club);
    notice_free(&notice);
}

void sign_in(Session *session, Player *player)
{
    if (session->player == player)
        return;
    sign_out(session);
    session->player = player;
    list_append(&player->sessions, &session->in_player);
    if (player->sessions.count > 1)
        return;
    list_append(&session->server->players->online, &player->in_online);
    announce_presence_of(session->server->club, player);
}

void sign_out(Session *session)
{
    Player *player = session->player;
    if (!player)
        return;
    session->player = NULL;
    list_remove(&session->in_player);
    if (player->sessions.count == 0) {
        list_remove(&player->in_online);
        announce_presence_of(session->server->club, player);
        challenges_lapse(session->server->club, player->id, false);
    }
    members_unseat_player(session, player->id);
}

void sign_out_everywhere(Player *player, const char *reason, const Session *except)
{
    Notice notice = {&EVENT_SIGNED_OUT,
                     json_pack("{s:s, s:s}", "player", player->name, "reason", reason),
                     .except = except};
    notice_send_to_player(&notice, player);
    notice_free(&notice);
    list_foreach (link, &player->sessions)
        if (OWNER_OF(link, Session, in_player) != except)
            sign_out(OWNER_OF(link, Session, in_player));
}

void note_wrong_guess(const Session *session, const char *what)
{
    log_event(LOG_WARNING, "connection %" PRIu64 " gave a wrong %s", session->connection->number,
              what);
}

typedef struct {
    Tour tour;
    json_t *states; // by name
} Login;

static void release_login(ClubCall *call)
{
    json_decref(((Login *)call)->tour.games);
    json_decref(((Login *)call)->states);
}

static bool read_unfinished(Database *database, ClubCall *call, Error *error)
{
    (void)error;
    ((Tour *)call)->games = accounts_games_in_play(database, call->subject, MOST_GAMES_RESUMED);
    field_set(call->reply, "tournaments", tournaments_of_player(database, call->subject));
    return true;
}

static void take_seat(Tour *tour, Game *game)
{
    const Request *request = tour->call.request;
    if (!request->session || state_is_over(game_state(game)))
        return;
    members_welcome(game, request->session);
    field_set(((Login *)tour)->states, game->name.text,
              view_of_game(game, members_seat_of(game, request->session),
                           request->command.style == STYLE_WORDS));
}

static void finish_login(ClubCall *call)
{
    const Login *login = (Login *)call;
    json_t *games = json_array();
    for (size_t i = 0; i < json_array_size(login->tour.games); i++)
        json_array_append(games,
                          json_object_get(login->states,
                                          json_string_value(json_array_get(login->tour.games, i))));
    if (call->request->session && json_array_size(games) > 0)
        name_parse('g', field_string(json_array_get(games, 0), "game"),
                   &call->request->session->latest_game);
    field_set(call->reply, "games", games);
    field_set(call->reply, "challenges", challenges_to_json(call->club, call->subject));
    call_reply(call);
}

static void take_seats(ClubCall *call)
{
    tour_begin((Tour *)call, finish_login);
}

static void try_secret(Request *request)
{
    Login *login = call_begin(request, sizeof *login);
    ClubCall *call = &login->tour.call;
    Digest secret = digest_of(args_string(call->args, "secret"));
    Player *player = players_with_secret(request->server->players, &secret);
    if (!player) {
        note_wrong_guess(request->session, "secret");
        call_refuse(call, ERROR_NOT_ALLOWED, "secret", "that is no player's secret");
        return;
    }
    throttle_give_back(&call->club->guesses, &request->session->peer);
    if (player->barred) {
        call_refuse(call, ERROR_NOT_ALLOWED, "secret", "the admin has barred this player");
        return;
    }
    sign_in(request->session, player);
    call->subject = player->id;
    call->reply = player_identity(player);
    call->release = release_login;
    login->tour.visit = take_seat;
    login->states = json_object();
    call_read(call, read_unfinished, take_seats);
}

void answer_player_login(Request *request)
{
    throttle_queue(&request->server->club->guesses, request, try_secret);
}

void answer_player_logout(Request *request)
{
    sign_out(request->session);
    request_reply(request, NULL);
}

static void tell_of_signup(Request *request)
{
    request_reply(request, json_pack("{s:b}", "signup", !request->server->club->signup_closed));
}

void answer_club_watch(Request *request)
{
    list_append(&request->server->club->watchers, &request->session->in_club_watchers);
    tell_of_signup(request);
}

void answer_club_unwatch(Request *request)
{
    list_remove(&request->session->in_club_watchers);
    tell_of_signup(request);
}
