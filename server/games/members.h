// The sessions that have to do with a game: those that hold its seats, watch it, or have asked it
// something. Each keeps its own queue of requests, so that nobody waits behind another's.
// A member goes with its session, or once it has no part left. Loop thread only.
#pragma once

#include "server/games/game.h"
#include "server/games/route.h"
#include "server/session/players.h"

typedef struct {
    Name name; // its game's; first, for the session's index
    Game *game;
    Session *session;
    bool holds[2]; // by SeatId
    bool watches;
    bool diagram;    // its events have the drawing
    bool is_counted; // against its session's limit on games

    List requests; // not yet taken
    List hints;    // that jobs are working on
    Deferred deferred;
    Link in_game;
    Link in_turns;
} Member;

// Who is there, as far as a state shows it. A plain value.
typedef struct {
    bool connected[2]; // by SeatId
    bool ai_is_on_turn;
    Micros ai_has_thought; // which its clock is charged with once it has moved
    Players *players;      // for their names
} Attendance;

// Makes room for a request that would seat the session or have it watch, or refuses with `busy`.
bool members_reserve(Game *game, Session *session, Error *error);

Member *members_add_request(Game *game, Request *request);

// The member then has no turn until it is reviewed.
Request *member_take_request(Member *member);

// Its requests wait until its client is keeping up, and the loop has time for it.
void member_defer(Member *member);

// Gives the session's member a turn if it can use one, and frees it if it has no part left.
// `session` may be NULL.
void members_review(Game *game, const Session *session);

// Does what a request's route says, now that it has succeeded.
void members_update(Game *game, const Request *request, SeatId seat);

// Has every session that is signed in as a seat's player hold that seat, whatever its limit.
void members_seat_players(Game *game);

// The same for one that has just signed in. The others are told if its player was away.
void members_welcome(Game *game, Session *session);

// The session gives up every seat that is this player's.
void members_unseat_player(Session *session, int64_t player);

// Nobody holds a seat any more, so that the game can leave memory. Its players can still act, and
// are seated again by its next change.
void members_release_seats(Game *game);

// The seat that a request speaks for: its token's, the one that its session holds, or its player's.
bool members_find_seat(const Game *game, const Request *request, SeatId *seat, Error *error);

// The one seat that the session holds, or NO_SEAT.
SeatId members_seat_of(const Game *game, const Session *session);

// Whether any session holds the seat.
bool members_hold(const Game *game, SeatId seat);

Attendance members_attendance(const Game *game);

bool member_takes_part(const Member *member); // holds a seat, or watches
SeatId member_only_seat(const Member *member);

// Follows a request that is about to become a job. Against the AI, the member's later requests wait
// for it. Between people they go ahead, so that a player can move without waiting for the hint.
void member_add_hint(Member *member, Request *request);

void member_interrupt_hints(const Member *member);
void members_interrupt_hints(const Game *game);
void members_refuse_requests(Game *game, const Error *error);

// Nobody holds or watches the game any more.
void members_dismiss_all(Game *game);

void members_drop_session(Session *session);
