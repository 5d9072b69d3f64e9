// The ops on games: their arguments and their words. The server runs them.
#pragma once

#include "protocol/wire/op.h"

enum { PLAYER_NAME_MAX_CHARACTERS = 64 };

// The places of the choices of `color`, after BLACK and WHITE, and of `opponent` and `kind`.
enum { COLOR_CHOICE_RANDOM = 2 };
typedef enum { OPPONENT_AI, OPPONENT_HUMAN } Opponent;
typedef enum { OFFER_DRAW, OFFER_UNDO, OFFER_REMATCH, OFFER_NONE } OfferKind;

extern const char *const COLOR_CHOICES[];
extern const char *const OPPONENT_NAMES[];
extern const char *const OFFER_NAMES[];

// `clock`, `opening`, `rated` and `hints`, for every op that leads to a new game.
extern const ArgSpec TERMS_ARGS[];

// `game` and `token`.
extern const ArgSpec SEAT_ARGS[];

extern const Op GAME_OPS[];
