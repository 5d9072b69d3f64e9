// Which connections hold a game's seats or watch it, and the events that they get.
// A member belongs to its game and its connection, and goes with either. Loop thread only.
#pragma once

#include "server/games/game.h"

typedef enum {
    MEMBER_UNCHANGED,
    MEMBER_SITS,
    MEMBER_LEAVES,
    MEMBER_WATCHES,
    MEMBER_UNWATCHES,
} MembershipChange;

typedef struct {
    Game *game;
    Connection *connection;
    bool holds[2]; // by SeatId
    bool watches;
    bool diagram; // its events have the drawing
    Link in_game;
    Link in_connection;
} Member;

// Makes room for a request that would seat the connection or have it watch, or refuses with `busy`.
bool members_reserve(Game *game, Connection *connection, Error *error);

// Gives the room back if it has not been used. `connection` may be NULL.
void members_tidy(Game *game, const Connection *connection);

void members_update(Game *game, const Request *request, MembershipChange change, SeatId seat);

// The seat that a request speaks for: its token's, or the one that its connection holds.
bool members_find_seat(const Game *game, const Request *request, SeatId *seat, Error *error);

// The one seat that the connection holds, or NO_SEAT.
SeatId members_seat_of(const Game *game, const Connection *connection);

// Whether any connection holds the seat.
bool members_hold(const Game *game, SeatId seat);

// Sends the game's state to every member but `except`, which may be NULL.
void members_announce(const Game *game, const Connection *except);

void members_drop_connection(Connection *connection);
void members_drop_game(Game *game);
