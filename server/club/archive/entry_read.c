#include "engine/gomoku/rules/notation.h"
#include "protocol/club/specs.h"
#include "protocol/gomoku/position.h"
#include "protocol/text/fields.h"
#include "server/club/archive/entry.h"
#include "server/club/common/rows.h"

int64_t entry_id(Database *database, const Name *name)
{
    return database_select_integer(database, "SELECT id FROM entries WHERE name = ?",
                                   SQL_VALUES(sql_text(name->text)));
}

int64_t entry_id_from_args(Database *database, const Args *args, const char *field, Error *error)
{
    const char *given = args_string(args, field);
    Name name;
    int64_t id = name_parse('e', given, &name) ? entry_id(database, &name) : 0;
    if (!id)
        refuse(error, ERROR_NOT_FOUND, field, "there is no entry \"%.*s\"",
               TEXT_QUOTE(text_of(given)));
    return id;
}

#define SIDE_OF(color)                                                                             \
    "SELECT players.name AS player, coalesce(players.name, " color "_name) AS name, " color        \
    "_ai AS 'ai?', " color "_rating AS 'rating~', " color "_change AS 'rating_change~'"            \
    " FROM entries LEFT JOIN players ON players.id = " color " WHERE entries.id = ?"

json_t *entry_summary(Database *database, int64_t id)
{
    const SqlValue *values = SQL_VALUES(sql_integer(id));
    json_t *summary = select_object(
        database,
        "SELECT entries.name AS entry, game, entries.rule, width, height, move_count, result,"
        " reason, opening AS 'opening~', started_at, ended_at, tournaments.name AS 'tournament~',"
        " nullif(game IS NULL, 0) AS 'imported?~'"
        " FROM entries LEFT JOIN tournaments ON tournaments.id = tournament WHERE entries.id = ?",
        values);
    json_t *black = select_object(database, SIDE_OF("black"), values);
    json_t *white = select_object(database, SIDE_OF("white"), values);
    Outcome result = (Outcome)field_integer(summary, "result");
    field_set_string(summary, "result", result == OUTCOME_UNSTATED ? NULL : RESULT_NAMES[result]);
    field_set_string(summary, "winner",
                     result == OUTCOME_BLACK || result == OUTCOME_WHITE ? RESULT_NAMES[result]
                                                                        : NULL);
    field_set_boolean(summary, "rated", field_has(black, "rating"));
    field_set(summary, "players", json_pack("{s:o?, s:o?}", "black", black, "white", white));
    return summary;
}

// Returns the details that are not the position's, or NULL if the entry is damaged.
static json_t *read_details(Database *database, int64_t id, Position *position)
{
    Rows rows =
        database_select(database, "SELECT details, rule, width, height FROM entries WHERE id = ?",
                        SQL_VALUES(sql_integer(id)));
    if (!rows_next(&rows))
        return NULL;
    json_t *details = json_loads(row_text(&rows, 0), 0, NULL);
    json_t *fields = json_pack("{s:s, s:i, s:i}", "rule", row_text(&rows, 1), "width",
                               (int)row_integer(&rows, 2), "height", (int)row_integer(&rows, 3));
    for (const ArgSpec *spec = POSITION_ARGS; spec->name; spec++) {
        json_object_set(fields, spec->name, json_object_get(details, spec->name));
        json_object_del(details, spec->name);
    }
    Error error;
    bool whole = json_is_object(details) && position_from_json(fields, position, &error);
    json_decref(fields);
    if (!whole)
        json_decref(details);
    return whole ? details : NULL;
}

json_t *entry_to_json(Database *database, int64_t id, bool diagram, Position *position,
                      Error *error)
{
    json_t *details = read_details(database, id, position);
    if (!details) {
        refuse(error, ERROR_STORAGE, NULL, "the stored entry is damaged");
        return NULL;
    }
    json_t *entry = state_to_json(position, diagram);
    field_set_string(entry, "status", "over");
    field_set_string(entry, "turn", NULL);
    json_object_update_new(entry, entry_summary(database, id));
    json_object_update_new(entry, details);

    json_t *times = json_array();
    for (int ply = 0; ply < position->move_count; ply++) {
        json_t *time = json_array_get(json_object_get(entry, "times_ms"), ply);
        json_array_append(times, time ? time : json_null());
    }
    field_set(entry, "times_ms", times);
    return entry;
}

bool entry_terms(Database *database, int64_t id, Trail *terms)
{
    Position position;
    json_t *details = read_details(database, id, &position);
    json_decref(details);
    Rows rows = database_select(database,
                                "SELECT black, white, tournament, listed FROM entries WHERE id = ?",
                                SQL_VALUES(sql_integer(id)));
    if (!details || !rows_next(&rows))
        return false;
    Filing filing = {{row_integer(&rows, 0), row_integer(&rows, 1)},
                     .tournament = row_integer(&rows, 2),
                     .listed = row_integer(&rows, 3)};
    filing_terms(&filing, &position, terms);
    return true;
}
