#include "server/club/tournaments/rounds.h"

#include <assert.h>
#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/club/common/outcome.h"
#include "server/session/players.h"

static_assert((int)PAIRING_BLACK_WON == OUTCOME_BLACK && (int)PAIRING_DRAWN == OUTCOME_DRAW,
              "pairings store a game's outcome as their result");

#define UNDECIDED "tournament = ?1 AND round = ?2 AND result IS NULL"
#define HAS_WITHDRAWN(color)                                                                       \
    "(SELECT withdrawn FROM entrants WHERE entrants.tournament = ?1 AND player = " color ")"

static void settle_unplayed(Database *database, const Tournament *tournament, const SqlValue *round)
{
    if (tournament->cancelled)
        database_run(database, "DELETE FROM pairings WHERE " UNDECIDED " AND NOT started", round);
    // White has won, which is 1, if black has withdrawn.
    database_run(database,
                 "UPDATE pairings SET reason = 'forfeit', result = " HAS_WITHDRAWN(
                     "black") " WHERE " UNDECIDED " AND NOT started"
                              " AND (" HAS_WITHDRAWN("black") " OR " HAS_WITHDRAWN("white") ")",
                 round);
}

// The second game of a pairing waits for the first.
static int find_fixtures(Database *database, const SqlValue *round, Fixture *fixtures)
{
    Rows rows = database_select(database,
                                "SELECT game, black, white, seed, started, min(leg) FROM pairings"
                                " WHERE " UNDECIDED " GROUP BY board",
                                round);
    int count = 0;
    while (rows_next(&rows)) {
        fixtures[count] = (Fixture){.players = {row_integer(&rows, 1), row_integer(&rows, 2)},
                                    .seed = row_integer(&rows, 3)};
        count +=
            !row_integer(&rows, 4) && name_parse('g', row_text(&rows, 0), &fixtures[count].game);
    }
    return count;
}

TournamentProgress rounds_review(Database *database, Tournament *tournament, Fixture **fixtures,
                                 int *count)
{
    if (tournament->status != TOURNAMENT_PLAYING)
        return PROGRESS_NONE;
    const SqlValue *round = SQL_VALUES(sql_integer(tournament->id), sql_integer(tournament->round));
    settle_unplayed(database, tournament, round);
    int64_t undecided =
        database_select_integer(database, "SELECT count(*) FROM pairings WHERE " UNDECIDED, round);
    if (undecided > 0) {
        *fixtures = allocate(undecided * sizeof **fixtures);
        *count = find_fixtures(database, round, *fixtures);
        return *count > 0 ? PROGRESS_GAMES_DUE : PROGRESS_NONE;
    }

    bool waits = tournament->manual && tournament->released == tournament->round;
    if (tournament->round < tournament->rounds && !tournament->cancelled) {
        if (waits)
            return PROGRESS_NONE;
        if (tournament_count_active(database, tournament->id) >= 2)
            return PROGRESS_ROUND_DUE;
    }
    tournament->status = TOURNAMENT_OVER;
    tournament_save(database, tournament);
    return PROGRESS_ENDED;
}

static void add_pairing(Database *database, const Tournament *tournament, int board, int leg,
                        Fixture fixture)
{
    bool bye = fixture.players[WHITE] == NO_PLAYER;
    database_run(
        database,
        "INSERT INTO pairings (tournament, round, board, leg, black, white, game, seed,"
        " result, reason) VALUES (?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?)",
        SQL_VALUES(sql_integer(tournament->id), sql_integer(tournament->round), sql_integer(board),
                   sql_integer(leg), sql_integer(fixture.players[BLACK]),
                   sql_integer(fixture.players[WHITE]), sql_text(bye ? NULL : fixture.game.text),
                   sql_integer(fixture.seed), bye ? sql_integer(PAIRING_BLACK_WON) : sql_null(),
                   sql_text(bye ? "bye" : NULL)));
}

void rounds_begin(Database *database, Tournament *tournament, const Field *field,
                  const Pairing *boards, int count)
{
    tournament->released = ++tournament->round;
    tournament_save(database, tournament);
    for (int board = 0; board < count; board++) {
        bool bye = boards[board].white == BYE;
        int64_t first = field->entrants[boards[board].black].player;
        int64_t second = bye ? NO_PLAYER : field->entrants[boards[board].white].player;
        int64_t seed = state_draw_seed();
        add_pairing(database, tournament, board + 1, 1,
                    (Fixture){name_new('g'), {first, second}, seed});
        if (tournament->games == 2)
            add_pairing(
                database, tournament, board + 1, 2,
                (Fixture){name_new('g'), {bye ? first : second, bye ? second : first}, seed});
    }
}

// By the colours that a game began with.
#define RESULT_AS_BEGUN(swapped, result)                                                           \
    "iif(" swapped " AND " result " < 2, 1 - " result ", " result ")"

void rounds_follow_game(Database *database, const Tournament *tournament, const Name *game,
                        const GameState *state, int64_t entry)
{
    SqlValue name = sql_text(game->text);
    database_run(database, "UPDATE pairings SET started = 1, swapped = ? WHERE game = ?",
                 SQL_VALUES(sql_integer(state->host_color != state->first_host_color), name));
    if (!entry)
        return;
    assert(state_outcome(state) != OUTCOME_UNSTATED);
    database_run(database,
                 "UPDATE pairings SET result = " RESULT_AS_BEGUN(
                     "swapped", "?1") ", reason = ?2, entry = ?3 WHERE game = ?4",
                 SQL_VALUES(sql_integer(state_outcome(state)), sql_text(state_reason(state)),
                            sql_integer(entry), name));
    if (state->verdict == VERDICT_FORFEIT)
        rounds_withdraw(database, tournament, state->seats[state->loser].player);
}

void rounds_overrule(Database *database, const Tournament *tournament, const Name *game,
                     Outcome result)
{
    database_run(database,
                 "UPDATE pairings SET result = " RESULT_AS_BEGUN(
                     "swapped", "?1") ", reason = 'adjudicated' WHERE game = ?2 AND result IS "
                                      "NOT " RESULT_AS_BEGUN("swapped", "?1"),
                 SQL_VALUES(sql_integer(result), sql_text(game->text)));
    tournament_save(database, tournament);
}

void rounds_withdraw(Database *database, const Tournament *tournament, int64_t player)
{
    tournament_save(database, tournament);
    database_run(database,
                 tournament->status == TOURNAMENT_OPEN
                     ? "DELETE FROM entrants WHERE tournament = ? AND player = ?"
                     : "UPDATE entrants SET withdrawn = 1 WHERE tournament = ? AND player = ?",
                 SQL_VALUES(sql_integer(tournament->id), sql_integer(player)));
}
