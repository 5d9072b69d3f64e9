// Games of the engine against itself, as selfplay and tune print them and samples reads them.
// One thread.
//
// A game is one line: rule, board side, winner (black, white or none), then the moves. A move of
// the random opening is a point. Any other is PLAYED:BEST:SCORE, with the search's best move and
// its score for the mover.
#pragma once

#include <stdio.h>

#include "engine/common/random.h"
#include "engine/gomoku/search/search.h"

enum { GAME_MAX_PLIES = 110 }; // then it is a draw

typedef struct {
    Point best; // POINT_NONE in the opening
    Score score;
} Label;

typedef struct {
    Position position;
    Label labels[GAME_MAX_PLIES];
    Color winner;
} Game;

// Places a few stones that favour neither side by much, under a random rule and board size. They
// are scattered, or follow the opening rule of a tournament.
void game_open(Game *game, Searcher *searcher, Random *random);

bool game_is_over(const Game *game);

// Plays `move`, and notes what the search found before it.
void game_play(Game *game, Point move, const SearchLine *found);

// Exits if the game cannot be written.
void game_print(const Game *game, FILE *out);

// Cuts `line` up. False unless it is a legal game, as game_print writes them.
bool game_parse(char *line, Game *game);

// A command-line argument that must be a whole number. Exits with `usage` if it is not.
uint64_t count_argument(const char *text, const char *usage);
