#include "server/club/players/ratings.h"

#include <math.h>

#include "engine/gomoku/rules/notation.h"
#include "server/base/elapsed.h"
#include "server/session/players.h"

// As measured in docs/strength.md. A database keeps those that it began with, so changing one
// takes a migration.
static const double LEVEL_ELO[LEVEL_PLAYERS] = {200,  510,  810,  1080, 1350,
                                                1630, 1990, 2350, 2670, 3370};

Rating rating_from_row(const Rows *rows, int64_t now)
{
    Glicko stored = {row_real(rows, 0), row_real(rows, 1), row_real(rows, 2)};
    double days = (double)(now - row_integer(rows, 4)) / MS_PER_SECOND / SECONDS_PER_DAY;
    return (Rating){glicko_after_idling(stored, days), row_integer(rows, 3)};
}

Rating rating_read(Database *database, int64_t player, Rule rule, int64_t now)
{
    Rows rows = database_select(
        database, "SELECT " RATING_COLUMNS " FROM ratings WHERE player = ? AND rule = ?",
        SQL_VALUES(sql_integer(player), sql_text(rule_name(rule))));
    return rows_next(&rows) ? rating_from_row(&rows, now) : (Rating){GLICKO_NEWCOMER, 0};
}

json_t *rating_to_json(const Rating *rating)
{
    return json_pack("{s:I, s:I, s:I, s:b}", "rating", llround(rating->glicko.rating), "deviation",
                     llround(rating->glicko.deviation), "games", (json_int_t)rating->games,
                     "provisional", glicko_is_provisional(rating->glicko));
}

static void write_rating(Database *database, int64_t player, Rule rule, Rating rating, int64_t now)
{
    database_run(database, "REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)",
                 SQL_VALUES(sql_integer(player), sql_text(rule_name(rule)),
                            sql_real(rating.glicko.rating), sql_real(rating.glicko.deviation),
                            sql_real(rating.glicko.volatility), sql_integer(rating.games),
                            sql_integer(now)));
}

void ratings_begin(Database *database, int64_t player)
{
    Glicko first = player_is_level(player) ? glicko_anchor(LEVEL_ELO[player - 1]) : GLICKO_NEWCOMER;
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        write_rating(database, player, rule, (Rating){first, 0}, 0);
}

void ratings_record(Database *database, const RatedGame *game, RatingChange changes[2])
{
    Rating before[2];
    for (Color color = BLACK; color <= WHITE; color++)
        before[color] = rating_read(database, game->players[color], game->rule, game->ended_at);
    for (Color color = BLACK; color <= WHITE; color++) {
        int64_t player = game->players[color];
        GlickoGame played = {before[color_other(color)].glicko,
                             color == BLACK ? game->black_score : 1 - game->black_score};
        Rating after = {before[color].glicko, before[color].games + 1};
        if (!player_is_level(player))
            after.glicko = glicko_after_game(after.glicko, played);
        write_rating(database, player, game->rule, after, game->ended_at);
        changes[color].before = llround(before[color].glicko.rating);
        changes[color].gain = llround(after.glicko.rating) - changes[color].before;
        database_run(database, "INSERT INTO rating_changes VALUES (?, ?, ?, ?, ?)",
                     SQL_VALUES(sql_integer(player), sql_text(rule_name(game->rule)),
                                sql_integer(game->entry), sql_integer(llround(after.glicko.rating)),
                                sql_integer(llround(after.glicko.deviation))));
    }
}
