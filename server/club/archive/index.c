#include "server/club/archive/index.h"

#include "server/session/players.h"

enum { KIND_BITS = 3, SUBJECT_BITS = 29 };

static Term term(int kind, int64_t subject, int64_t detail)
{
    return ((detail << SUBJECT_BITS | subject) << KIND_BITS) | kind;
}

Term term_listed(void)
{
    return term(1, 0, 0);
}

Term term_of_rule(Rule rule)
{
    return term(2, rule, 0);
}

Term term_of_tournament(int64_t tournament)
{
    return term(3, tournament, 0);
}

Term term_of_player(int64_t player)
{
    return term(4, player, 0);
}

Term term_of_player_under(int64_t player, Rule rule)
{
    return term(5, player, rule);
}

Term term_of_pair(int64_t player, int64_t opponent)
{
    return player < opponent ? term(6, player, opponent) : term(6, opponent, player);
}

// A small number for each pair, in either order, since small numbers take fewer bytes.
int64_t scope_of(int64_t player, int64_t opponent, bool listed)
{
    int64_t high = player > opponent ? player : opponent;
    int64_t low = player + opponent - high;
    return high * (high + 1) + 2 * low + !listed;
}

// Someone who has sat on both sides counts once.
static bool has_own_player(const Filing *filing, Color color)
{
    return filing->players[color] != NO_PLAYER &&
           (color == BLACK || filing->players[WHITE] != filing->players[BLACK]);
}

int filing_scopes(const Filing *filing, int64_t scopes[FILING_MAX_SCOPES])
{
    const int64_t *players = filing->players;
    int count = 0;
    if (filing->listed)
        scopes[count++] = scope_of(NO_PLAYER, NO_PLAYER, true);
    for (Color color = BLACK; color <= WHITE; color++)
        if (has_own_player(filing, color))
            scopes[count++] = scope_of(players[color], NO_PLAYER, filing->listed);
    if (players[BLACK] && players[WHITE])
        scopes[count++] = scope_of(players[BLACK], players[WHITE], filing->listed);
    return count;
}

static void add_term(Trail *terms, Term added)
{
    terms->steps[terms->count++] = (TrailStep){added, POINT_NONE};
}

void filing_terms(const Filing *filing, const Position *position, Trail *terms)
{
    trail_of_game(position, terms);
    add_term(terms, term_of_rule(position->rule));
    if (filing->listed)
        add_term(terms, term_listed());
    if (filing->tournament)
        add_term(terms, term_of_tournament(filing->tournament));
    if (filing->players[BLACK] && filing->players[WHITE])
        add_term(terms, term_of_pair(filing->players[BLACK], filing->players[WHITE]));
    for (Color color = BLACK; color <= WHITE; color++)
        if (has_own_player(filing, color)) {
            add_term(terms, term_of_player(filing->players[color]));
            add_term(terms, term_of_player_under(filing->players[color], position->rule));
        }
}

static void tally_in(Database *database, int64_t scope, TrailStep step, Outcome result)
{
    database_run(database,
                 "INSERT INTO tallies VALUES (?1, ?2, ?3, 1, ?4 = 0, ?4 = 1, ?4 = 2)"
                 " ON CONFLICT DO UPDATE SET games = games + 1, black = black + excluded.black,"
                 " white = white + excluded.white, draws = draws + excluded.draws",
                 SQL_VALUES(sql_integer(step.key), sql_integer(scope), sql_integer(step.move),
                            sql_integer(result)));
}

static void tally(Database *database, const Filing *filing, TrailStep step)
{
    int64_t scopes[FILING_MAX_SCOPES];
    for (int i = filing_scopes(filing, scopes) - 1; i >= 0; i--)
        tally_in(database, scopes[i], step, filing->result);
}

static void begin_tallies(Database *database, PositionKey position)
{
    Rows rows = database_select(database,
                                "SELECT black, white, terms.listed, terms.result, move FROM terms"
                                " JOIN entries ON id = entry WHERE term = ?",
                                SQL_VALUES(sql_integer(position)));
    while (rows_next(&rows)) {
        Filing filing = {{row_integer(&rows, 0), row_integer(&rows, 1)},
                         .listed = row_integer(&rows, 2),
                         .result = (Outcome)row_integer(&rows, 3)};
        tally(database, &filing, (TrailStep){position, (Point)row_integer(&rows, 4)});
    }
}

bool index_has_tallies(Database *database, PositionKey position)
{
    return database_select_integer(database, "SELECT 1 FROM tallies WHERE position = ?",
                                   SQL_VALUES(sql_integer(position)));
}

static bool is_common(Database *database, PositionKey position)
{
    return database_select_integer(
        database, "SELECT 1 FROM terms WHERE term = ? LIMIT 1 OFFSET ?",
        SQL_VALUES(sql_integer(position), sql_integer(TALLY_THRESHOLD - 1)));
}

void index_add_entry(Database *database, int64_t entry, const Filing *filing, const Trail *terms)
{
    for (const TrailStep *step = terms->steps; step < terms->steps + terms->count; step++) {
        // Should two positions of a game ever share a key, the game must still be kept.
        bool added = database_run(database, "INSERT OR IGNORE INTO terms VALUES (?, ?, ?, ?, ?)",
                                  SQL_VALUES(sql_integer(step->key), sql_integer(entry),
                                             sql_integer(step->move), sql_integer(filing->result),
                                             sql_integer(filing->listed)));
        if (!added || step->key >= 0)
            continue;
        if (index_has_tallies(database, step->key))
            tally(database, filing, *step);
        else if (is_common(database, step->key))
            begin_tallies(database, step->key);
    }
}
