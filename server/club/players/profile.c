// player.get, player.list and player.history.
#include "server/club/players/profile.h"

#include <inttypes.h>

#include "engine/gomoku/rules/notation.h"
#include "protocol/text/fields.h"
#include "server/club/common/call.h"
#include "server/club/common/rows.h"
#include "server/club/players/ratings.h"
#include "server/session/handlers.h"

json_t *player_identity(const Player *player)
{
    return json_pack("{s:s, s:b}", "player", player->name, "bot", player->bot);
}

json_t *player_presence(const Player *player)
{
    json_t *object = player_identity(player);
    field_set_boolean(object, "online", player_is_online(player));
    if (player_is_level(player->id))
        field_set_integer(object, "level", player->id);
    return object;
}

// The player that the request names, or else the caller.
static bool finds_subject(ClubCall *call)
{
    call->subject = call->caller;
    return args_has(call->args, "player") ? call_finds_player(call, "player", &call->subject)
                                          : call_needs_player(call);
}

static bool read_profile(Database *database, ClubCall *call, Error *error)
{
    (void)error;
    json_t *ratings = json_object();
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        Rating rating = rating_read(database, call->subject, rule, call->date);
        field_set(ratings, rule_name(rule), rating_to_json(&rating));
    }
    json_object_update_new(
        call->reply,
        select_object(
            database,
            "SELECT created_at, nullif(barred, 0) AS 'barred?~' FROM players WHERE id = ?",
            SQL_VALUES(sql_integer(call->subject))));
    field_set(call->reply, "ratings", ratings);
    return true;
}

void answer_player_get(Request *request)
{
    ClubCall *call = call_begin(request, sizeof *call);
    if (!finds_subject(call))
        return;
    call->reply = player_presence(players_with_id(request->server->players, call->subject));
    call_read(call, read_profile, NULL);
}

static bool read_history(Database *database, ClubCall *call, Error *error)
{
    (void)error;
    json_t *history = select_objects(
        database,
        "SELECT name AS entry, ended_at, after AS rating, deviation FROM (SELECT * FROM"
        " rating_changes WHERE player = ? AND rule = ? ORDER BY entry DESC LIMIT ?)"
        " JOIN entries ON id = entry ORDER BY id",
        SQL_VALUES(sql_integer(call->subject), sql_text(args_string(call->args, "rule")),
                   sql_integer(args_integer(call->args, "limit"))));
    call->reply = json_pack("{s:o}", "history", history);
    return true;
}

void answer_player_history(Request *request)
{
    ClubCall *call = call_begin(request, sizeof *call);
    if (finds_subject(call))
        call_read(call, read_history, NULL);
}

typedef struct {
    ClubCall call; // its subject is the last player of the page before
    Buffer online; // their ids as a JSON array, if that is a filter
} Listing;

static SqlValue filter(const Args *args, const char *name)
{
    return args_has(args, name) ? sql_integer(args_boolean(args, name)) : sql_null();
}

#define LEADERBOARD(condition)                                                                     \
    "SELECT " RATING_COLUMNS ", id FROM ratings JOIN players ON id = player"                       \
    " WHERE rule = ?1 AND rating <= ?2 AND (rating < ?2 OR player > ?3)"                           \
    " AND name NOT NULL AND NOT barred AND bot = coalesce(?4, bot) AND " condition                 \
    " ORDER BY rating DESC, player"

static bool read_leaderboard(Database *database, ClubCall *call, Error *error)
{
    (void)error;
    const Args *args = call->args;
    Rule rule = (Rule)args_choice(args, "rule");
    double top = call->subject ? rating_read(database, call->subject, rule, 0).glicko.rating : 1e9;
    Rows rows = database_select(
        database,
        args_boolean(args, "online")
            ? LEADERBOARD("player IN (SELECT value FROM json_each(?5))")
            : LEADERBOARD("player NOT IN (SELECT value FROM json_each(?5))"),
        SQL_VALUES(sql_text(rule_name(rule)), sql_real(top), sql_integer(call->subject),
                   filter(args, "bot"), sql_text(((Listing *)call)->online.bytes)));

    int64_t limit = args_integer(args, "limit");
    json_t *players = json_array();
    while ((int64_t)json_array_size(players) <= limit && rows_next(&rows)) {
        Rating rating = rating_from_row(&rows, call->date);
        if (args_has(args, "provisional") &&
            args_boolean(args, "provisional") != glicko_is_provisional(rating.glicko))
            continue;
        json_t *player = rating_to_json(&rating);
        field_set_integer(player, "player", row_integer(&rows, RATING_COLUMN_COUNT));
        json_array_append_new(players, player);
    }
    call->reply = page_of("players", players, limit);
    return true;
}

// The query has left ids, since only the loop knows who is online.
static void name_players(ClubCall *call)
{
    json_t *listed = json_object_get(call->reply, "players");
    for (size_t i = json_array_size(listed); i > 0; i--) {
        json_t *row = json_array_get(listed, i - 1);
        const Player *player =
            players_with_id(call->club->server->players, field_integer(row, "player"));
        if (player)
            json_object_update_new(row, player_presence(player));
        else
            json_array_remove(listed, i - 1);
    }
    call_reply(call);
}

static void list_online(const Players *players, Buffer *ids)
{
    for (int level = 1; level <= LEVEL_PLAYERS; level++)
        buffer_printf(ids, "%c%d", level == 1 ? '[' : ',', level);
    list_foreach (link, &players->online)
        buffer_printf(ids, ",%" PRId64, OWNER_OF(link, Player, in_online)->id);
    buffer_add_char(ids, ']');
}

static void release_listing(ClubCall *call)
{
    buffer_free(&((Listing *)call)->online);
}

void answer_player_list(Request *request)
{
    Listing *listing = call_begin(request, sizeof *listing);
    ClubCall *call = &listing->call;
    call->release = release_listing;
    if (!call_finds_player(call, "after", &call->subject))
        return;
    if (args_has(call->args, "online"))
        list_online(request->server->players, &listing->online);
    call_read(call, read_leaderboard, name_players);
}
