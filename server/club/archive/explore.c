#include <stdlib.h>

#include "engine/gomoku/rules/notation.h"
#include "protocol/text/memory.h"
#include "server/club/archive/search.h"

enum { MOST_GAMES_WALKED = 10000, MOVE_SLOTS = POINT_LIMIT - POINT_PASS };

typedef struct {
    Point move;
    int64_t games;
    int64_t results[OUTCOME_DRAW + 1];
} Tally;

// By move, from POINT_PASS up. POINT_NONE has the games that ended here.
static Tally *tally_of(Tally *tallies, int64_t move)
{
    return &tallies[(move >= POINT_PASS && move < POINT_LIMIT ? move : POINT_NONE) - POINT_PASS];
}

static void add_scope(Database *database, PositionKey position, int64_t scope, Tally *tallies)
{
    Rows rows = database_select(database,
                                "SELECT black, white, draws, games, move FROM tallies"
                                " WHERE position = ? AND scope = ?",
                                SQL_VALUES(sql_integer(position), sql_integer(scope)));
    while (rows_next(&rows)) {
        Tally *tally = tally_of(tallies, row_integer(&rows, 4));
        tally->games += row_integer(&rows, 3);
        for (Outcome result = OUTCOME_BLACK; result <= OUTCOME_DRAW; result++)
            tally->results[result] += row_integer(&rows, result);
    }
}

// False if it has left games out.
static bool add_each_game(Database *database, const Filters *filters, Tally *tallies)
{
    ArchiveSearch search = archive_search(database, filters, 0);
    for (int walked = 0; archive_search_next(&search); walked++) {
        if (walked == MOST_GAMES_WALKED)
            return false;
        Tally *tally = tally_of(tallies, search.move);
        tally->games++;
        if (search.result >= OUTCOME_BLACK && search.result <= OUTCOME_DRAW)
            tally->results[search.result]++;
    }
    return true;
}

static bool count_games(Database *database, const Filters *filters, Tally *tallies)
{
    PositionKey key = filters->position.key;
    if (filters->tournament || filters->game.text[0] || filters->since ||
        !index_has_tallies(database, key))
        return add_each_game(database, filters, tallies);
    add_scope(database, key, scope_of(filters->player, filters->opponent, true), tallies);
    int64_t own = filters->player ? filters->player : filters->viewer;
    if (filters->viewer)
        add_scope(database, key, scope_of(own, filters->opponent, false), tallies);
    return true;
}

static int compare_tallies(const void *first, const void *second)
{
    const Tally *a = first;
    const Tally *b = second;
    if (a->games != b->games)
        return a->games > b->games ? -1 : 1;
    return b->move - a->move;
}

static json_t *tally_to_json(const Tally *tally)
{
    char name[POINT_NAME_SIZE];
    return json_pack("{s:s, s:I, s:I, s:I, s:I}", "move", point_name(tally->move, name), "games",
                     (json_int_t)tally->games, "black", (json_int_t)tally->results[OUTCOME_BLACK],
                     "white", (json_int_t)tally->results[OUTCOME_WHITE], "draws",
                     (json_int_t)tally->results[OUTCOME_DRAW]);
}

json_t *archive_explore(Database *database, Filters filters)
{
    // Someone else's games are counted as a stranger would see them.
    filters.sees_all = false;
    if (filters.player && filters.viewer != filters.player && filters.viewer != filters.opponent)
        filters.viewer = 0;
    Tally *tallies = allocate(MOVE_SLOTS * sizeof *tallies);
    bool complete = count_games(database, &filters, tallies);

    int64_t games = 0;
    int count = 0;
    for (int move = POINT_PASS; move < POINT_LIMIT; move++) {
        Tally tally = *tally_of(tallies, move);
        games += tally.games;
        if (tally.games > 0 && move != POINT_NONE) {
            tally.move = viewpoint_show(&filters.position, (Point)move);
            tallies[count++] = tally;
        }
    }
    qsort(tallies, count, sizeof *tallies, compare_tallies);
    json_t *moves = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(moves, tally_to_json(&tallies[i]));
    free(tallies);
    return json_pack("{s:I, s:o, s:b}", "games", (json_int_t)games, "moves", moves, "more",
                     !complete);
}
