// A board as a Gomocup manager describes it: stones that are ours or theirs, in any order.
// A plain value; any thread.
#pragma once

#include "engine/gomoku/rules/position.h"

// The numbers are the protocol's. A dead stone was part of a five in a continuous game.
typedef enum { OWNER_BRAIN = 1, OWNER_OPPONENT = 2, OWNER_DEAD = 3 } Owner;

typedef struct {
    Point point; // or POINT_PASS
    Owner owner;
} Stone;

typedef struct {
    int width; // 0 before START
    int height;
    int count;
    Stone list[POSITION_MAX_MOVES];
} Stones;

// False when the point is taken, or there are more passes than a game can hold.
bool stones_add(Stones *stones, Point point, Owner owner);

// False when there is no such stone.
bool stones_remove(Stones *stones, Point point);

void stones_change_sides(Stones *stones);

// For stones in the order of play: makes the brain the side to move.
void stones_alternate(Stones *stones);

// The position with the brain to move. False when the game is over.
bool stones_position(const Stones *stones, Rule rule, Position *position);

// Renju's forbidden points, whoever is to move. Black owns the first stone.
int stones_forbidden_points(const Stones *stones, Point points[BOARD_MAX_POINTS]);
