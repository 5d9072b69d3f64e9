#include "server/games/members.h"

#include <inttypes.h>
#include <stdlib.h>

#include "protocol/gomoku/position.h"
#include "protocol/reply.h"
#include "protocol/text/memory.h"
#include "server/games/view.h"

// One game may have thousands of watchers, and one connection thousands of games, but hardly both.
static Member *find(const Game *game, const Connection *connection)
{
    if (!connection)
        return NULL;
    bool by_game = game->members.count < connection->memberships.count;
    list_foreach (link, by_game ? &game->members : &connection->memberships) {
        Member *member =
            by_game ? OWNER_OF(link, Member, in_game) : OWNER_OF(link, Member, in_connection);
        if (member->game == game && member->connection == connection)
            return member;
    }
    return NULL;
}

static Member *find_or_add(Game *game, Connection *connection)
{
    Member *member = find(game, connection);
    if (member)
        return member;
    member = allocate(sizeof *member);
    *member = (Member){.game = game, .connection = connection};
    list_append(&game->members, &member->in_game);
    list_append(&connection->memberships, &member->in_connection);
    return member;
}

static void drop(Member *member)
{
    list_remove(&member->in_game);
    list_remove(&member->in_connection);
    free(member);
}

static bool takes_part(const Member *member)
{
    return member->holds[HOST] || member->holds[GUEST] || member->watches;
}

static SeatId only_seat(const Member *member)
{
    if (!member || member->holds[HOST] == member->holds[GUEST])
        return NO_SEAT;
    return member->holds[HOST] ? HOST : GUEST;
}

bool members_reserve(Game *game, Connection *connection, Error *error)
{
    int64_t limit = game->server->options.limits.games_per_connection;
    if (connection->memberships.count >= (size_t)limit && !find(game, connection))
        return refuse(error, ERROR_BUSY, NULL,
                      "this connection is at its limit of %" PRId64 " games: close one first",
                      limit);
    find_or_add(game, connection);
    return true;
}

void members_tidy(Game *game, const Connection *connection)
{
    Member *member = find(game, connection);
    if (member && !takes_part(member))
        drop(member);
}

bool members_hold(const Game *game, SeatId seat)
{
    list_foreach (link, &game->members) {
        const Member *member = OWNER_OF(link, Member, in_game);
        if (member->holds[seat] && !member->connection->lost)
            return true;
    }
    return false;
}

static void announce_presence(const Game *game, SeatId seat, const Connection *except)
{
    json_t *event = json_pack("{s:s, s:o, s:b}", "game", game->name.text, "color",
                              color_to_json(state_color(&game->state, seat)), "connected",
                              members_hold(game, seat));
    list_foreach (link, &game->members) {
        const Member *member = OWNER_OF(link, Member, in_game);
        if (member->connection != except && takes_part(member))
            event_write_presence(connection_output(member->connection), member->connection->style,
                                 event);
    }
    json_decref(event);
}

static void give_up_seat(Game *game, SeatId seat)
{
    list_foreach (link, &game->members) {
        Member *member = OWNER_OF(link, Member, in_game);
        member->holds[seat] = false;
        if (!takes_part(member))
            drop(member);
    }
}

void members_update(Game *game, const Request *request, MembershipChange change, SeatId seat)
{
    Connection *connection = request->connection;
    if (change == MEMBER_UNCHANGED)
        return;
    if (change == MEMBER_LEAVES) {
        give_up_seat(game, seat);
        return;
    }
    Member *member = find_or_add(game, connection);
    if (change == MEMBER_SITS) {
        bool was_away = !members_hold(game, seat);
        member->holds[seat] = true;
        if (was_away && request->command.op == &OP_GAME_RESUME)
            announce_presence(game, seat, connection);
    } else {
        member->watches = change == MEMBER_WATCHES;
    }
    if (change != MEMBER_UNWATCHES) {
        member->diagram =
            request->command.style == STYLE_JSON && args_boolean(&request->command.args, "diagram");
        connection->latest_game = game->name;
    }
}

SeatId members_seat_of(const Game *game, const Connection *connection)
{
    return only_seat(find(game, connection));
}

bool members_find_seat(const Game *game, const Request *request, SeatId *seat, Error *error)
{
    const char *token = args_string(&request->command.args, "token");
    const Member *member = find(game, request->connection);
    *seat = token ? state_seat_of_token(&game->state, token) : only_seat(member);
    if (*seat != NO_SEAT && game->state.seats[*seat].kind != SEAT_PERSON)
        *seat = NO_SEAT;
    if (*seat != NO_SEAT)
        return true;
    if (token)
        return refuse(error, ERROR_NOT_ALLOWED, "token", "that is not a token of this game");
    return refuse(error, ERROR_NOT_ALLOWED, "token",
                  "this connection holds %s: send a seat's token",
                  member && member->holds[HOST] ? "both seats" : "no seat in the game");
}

typedef enum { FORM_JSON, FORM_JSON_DRAWN, FORM_WORDS, FORM_COUNT } Form;

void members_announce(const Game *game, const Connection *except)
{
    // Each way of seeing the game is written once, however many see it so.
    Buffer lines[NO_SEAT + 1][FORM_COUNT] = {0};
    list_foreach (link, &game->members) {
        const Member *member = OWNER_OF(link, Member, in_game);
        if (member->connection == except || !takes_part(member))
            continue;
        Style style = member->connection->style;
        Form form = style == STYLE_WORDS ? FORM_WORDS
                    : member->diagram    ? FORM_JSON_DRAWN
                                         : FORM_JSON;
        Buffer *line = &lines[only_seat(member)][form];
        if (line->length == 0) {
            json_t *state = view_of_game(game, only_seat(member), form != FORM_JSON);
            event_write_state(line, style, state);
            json_decref(state);
        }
        buffer_add(connection_output(member->connection), line->bytes, line->length);
    }
    for (SeatId seat = HOST; seat <= NO_SEAT; seat++)
        for (Form form = 0; form < FORM_COUNT; form++)
            buffer_free(&lines[seat][form]);
}

void members_drop_connection(Connection *connection)
{
    for (Link *link; (link = list_take_first(&connection->memberships));) {
        Member *member = OWNER_OF(link, Member, in_connection);
        Member gone = *member;
        drop(member);
        for (SeatId seat = HOST; seat <= GUEST; seat++)
            if (gone.holds[seat] && !members_hold(gone.game, seat))
                announce_presence(gone.game, seat, NULL);
        game_advance(gone.game);
    }
}

void members_drop_game(Game *game)
{
    list_foreach (link, &game->members)
        drop(OWNER_OF(link, Member, in_game));
}
