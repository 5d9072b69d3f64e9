// The ops that give a player a secret: player.new, player.secret and admin.secret.
#include <inttypes.h>
#include <stdlib.h>

#include "protocol/text/fields.h"
#include "server/club/common/call.h"
#include "server/club/players/accounts.h"
#include "server/club/players/profile.h"
#include "server/club/signing.h"
#include "server/session/handlers.h"

typedef struct {
    ClubCall call; // its subject gets the secret
    Token drawn;
    const char *secret;
    Digest digest;
    int64_t most_players;
    Address peer;
    bool is_counted; // against its address's sign-ups
} Grant;

static Grant *grant_new(Request *request)
{
    Grant *grant = call_begin(request, sizeof *grant);
    const json_t *chosen = args_value(grant->call.args, "secret");
    grant->drawn = token_new();
    grant->secret = chosen ? json_string_value(chosen) : grant->drawn.text;
    grant->digest = digest_of(grant->secret);
    return grant;
}

static void reply_with_secret(Grant *grant, const Player *player)
{
    grant->call.reply = player_identity(player);
    field_set_string(grant->call.reply, "secret", grant->secret);
    call_reply(&grant->call);
}

static bool refuse_secret_in_use(Error *error)
{
    return refuse(error, ERROR_CONFLICT, "secret",
                  "that secret is another player's: draw one at random");
}

static bool add_account(Database *database, ClubCall *call, Error *error)
{
    const Grant *grant = (Grant *)call;
    const char *name = args_string(call->args, "name");
    int64_t namesake = accounts_with_name(database, name);
    call->subject = accounts_with_secret(database, &grant->digest);
    if (namesake && namesake == call->subject)
        return true; // the request is being repeated
    if (accounts_signup_is_closed(database) && !call->is_admin)
        return refuse(error, ERROR_NOT_ALLOWED, NULL, "sign-up is closed: ask the admin");
    if (namesake)
        return refuse(error, ERROR_CONFLICT, "name", "the name \"%s\" is taken", name);
    if (call->subject)
        return refuse_secret_in_use(error);
    if (!grant->is_counted && !call->is_admin)
        return refuse(error, ERROR_BUSY, NULL,
                      "too many players have signed up from this address: try again later");
    if (database_select_integer(database, "SELECT count(key) FROM players", NULL) >=
        grant->most_players + LEVEL_PLAYERS)
        return refuse(error, ERROR_BUSY, NULL, "the server is at its limit of %" PRId64 " players",
                      grant->most_players);
    call->subject =
        accounts_add(database, name, &grant->digest, args_boolean(call->args, "bot"), call->date);
    return true;
}

static void welcome(ClubCall *call)
{
    Grant *grant = (Grant *)call;
    Players *players = call->club->server->players;
    Player *player = players_with_id(players, call->subject);
    if (!player) {
        player = players_add(players, call->subject, args_string(call->args, "name"),
                             &grant->digest, args_boolean(call->args, "bot"));
        grant->is_counted = false; // so that it is not given back
    }
    if (args_has(call->args, "secret"))
        throttle_give_back(&call->club->guesses, &grant->peer);
    if (player->barred) {
        call_refuse(call, ERROR_NOT_ALLOWED, NULL, "the admin has barred this player");
        return;
    }
    if (call->request->session && !(call->is_admin && call->club->signup_closed))
        sign_in(call->request->session, player);
    reply_with_secret(grant, player);
}

// Only a sign-up that has added a player counts.
static void give_count_back(ClubCall *call)
{
    const Grant *grant = (Grant *)call;
    if (grant->is_counted)
        throttle_give_back(&call->club->signups, &grant->peer);
}

static void sign_up(Request *request)
{
    Grant *grant = grant_new(request);
    ClubCall *call = &grant->call;
    char *key = player_key_of(args_string(call->args, "name"));
    bool is_blank = !*key;
    free(key);
    if (is_blank) {
        call_refuse(call, ERROR_BAD_ARGUMENT, "name", "name must have something to see in it");
        return;
    }
    grant->peer = request->session->peer;
    grant->most_players = request->server->options.limits.players;
    grant->is_counted = !call->is_admin && throttle_take(&call->club->signups, &grant->peer);
    call->release = give_count_back;
    call_write(call, add_account, welcome);
}

// The answer to a chosen secret tells whether it is somebody's, so it counts as a guess.
static void answer_in_turn(Request *request, void (*answer)(Request *request))
{
    if (args_has(&request->command.args, "secret"))
        throttle_queue(&request->server->club->guesses, request, answer);
    else
        answer(request);
}

void answer_player_new(Request *request)
{
    answer_in_turn(request, sign_up);
}

static bool store_secret(Database *database, ClubCall *call, Error *error)
{
    const Grant *grant = (Grant *)call;
    int64_t holder = accounts_with_secret(database, &grant->digest);
    if (holder && holder != call->subject)
        return refuse_secret_in_use(error);
    accounts_set_secret(database, call->subject, &grant->digest);
    return true;
}

static void use_secret(ClubCall *call)
{
    Grant *grant = (Grant *)call;
    Players *players = call->club->server->players;
    Player *player = players_with_id(players, call->subject);
    if (!player) {
        call_refuse(call, ERROR_NOT_ALLOWED, NULL, "the player has been deleted");
        return;
    }
    players_set_secret(players, player, &grant->digest);
    sign_out_everywhere(player, "secret", call->request->session);
    reply_with_secret(grant, player);
}

static void replace_own_secret(Request *request)
{
    ClubCall *call = &grant_new(request)->call;
    call->subject = call->caller;
    if (call_needs_player(call))
        call_write(call, store_secret, use_secret);
}

void answer_player_secret(Request *request)
{
    answer_in_turn(request, replace_own_secret);
}

void answer_admin_secret(Request *request)
{
    ClubCall *call = &grant_new(request)->call;
    if (!call_needs_admin(call) || !call_finds_player(call, "player", &call->subject))
        return;
    if (player_is_level(call->subject))
        call_refuse(call, ERROR_NOT_ALLOWED, "player", "nobody can sign in as a level");
    else
        call_write(call, store_secret, use_secret);
}
