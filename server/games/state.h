// Everything that is true of a game, and the questions that can be asked of it.
// A plain value with no pointers: a change is made to a copy, which replaces it once stored.
#pragma once

#include "protocol/gomoku/ai_turn.h"
#include "protocol/ops/game.h"
#include "server/base/secret.h"

// Seats keep their players when the colours change hands. The AI is the guest, or has both seats.
typedef enum { HOST, GUEST, NO_SEAT } SeatId;

typedef enum { SEAT_EMPTY, SEAT_PERSON, SEAT_AI, SEAT_LEFT } SeatKind;

typedef struct {
    SeatKind kind;
    Digest token;
    int64_t player; // the id of one of the club's, or 0; for the AI, that is its level
    char name[4 * PLAYER_NAME_MAX_CHARACTERS + 1]; // of someone who is no player
    Micros time_left;                              // as of the clock's `since`
    Micros grace_left; // runs in its place until the seat's first action; then 0
} Seat;

typedef struct {
    int64_t initial_ms; // 0 without a clock
    int64_t increment_ms;
    Micros since; // when the time of the player to act began to run; 0 while it does not
} GameClock;

// An end that the board does not show.
typedef enum {
    VERDICT_NONE,
    VERDICT_RESIGN,
    VERDICT_TIME,
    VERDICT_AGREED,
    VERDICT_ABORTED, // the grace period has ended
    VERDICT_FORFEIT, // the same, in a tournament
    VERDICT_ADJUDICATED,
} Verdict;

enum { TIMED_MOVES = BOARD_MAX_POINTS }; // only passes make a game longer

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
    bool rated;
    bool no_hints;
    int64_t grace_ms; // above 0 in a game that the server has made
    Name tournament;  // or empty
    Opening opening;
    int given_moves; // those of the starting position, or of the opening: never taken back
    Verdict verdict;
    SeatId loser; // by the verdict
    OfferKind offer;
    SeatId offered_by;
    Digest invite;
    Digest request; // of the game.new, to tell a retry from another game

    // state_note_change keeps these, and `move_ms`. Dates are in milliseconds since 1970, and 0 if
    // unknown.
    bool begun_again; // by the change that is being made
    int64_t started_at;
    int64_t acted_at; // the last move, or the end
    Name entry;       // in the archive; empty until the game is over

    // These two stay last, so that their unused ends need not be kept or copied.
    Position position;
    int32_t move_ms[TIMED_MOVES]; // 0 if unknown
} GameState;

enum { STATE_HEAD_BYTES = offsetof(GameState, position.moves) };
_Static_assert(offsetof(GameState, move_ms) - STATE_HEAD_BYTES <
                       (POSITION_MAX_MOVES + 2) * sizeof(Point) &&
                   sizeof(GameState) - offsetof(GameState, move_ms) <
                       (TIMED_MOVES + 2) * sizeof(int32_t),
               "a field after the moves would be lost");

// The head, and the moves that have been played.
static inline size_t state_front_bytes(const GameState *state)
{
    return STATE_HEAD_BYTES + (size_t)state->position.move_count * sizeof(Point);
}

static inline size_t state_time_bytes(const GameState *state)
{
    int moves = state->position.move_count;
    return (size_t)(moves < TIMED_MOVES ? moves : TIMED_MOVES) * sizeof(int32_t);
}

static inline SeatId seat_other(SeatId seat)
{
    return seat == HOST ? GUEST : HOST;
}

// Like `*to = *from`, but leaves out the room for moves that have not been played, which is most.
void state_copy(GameState *to, const GameState *from);

// Byte for byte, so equal states that were made apart may fail it.
bool state_is_copy(const GameState *a, const GameState *b);

Color state_color(const GameState *state, SeatId seat); // NO_COLOR for NO_SEAT
SeatId state_seat(const GameState *state, Color color);

// The person's seat that has this token, or NO_SEAT.
SeatId state_seat_of_token(const GameState *state, const char *token);

bool state_is_against_ai(const GameState *state);
bool state_is_waiting(const GameState *state);
bool state_is_over(const GameState *state);

// The server has made it, for a challenge or a tournament. The AI moves in it without being asked.
bool state_is_arranged(const GameState *state);

// The seat of this player, or NO_SEAT if it has neither or both.
SeatId seat_of_player(const Seat seats[2], int64_t player);

// Its people have all left their seats.
bool state_is_deserted(const GameState *state);

// Public, and not over.
bool state_is_listed(const GameState *state);

// When the server must next see to it unasked: a flag's fall, or now for the AI's move in an
// arranged game. 0 for never.
Micros state_due_at(const GameState *state);

// Who must move or choose; NO_SEAT unless the game is in play.
SeatId state_actor(const GameState *state);
bool state_awaits_ai(const GameState *state);

Micros state_time_left(const GameState *state, SeatId seat, Micros now);

// When the time of whoever is to act, or their grace period, runs out. The clock must be running.
Micros state_flag_falls_at(const GameState *state);
bool state_flag_has_fallen(const GameState *state, Micros now);

// Whoever is to act has not acted yet, and is in their grace period.
bool state_is_in_grace(const GameState *state);

// A change goes between these two. The first charges the time used, which may end the game; the
// second starts the time of whoever is to act.
void state_stop_clock(GameState *state, Micros now);
void state_start_clock(GameState *state, Micros now);

void state_end(GameState *state, Verdict verdict, SeatId loser);

// Notes how long the moves from `first` on took, if they were made at `date`.
void state_time_moves(GameState *next, int first, int64_t date);

// The last step of every change: dates it, times its moves, and names the entry of a game that it
// has ended.
void state_note_change(GameState *next, const GameState *before, int64_t date);

// For `settings.seed`.
int64_t state_draw_seed(void);
