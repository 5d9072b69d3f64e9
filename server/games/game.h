// One game in memory: its state, those who wait for it, and the one path that every change takes:
// check it, store it, then apply and announce it. The table in games.h owns it. Loop thread only.
#pragma once

#include "server/games/packed.h"
#include "server/session/request.h"
#include "server/store/store.h"

// A game does one thing at a time. While the AI thinks, those with no seat may still look.
typedef enum { GAME_IDLE, GAME_LOADING, GAME_SAVING, GAME_THINKING } Activity;

// The request that a game is answering.
typedef struct {
    Request *request; // NULL between requests
    SeatId seat;
    json_t *extras;
} Caller;

typedef struct Game {
    Name name; // first, for the indexes
    Server *server;

    // One of the two: see game_state.
    GameState *unpacked;
    PackedState *packed;
    Link in_unpacked;

    Activity activity;
    bool advancing;
    List members;
    List turns;    // the members whose next request can be taken; each has one taken in turn
    List orders;   // the server's own changes, which go first
    Caller caller; // the request that has been taken, until it is answered

    Error *ai_failure;       // why the AI's last move was not stored, for one request; or NULL
    struct Changes *held;    // see commit_hold
    struct AiSearch *search; // while thinking
    uv_timer_t *timer;       // while something will fall due
    Micros failed_at;        // when a change last failed to be stored; 0 once one has been

    bool is_listed;
    Micros unattended_since;
    Link in_unattended;
    Link in_woken;
} Game;

// A change that the server makes for itself, with no connection.
typedef struct {
    // Changes a copy whose clock is stopped, or refuses. Its `rev` is 0 if there is no such game
    // yet. NULL changes nothing, and only brings the game into memory.
    bool (*change)(GameState *state, void *context, Error *error);

    StoreWork *also; // optional: more for the change's transaction

    // Optional. `error` is NULL on success. `game` is lent for the call, and may have a `rev` of 0.
    void (*done)(void *context, Game *game, const Error *error);
    void *context;
} Order;

// Unpacked if need be, and good until the loop's next turn or the game's next advance. It does not
// change while the game is saving, so the store's thread may then call this too.
GameState *game_state(const Game *game);

// These two leave an idle game packed. The snapshot is released with free().
const Seat *game_seats(const Game *game);
PackedState *game_snapshot(const Game *game);

// Each queues something for the game. It may be done, and the game freed, before the call returns.
void game_enqueue(Game *game, Request *request);
void game_enqueue_order(Game *game, const Order *order);

// Does whatever can be done now. The game may be freed before this returns.
void game_advance(Game *game);

// Whether the AI is thinking, or is about to.
bool game_ai_is_on_turn(const Game *game);

// For commit.c and ai.c. `error` is NULL if the change has been applied.
void game_on_caller_committed(Game *game, const Error *error);
void game_on_order_committed(Game *game, const Error *error);
void game_on_ai_failed(Game *game, const Error *error);
void game_on_load_failed(Game *game, const Error *error);
