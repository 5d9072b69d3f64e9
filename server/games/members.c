#include "server/games/members.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/games/ai.h"
#include "server/games/announce.h"
#include "server/jobs/jobs.h"

typedef struct {
    Link link;
    Member *member;
    Request *request;
} Hint;

static Member *find(const Game *game, const Session *session)
{
    return session ? index_find(&session->memberships, &game->name) : NULL;
}

static Member *find_or_add(Game *game, Session *session)
{
    Member *member = find(game, session);
    if (member)
        return member;
    member = allocate(sizeof *member);
    *member = (Member){game->name, game, .session = session};
    list_append(&game->members, &member->in_game);
    index_add(&session->memberships, &member->name);
    return member;
}

static void drop(Member *member)
{
    assert(member->requests.count == 0);
    for (Link *link; (link = list_take_first(&member->hints));) {
        Hint *hint = OWNER_OF(link, Hint, link);
        hint->request->on_answered = NULL;
        free(hint);
    }
    member->session->games_held -= member->is_counted;
    index_remove(&member->session->memberships, &member->name);
    list_remove(&member->in_game);
    list_remove(&member->in_turns);
    list_remove(&member->deferred.link);
    free(member);
}

bool member_takes_part(const Member *member)
{
    return member->holds[HOST] || member->holds[GUEST] || member->watches;
}

SeatId member_only_seat(const Member *member)
{
    if (!member || member->holds[HOST] == member->holds[GUEST])
        return NO_SEAT;
    return member->holds[HOST] ? HOST : GUEST;
}

static void count(Member *member)
{
    member->session->games_held += !member->is_counted;
    member->is_counted = true;
}

bool members_reserve(Game *game, Session *session, Error *error)
{
    int64_t limit = game->server->options.limits.games_per_connection;
    const Member *member = find(game, session);
    if (session->games_held >= (size_t)limit && !(member && member->is_counted))
        return refuse(error, ERROR_BUSY, NULL,
                      "this connection is at its limit of %" PRId64 " games: close one first",
                      limit);
    count(find_or_add(game, session));
    return true;
}

static void give_turn_if_ready(Member *member)
{
    bool awaits_hint = member->hints.first && state_is_against_ai(game_state(member->game));
    if (!awaits_hint && !member->deferred.link.list && !member->in_turns.list)
        list_append(&member->game->turns, &member->in_turns);
}

static void review(Member *member)
{
    const Request *caller = member->game->caller.request;
    bool is_waiting = member->hints.first || member->deferred.link.list ||
                      (caller && caller->session == member->session);
    if (member->requests.count > 0)
        give_turn_if_ready(member);
    else if (!member_takes_part(member) && !is_waiting)
        drop(member);
}

void members_review(Game *game, const Session *session)
{
    Member *member = find(game, session);
    if (member)
        review(member);
}

Member *members_add_request(Game *game, Request *request)
{
    Member *member = find_or_add(game, request->session);
    list_append(&member->requests, &request->in_queue);
    give_turn_if_ready(member);
    return member;
}

Request *member_take_request(Member *member)
{
    list_remove(&member->in_turns);
    return OWNER_OF(list_take_first(&member->requests), Request, in_queue);
}

static void resume(Deferred *deferred)
{
    Member *member = OWNER_OF(deferred, Member, deferred);
    Game *game = member->game;
    review(member);
    game_advance(game);
}

void member_defer(Member *member)
{
    list_remove(&member->in_turns);
    member->deferred.resume = resume;
    session_defer(member->session, &member->deferred);
}

bool members_hold(const Game *game, SeatId seat)
{
    list_foreach (link, &game->members) {
        const Member *member = OWNER_OF(link, Member, in_game);
        if (member->holds[seat] && !session_is_lost(member->session))
            return true;
    }
    return false;
}

// NULL unless the seat is a player's only one in the game.
static const Player *player_in(const Game *game, SeatId seat)
{
    int64_t id = game_seats(game)[seat].player;
    return seat_of_player(game_seats(game), id) == seat ? players_with_id(game->server->players, id)
                                                        : NULL;
}

Attendance members_attendance(const Game *game)
{
    // A request that is taking a seat holds it from the moment that others are told.
    const Caller *caller = &game->caller;
    SeatId calling = caller->request && caller->request->session ? caller->seat : NO_SEAT;
    Attendance attendance = {.ai_is_on_turn = !game->packed && game_ai_is_on_turn(game),
                             .ai_has_thought = ai_time_used(game),
                             .players = game->server->players};
    for (SeatId seat = HOST; seat <= GUEST; seat++) {
        const Player *player = player_in(game, seat);
        attendance.connected[seat] =
            game_seats(game)[seat].kind == SEAT_PERSON &&
            (seat == calling || members_hold(game, seat) || (player && player_is_online(player)));
    }
    return attendance;
}

// Holders stand first, so that finding them takes no longer for a crowd of watchers.
static void seat_session(Game *game, Session *session, SeatId seat)
{
    Member *member = find_or_add(game, session);
    count(member);
    member->holds[seat] = true;
    list_insert(&game->members, NULL, &member->in_game);
}

static void give_up_seat(Game *game, SeatId seat)
{
    list_foreach (link, &game->members) {
        Member *member = OWNER_OF(link, Member, in_game);
        member->holds[seat] = false;
        review(member);
    }
}

void members_seat_players(Game *game)
{
    for (SeatId seat = HOST; seat <= GUEST; seat++) {
        const Player *player = player_in(game, seat);
        if (player)
            list_foreach (link, &player->sessions)
                seat_session(game, OWNER_OF(link, Session, in_player), seat);
    }
}

static SeatId seat_of_session(const Game *game, const Session *session)
{
    return session && session->player ? seat_of_player(game_seats(game), session->player->id)
                                      : NO_SEAT;
}

void members_welcome(Game *game, Session *session)
{
    SeatId seat = seat_of_session(game, session);
    if (seat == NO_SEAT)
        return;
    bool was_away = !members_hold(game, seat);
    seat_session(game, session, seat);
    if (was_away)
        announce_presence(game, seat, session);
}

// Giving up a seat can drop this member, but no other of the session's.
void members_unseat_player(Session *session, int64_t player)
{
    for (size_t place = session->memberships.count; place > 0; place--) {
        Member *member = (Member *)session->memberships.entries[place - 1];
        Game *game = member->game;
        SeatId seat = seat_of_player(game_seats(game), player);
        if (seat == NO_SEAT || !member->holds[seat])
            continue;
        member->holds[seat] = false;
        review(member);
        if (!members_hold(game, seat))
            announce_presence(game, seat, session);
        game_advance(game);
    }
}

void members_release_seats(Game *game)
{
    give_up_seat(game, HOST);
    give_up_seat(game, GUEST);
}

void members_update(Game *game, const Request *request, SeatId seat)
{
    Session *session = request->session;
    MembershipChange change = request->route->membership;
    if (change == MEMBER_LEAVES)
        give_up_seat(game, seat);
    if (!session || change == MEMBER_UNCHANGED || change == MEMBER_LEAVES)
        return;
    Member *member = find(game, session);
    if (change == MEMBER_WATCHES || change == MEMBER_UNWATCHES) {
        member->watches = change == MEMBER_WATCHES;
    } else {
        bool was_away = !members_hold(game, seat);
        seat_session(game, session, seat);
        if (was_away && change == MEMBER_RETURNS)
            announce_presence(game, seat, session);
    }
    if (change != MEMBER_UNWATCHES) {
        member->diagram =
            request->command.style == STYLE_JSON && args_boolean(&request->command.args, "diagram");
        session->latest_game = game->name;
    }
}

SeatId members_seat_of(const Game *game, const Session *session)
{
    return member_only_seat(find(game, session));
}

bool members_find_seat(const Game *game, const Request *request, SeatId *seat, Error *error)
{
    const char *token = args_string(&request->command.args, "token");
    const Member *member = find(game, request->session);
    *seat = token ? state_seat_of_token(game_state(game), token) : member_only_seat(member);
    if (*seat == NO_SEAT && !token)
        *seat = seat_of_session(game, request->session);
    if (*seat != NO_SEAT && game_seats(game)[*seat].kind != SEAT_PERSON)
        *seat = NO_SEAT;
    if (*seat != NO_SEAT)
        return true;
    if (token)
        return refuse(error, ERROR_NOT_ALLOWED, "token", "that is not a token of this game");
    return refuse(error, ERROR_NOT_ALLOWED, "token",
                  "this connection holds %s: send a seat's token",
                  member && member->holds[HOST] ? "both seats" : "no seat in the game");
}

static void after_hint(void *context)
{
    Hint *hint = context;
    Member *member = hint->member;
    Game *game = member->game;
    list_remove(&hint->link);
    free(hint);
    review(member);
    game_advance(game);
}

void member_add_hint(Member *member, Request *request)
{
    Hint *hint = allocate(sizeof *hint);
    *hint = (Hint){.member = member, .request = request};
    list_append(&member->hints, &hint->link);
    request->on_answered = after_hint;
    request->answered_context = hint;
}

void member_interrupt_hints(const Member *member)
{
    list_foreach (link, &member->hints)
        jobs_interrupt(OWNER_OF(link, Hint, link)->request);
}

void members_interrupt_hints(const Game *game)
{
    list_foreach (link, &game->members)
        member_interrupt_hints(OWNER_OF(link, Member, in_game));
}

void members_refuse_requests(Game *game, const Error *error)
{
    list_foreach (link, &game->members) {
        Member *member = OWNER_OF(link, Member, in_game);
        while (member->requests.first)
            request_refuse(member_take_request(member), error);
        drop(member);
    }
}

void members_dismiss_all(Game *game)
{
    list_foreach (link, &game->members) {
        Member *member = OWNER_OF(link, Member, in_game);
        member->holds[HOST] = member->holds[GUEST] = member->watches = false;
        review(member);
    }
}

void members_drop_session(Session *session)
{
    const Index *memberships = &session->memberships;
    while (memberships->count > 0) {
        Member *member = (Member *)memberships->entries[memberships->count - 1];
        while (member->requests.first)
            request_reply(member_take_request(member), NULL);
        Member gone = *member;
        drop(member);
        for (SeatId seat = HOST; seat <= GUEST; seat++)
            if (gone.holds[seat] && !members_hold(gone.game, seat))
                announce_presence(gone.game, seat, NULL);
        game_advance(gone.game);
    }
}
