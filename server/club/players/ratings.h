// Ratings as the store keeps them: one for each player and rule, and what each game did to them.
// For the store's transactions and queries.
#pragma once

#include <jansson.h>

#include "engine/gomoku/rules/types.h"
#include "server/club/players/glicko.h"
#include "server/store/database.h"

typedef struct {
    Glicko glicko; // as of the date that it was read for
    int64_t games;
} Rating;

// What rating_from_row reads, from a query's first columns.
#define RATING_COLUMNS "ratings.rating, deviation, volatility, games, rated_at"
enum { RATING_COLUMN_COUNT = 5 };

Rating rating_from_row(const Rows *rows, int64_t now);

Rating rating_read(Database *database, int64_t player, Rule rule, int64_t now);

json_t *rating_to_json(const Rating *rating);

// Gives a new player, or a level, its first ratings.
void ratings_begin(Database *database, int64_t player);

typedef struct {
    int64_t entry;
    int64_t ended_at;
    Rule rule;
    int64_t players[2]; // by Color
    double black_score;
} RatedGame;

// In whole points, as shown.
typedef struct {
    int64_t before;
    int64_t gain;
} RatingChange;

// `changes` are by Color.
void ratings_record(Database *database, const RatedGame *game, RatingChange changes[2]);
