// The ops by which a player leaves the club: player.delete and admin.bar. Either way it is signed
// out, resigns its games and is withdrawn from its tournaments.
#include "protocol/text/fields.h"
#include "server/club/challenges/challenges.h"
#include "server/club/common/tour.h"
#include "server/club/players/accounts.h"
#include "server/club/signing.h"
#include "server/club/tournaments/director.h"
#include "server/club/tournaments/rounds.h"
#include "server/session/handlers.h"

typedef struct {
    Tour tour;
    json_t *tournaments; // their summaries
} Leaving;

static void release_leaving(ClubCall *call)
{
    json_decref(((Leaving *)call)->tour.games);
    json_decref(((Leaving *)call)->tournaments);
}

static bool resign(GameState *state, void *tour, Error *error)
{
    if (state->rev == 0 || state_is_over(state))
        return refuse(error, ERROR_GAME_OVER, NULL, "the game is over");
    SeatId seat = state->seats[HOST].player == ((ClubCall *)tour)->subject ? HOST : GUEST;
    state_end(state, VERDICT_RESIGN, state_is_waiting(state) ? NO_SEAT : seat);
    return true;
}

static ClubCall *leaving_new(Request *request)
{
    Leaving *leaving = call_begin(request, sizeof *leaving);
    leaving->tour.call.release = release_leaving;
    leaving->tour.change = resign;
    return &leaving->tour.call;
}

static const char *tournament_at(const Leaving *leaving, size_t place)
{
    return field_string(json_array_get(leaving->tournaments, place), "tournament");
}

static bool withdraw(Database *database, Leaving *leaving, Error *error)
{
    int64_t player = leaving->tour.call.subject;
    leaving->tour.games = accounts_games_in_play(database, player, -1);
    leaving->tournaments = tournaments_of_player(database, player);
    for (size_t i = 0; i < json_array_size(leaving->tournaments); i++) {
        Tournament tournament;
        if (!tournament_find(database, tournament_at(leaving, i), NULL, &tournament, error))
            return false;
        rounds_withdraw(database, &tournament, player);
    }
    return true;
}

static void wind_up(Leaving *leaving)
{
    Club *club = leaving->tour.call.club;
    challenges_lapse(club, leaving->tour.call.subject, true);
    for (size_t i = 0; i < json_array_size(leaving->tournaments); i++) {
        Name name;
        if (name_parse('t', tournament_at(leaving, i), &name))
            director_wake(club, &name, NULL);
    }
    tour_begin(&leaving->tour, call_reply);
}

static bool delete_account(Database *database, ClubCall *call, Error *error)
{
    accounts_delete(database, call->subject);
    return withdraw(database, (Leaving *)call, error);
}

static void forget_player(ClubCall *call)
{
    Players *players = call->club->server->players;
    Player *player = players_with_id(players, call->subject);
    if (player) {
        sign_out_everywhere(player, "deleted", call->request->session);
        if (player->sessions.first) // the caller's own
            sign_out(call->request->session);
        players_remove(players, player);
    }
    wind_up((Leaving *)call);
}

void answer_player_delete(Request *request)
{
    ClubCall *call = leaving_new(request);
    if (!call_needs_player(call) || !call_finds_player(call, "player", &call->subject))
        return;
    if (call->subject == call->caller)
        call_write(call, delete_account, forget_player);
    else
        call_refuse(call, ERROR_NOT_ALLOWED, "player", "you can delete no player but your own");
}

static bool store_bar(Database *database, ClubCall *call, Error *error)
{
    bool barred = args_boolean(call->args, "barred");
    accounts_set_barred(database, call->subject, barred);
    return !barred || withdraw(database, (Leaving *)call, error);
}

static void enforce_bar(ClubCall *call)
{
    Player *player = players_with_id(call->club->server->players, call->subject);
    if (player)
        player->barred = args_boolean(call->args, "barred");
    if (!player || !player->barred) {
        call_reply(call);
        return;
    }
    sign_out_everywhere(player, "barred", NULL);
    wind_up((Leaving *)call);
}

void answer_admin_bar(Request *request)
{
    ClubCall *call = leaving_new(request);
    if (!call_needs_admin(call) || !call_finds_player(call, "player", &call->subject))
        return;
    call->reply = json_pack("{s:s, s:b}", "player",
                            players_with_id(request->server->players, call->subject)->name,
                            "barred", args_boolean(call->args, "barred"));
    if (player_is_level(call->subject))
        call_refuse(call, ERROR_NOT_ALLOWED, "player", "a level cannot be barred");
    else
        call_write(call, store_bar, enforce_bar);
}
