// A tournament as clients see it.
#include <stdlib.h>

#include "protocol/club/specs.h"
#include "protocol/text/fields.h"
#include "server/club/common/rows.h"
#include "server/club/tournaments/standings.h"
#include "server/club/tournaments/tournament.h"

static void name_choice(json_t *object, const char *field, const char *const *names)
{
    if (field_has(object, field))
        field_set_string(object, field, names[field_integer(object, field)]);
}

json_t *tournament_summary(Database *database, int64_t id)
{
    json_t *summary = select_object(
        database,
        "SELECT tournaments.name AS tournament, title AS name, players.name AS organiser, format,"
        " status, round, nullif(rounds, 0) AS rounds, games, manual AS 'manual?',"
        " tournaments.created_at FROM tournaments LEFT JOIN players ON players.id = organiser"
        " WHERE tournaments.id = ?",
        SQL_VALUES(sql_integer(id)));
    name_choice(summary, "format", TOURNAMENT_FORMAT_NAMES);
    name_choice(summary, "status", TOURNAMENT_STATUS_NAMES);
    field_set_integer(summary, "entrants", tournament_count_active(database, id));
    json_object_update_new(summary, tournament_terms(database, id));
    return summary;
}

static json_t *row_of(const int *rows, int entrant)
{
    return entrant == BYE ? json_null() : json_integer(rows[entrant] + 1);
}

// By the colours as they now stand. `rows` has each entrant's place in the standings.
static json_t *pairings_to_json(Database *database, int64_t id, const Field *field, const int *rows)
{
    json_t *pairings = select_objects(
        database,
        "SELECT round, board, iif(swapped, second.name, first.name) AS black,"
        " iif(swapped, first.name, second.name) AS white, iif(started, pairings.game, NULL) AS "
        "game,"
        " started AS 'started?', swapped,"
        " iif(swapped AND pairings.result < 2, 1 - pairings.result, pairings.result) AS result,"
        " pairings.reason, entries.name AS entry FROM pairings"
        " LEFT JOIN players AS first ON first.id = pairings.black"
        " LEFT JOIN players AS second ON second.id = pairings.white"
        " LEFT JOIN entries ON entries.id = entry"
        " WHERE pairings.tournament = ? ORDER BY round, board, leg",
        SQL_VALUES(sql_integer(id)));
    for (size_t i = 0; i < json_array_size(pairings); i++) {
        json_t *pairing = json_array_get(pairings, i);
        bool swapped = field_integer(pairing, "swapped");
        json_object_del(pairing, "swapped");
        name_choice(pairing, "result", RESULT_NAMES);
        field_set(pairing, swapped ? "white_row" : "black_row",
                  row_of(rows, field->pairings[i].black));
        field_set(pairing, swapped ? "black_row" : "white_row",
                  row_of(rows, field->pairings[i].white));
    }
    return pairings;
}

static json_t *standing_to_json(Database *database, int64_t id, const Field *field,
                                const Standing *standing)
{
    json_t *object = select_object(
        database,
        "SELECT name AS player, bot AS 'bot?', rating, withdrawn AS 'withdrawn?' FROM entrants"
        " JOIN players ON id = player WHERE tournament = ? AND player = ?",
        SQL_VALUES(sql_integer(id), sql_integer(field->entrants[standing->entrant].player)));
    json_object_update_new(object, json_pack("{s:i, s:f, s:f, s:f, s:i, s:i, s:i, s:i}", "rank",
                                             standing->rank, "points", standing->points, "buchholz",
                                             standing->buchholz, "sonneborn_berger",
                                             standing->sonneborn_berger, "wins", standing->wins,
                                             "draws", standing->draws, "losses", standing->losses,
                                             "byes", standing->byes));
    return object;
}

json_t *tournament_to_json(Database *database, int64_t id)
{
    Field field = tournament_field(database, id);
    Standing *standings = standings_count(&field);
    standings_rank(standings, field.entrant_count);
    json_t *ranking = json_array();
    for (int i = 0; i < field.entrant_count; i++)
        json_array_append_new(ranking, standing_to_json(database, id, &field, &standings[i]));
    int *rows = standings_rows(standings, field.entrant_count);

    json_t *tournament = tournament_summary(database, id);
    field_set(tournament, "pairings", pairings_to_json(database, id, &field, rows));
    field_set(tournament, "standings", ranking);
    free(rows);
    free(standings);
    field_free(&field);
    return tournament;
}
