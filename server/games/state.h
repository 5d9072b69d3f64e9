// Everything that is true of a game, and the questions that can be asked of it.
// A plain value with no pointers: a change is made to a copy, which replaces it once stored.
#pragma once

#include "protocol/gomoku/ai_turn.h"
#include "protocol/ops/game.h"
#include "server/base/secret.h"

// Seats keep their players when the colours change hands. The AI is always the guest.
typedef enum { HOST, GUEST, NO_SEAT } SeatId;

typedef enum { SEAT_EMPTY, SEAT_PERSON, SEAT_AI, SEAT_LEFT } SeatKind;

typedef struct {
    SeatKind kind;
    Digest token;
    char name[4 * PLAYER_NAME_MAX_CHARACTERS + 1];
    Micros time_left; // as of the clock's `since`
} Seat;

typedef struct {
    int64_t initial_ms; // 0 without a clock
    int64_t increment_ms;
    Micros since; // when the time of the player to act began to run; 0 while it does not
} GameClock;

// An end that the board does not show.
typedef enum { VERDICT_NONE, VERDICT_RESIGN, VERDICT_TIME, VERDICT_AGREED } Verdict;

// Each verdict's name on the wire, then NULL.
extern const char *const VERDICT_NAMES[];

typedef struct {
    int64_t rev; // 0 for a game that does not exist
    Seat seats[2];
    Color host_color;       // as held now: an opening may swap the colours
    Color first_host_color; // before any swap
    SearchSettings settings;
    GameClock clock;
    bool is_public;
    Opening opening;
    int given_moves; // those of the starting position, or of the opening: never taken back
    Verdict verdict;
    SeatId loser; // by the verdict
    OfferKind offer;
    SeatId offered_by;
    Digest invite;
    Digest request; // of the game.new, to tell a retry from another game
    Position position;
} GameState;

static inline SeatId seat_other(SeatId seat)
{
    return seat == HOST ? GUEST : HOST;
}

Color state_color(const GameState *state, SeatId seat); // NO_COLOR for NO_SEAT
SeatId state_seat(const GameState *state, Color color);

// The person's seat that has this token, or NO_SEAT.
SeatId state_seat_of_token(const GameState *state, const char *token);

bool state_is_against_ai(const GameState *state);
bool state_is_waiting(const GameState *state);
bool state_is_over(const GameState *state);

// No person has a seat in it any more.
bool state_is_deserted(const GameState *state);

// Whether the server must know of it unasked: its clock runs, or it is on the public list.
bool state_is_live(const GameState *state);

// Who must move or choose; NO_SEAT unless the game is in play.
SeatId state_actor(const GameState *state);
bool state_awaits_ai(const GameState *state);

Micros state_time_left(const GameState *state, SeatId seat, Micros now);
bool state_flag_has_fallen(const GameState *state, Micros now);

// A change goes between these two. The first charges the time used, which may end the game; the
// second starts the time of whoever is to act.
void state_stop_clock(GameState *state, Micros now);
void state_start_clock(GameState *state, Micros now);

void state_end(GameState *state, Verdict verdict, SeatId loser);
