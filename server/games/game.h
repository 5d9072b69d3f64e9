// One game in memory: its state, its queue of requests, and the one path that every change takes:
// check it, store it, then apply and announce it. The table in games.h owns it. Loop thread only.
#pragma once

#include "server/games/state.h"
#include "server/session/request.h"

// A game does one thing at a time.
typedef enum { GAME_IDLE, GAME_LOADING, GAME_SAVING, GAME_THINKING, GAME_HINTING } Activity;

// The request that a game is answering.
typedef struct {
    Request *request; // NULL between requests
    SeatId seat;
    json_t *extras;
} Caller;

typedef struct Game {
    Name name; // first, for the index
    Server *server;
    GameState state;
    Activity activity;
    bool advancing;

    List queue;    // requests not yet taken
    Caller caller; // the request that has been, until it is answered
    List members;

    Micros taken_at;         // when the AI's time_ms began to count
    Error ai_failure;        // why the AI's last move was not stored, for one request
    struct Thought *thought; // while thinking
    Request *hint;           // while hinting

    uv_timer_t *timer; // for its clock
    Micros saved_at;   // or last failed to be
    bool save_failed;

    Micros unattended_since;
    Link in_all;
    Link in_unattended;
    Link in_public;
    Link in_restoring;
} Game;

// Queues a request for the game, which may be answered, and the game freed, before this returns.
void game_enqueue(Game *game, Request *request);

// Does whatever can be done now. The game may be freed before this returns.
void game_advance(Game *game);

// The store has finished with the caller's change. `error` is NULL if it has been applied.
void game_on_committed(Game *game, const Error *error);
