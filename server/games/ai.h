// The AI's side of a game: has the executor search its turn, and commits the answer. The AI is
// charged for the processor time that it has had, never for waiting. Loop thread only.
#pragma once

#include "server/games/game.h"

// Whether it is the AI's turn, and its answer is too quick to be worth a write of its own.
bool ai_answers_at_once(const GameState *state);

// The game must await the AI, and be idle or hold a change (see commit_hold). `party` is whoever
// waits for the move, or NULL.
void ai_think(Game *game, Party *party);

// Stops the thinking, and drops its result: the move stays owed.
void ai_interrupt(Game *game);

// Stops the thinking, and plays the best move so far. An opening's choices are not hurried.
void ai_hurry(Game *game);

// Over the move that it is thinking about; 0 if none.
Micros ai_time_used(const Game *game);

typedef struct {
    Name game;
    Micros used;
} Thinking;

// How far a search among the `searches` of clocks.h has got.
Thinking ai_thinking_of(const Link *link);
