// The ops on games: their arguments and their words. The server runs them.
#pragma once

#include "protocol/wire/op.h"

enum { PLAYER_NAME_MAX_CHARACTERS = 64 };

// The places of the choices of `color`, after BLACK and WHITE, and of `opponent` and `kind`.
enum { COLOR_CHOICE_RANDOM = 2 };
typedef enum { OPPONENT_AI, OPPONENT_HUMAN } Opponent;
typedef enum { OFFER_DRAW, OFFER_UNDO, OFFER_REMATCH, OFFER_NONE } OfferKind;

extern const char *const OPPONENT_NAMES[];
extern const char *const OFFER_NAMES[];

// `game` and `token`.
extern const ArgSpec SEAT_ARGS[];

extern const Op GAME_OPS[];
#define OP_GAME_NEW GAME_OPS[0]
#define OP_GAME_MOVE GAME_OPS[1]
#define OP_GAME_UNDO GAME_OPS[2]
#define OP_GAME_GET GAME_OPS[3]
#define OP_GAME_RESIGN GAME_OPS[4]
#define OP_GAME_RESTART GAME_OPS[5]
#define OP_GAME_RESUME GAME_OPS[6]
#define OP_GAME_CLOSE GAME_OPS[7]
#define OP_GAME_LIST GAME_OPS[8]
#define OP_GAME_JOIN GAME_OPS[9]
#define OP_GAME_WATCH GAME_OPS[10]
#define OP_GAME_UNWATCH GAME_OPS[11]
#define OP_GAME_OFFER GAME_OPS[12]
#define OP_GAME_ANSWER GAME_OPS[13]
#define OP_GAME_CHOOSE GAME_OPS[14]
