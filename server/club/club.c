#include "server/club/club.h"

#include <assert.h>
#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/club/archive/entry.h"
#include "server/club/players/accounts.h"
#include "server/club/signing.h"
#include "server/club/tournaments/audience.h"
#include "server/club/tournaments/director.h"
#include "server/club/tournaments/rounds.h"

enum {
    FREE_GUESSES = 10,
    GUESS_INTERVAL_MS = 250,
    FREE_ANNOUNCEMENTS = 1000,
    ANNOUNCEMENT_INTERVAL_MS = 200,
    MS_PER_HOUR = 60 * 60 * 1000,
};

static bool has_just_ended(const GameState *before, const GameState *next)
{
    return state_is_over(next) && (before->rev == 0 || !state_is_over(before));
}

static bool concerns_tournament(const GameState *before, const GameState *next)
{
    return next->tournament.text[0] && (before->rev == 0 || has_just_ended(before, next) ||
                                        before->host_color != next->host_color);
}

// The entry, the ratings and the points are written with the game's last change, or not at all.
static bool follow_game_in_store(Database *database, const Name *name, const GameState *before,
                                 GameState *next, Error *error)
{
    accounts_follow_game(database, name, before, next);
    Tournament tournament = {0};
    if (concerns_tournament(before, next) &&
        !tournament_find(database, next->tournament.text, NULL, &tournament, error))
        return false;
    int64_t entry = has_just_ended(before, next)
                        ? entry_write(database, entry_of_game(name, next, tournament.id))
                        : 0;
    if (tournament.id)
        rounds_follow_game(database, &tournament, name, next, entry);
    return true;
}

static void forget_game(Database *database, const Name *name)
{
    accounts_forget_game(database, name);
    entries_forget_game(database, name);
}

static void follow_game(Game *game, const GameState *before)
{
    if (before->rev > 0 && concerns_tournament(before, game_state(game)))
        director_wake(game->server->club, &game_state(game)->tournament, NULL);
}

const GameHooks CLUB_GAME_HOOKS = {follow_game_in_store, forget_game, follow_game};

Club *club_new(Server *server)
{
    Club *club = allocate(sizeof *club);
    club->server = server;
    server->players = players_new();
    return club;
}

void club_read_store(Club *club, Database *database)
{
    accounts_load(database, club->server->players);
    club->signup_closed = accounts_signup_is_closed(database);
    club->interrupted = tournaments_playing(database);
}

void club_start(Club *club)
{
    Server *server = club->server;
    int64_t signups = server->options.limits.signups;
    throttle_start(&club->guesses, server->loop, FREE_GUESSES, GUESS_INTERVAL_MS * MICROS_PER_MS);
    throttle_start(&club->signups, server->loop, signups,
                   (Micros)MS_PER_HOUR * MICROS_PER_MS / signups);
    throttle_start(&club->announcements, server->loop, FREE_ANNOUNCEMENTS,
                   ANNOUNCEMENT_INTERVAL_MS * MICROS_PER_MS);
    for (size_t i = 0; i < json_array_size(club->interrupted); i++) {
        Name name;
        if (name_parse('t', json_string_value(json_array_get(club->interrupted, i)), &name))
            director_wake(club, &name, NULL);
    }
}

void club_drop_session(Session *session)
{
    list_remove(&session->in_club_watchers);
    audience_leave(session, NULL);
    sign_out(session);
}

void club_stop(Club *club)
{
    throttle_stop(&club->guesses);
    throttle_stop(&club->signups);
    throttle_stop(&club->announcements);
    directors_stop(club);
}

void club_free(Club *club)
{
    assert(club->challenges.count == 0 && club->directors.count == 0 && club->audiences.count == 0);
    players_free(club->server->players);
    json_decref(club->interrupted);
    free(club);
}
