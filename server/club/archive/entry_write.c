#include <inttypes.h>

#include "engine/common/random.h"
#include "engine/gomoku/rules/notation.h"
#include "protocol/gomoku/opening.h"
#include "protocol/gomoku/position.h"
#include "protocol/text/fields.h"
#include "server/base/elapsed.h"
#include "server/club/archive/entry.h"
#include "server/club/common/outcome.h"
#include "server/club/players/ratings.h"
#include "server/games/record.h"
#include "server/games/view.h"
#include "server/session/players.h"

enum { FINGERPRINT_HASH_BITS = 40 };

static SqlValue unless_zero(int64_t value)
{
    return value ? sql_integer(value) : sql_null();
}

// The position's fields that have no column, in few bytes: "h8i9" for ["h8","i9"].
static void add_stones(json_t *details, const Position *position)
{
    json_t *fields = position_to_json(position);
    for (const char *const *field = (const char *const[]){"black", "white", "moves", NULL}; *field;
         field++) {
        const json_t *points = json_object_get(fields, *field);
        Buffer text = {0};
        for (size_t i = 0; i < json_array_size(points); i++) {
            const char *point = json_string_value(json_array_get(points, i));
            buffer_printf(&text, strcmp(point, "pass") == 0 ? " %s " : "%s", point);
        }
        if (text.length > 0)
            field_set(details, *field, buffer_into_json(&text));
    }
    if (position->first != BLACK)
        field_set_string(details, "first", color_name(position->first));
    json_decref(fields);
}

// It is stored, so it must never change. The day comes first, so that its index grows at one end.
static int64_t fingerprint_of(const Entry *entry, int64_t date)
{
    const Position *position = entry->position;
    const json_t *times = json_object_get(entry->details, "times_ms");
    uint64_t hash = random_mix((uint64_t)viewpoint_of(position).key + entry->filing.result);
    for (int ply = 0; ply < position->move_count; ply++)
        hash = random_mix(random_mix(hash + position->moves[ply]) +
                          json_integer_value(json_array_get(times, ply)));
    uint64_t day = date / MS_PER_SECOND / SECONDS_PER_DAY;
    return (int64_t)(day << FINGERPRINT_HASH_BITS | hash >> (64 - FINGERPRINT_HASH_BITS));
}

bool entry_was_played(Database *database, const Entry *entry, int64_t date)
{
    return database_select_integer(database, "SELECT 1 FROM entries WHERE fingerprint = ?",
                                   SQL_VALUES(sql_integer(fingerprint_of(entry, date))));
}

static void insert_row(Database *database, const Entry *entry, const char *terms)
{
    const Position *position = entry->position;
    const Filing *filing = &entry->filing;
    int64_t fingerprint = entry->game ? fingerprint_of(entry, entry->ended_at) : 0;
    json_t *fields = entry->details ? entry->details : json_object();
    add_stones(fields, position);
    Buffer details = {0};
    buffer_add_json(&details, fields);
    json_decref(fields);
    database_run(database,
                 "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
                 "?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL, NULL)",
                 SQL_VALUES(sql_text(entry->name.text), sql_text(entry->game),
                            unless_zero(filing->players[BLACK]),
                            unless_zero(filing->players[WHITE]), unless_zero(filing->tournament),
                            sql_integer(filing->listed), sql_integer(filing->result),
                            sql_text(entry->reason), unless_zero(entry->started_at),
                            sql_integer(entry->ended_at), sql_text(rule_name(position->rule)),
                            sql_integer(position->width), sql_integer(position->height),
                            sql_integer(position->move_count), sql_text(entry->opening),
                            sql_text(entry->names[BLACK]), sql_text(entry->names[WHITE]),
                            sql_integer(entry->ai[BLACK]), sql_integer(entry->ai[WHITE]),
                            sql_text(terms), sql_text(details.bytes), unless_zero(fingerprint)));
    buffer_free(&details);
}

// The changes are kept in the entry too, so that a page of entries reads one row for each.
static void rate(Database *database, int64_t id, const Entry *entry)
{
    const Filing *filing = &entry->filing;
    RatedGame game = {id,
                      entry->ended_at,
                      entry->position->rule,
                      {filing->players[BLACK], filing->players[WHITE]},
                      filing->result == OUTCOME_DRAW ? 0.5 : filing->result == OUTCOME_BLACK};
    RatingChange changes[2];
    ratings_record(database, &game, changes);
    database_run(database,
                 "UPDATE entries SET black_rating = ?, black_change = ?, white_rating = ?,"
                 " white_change = ? WHERE id = ?",
                 SQL_VALUES(sql_integer(changes[BLACK].before), sql_integer(changes[BLACK].gain),
                            sql_integer(changes[WHITE].before), sql_integer(changes[WHITE].gain),
                            sql_integer(id)));
}

int64_t entry_write_row(Database *database, Entry *entry, Trail *terms)
{
    const Filing *filing = &entry->filing;
    int64_t latest = database_select_integer(database, "SELECT max(ended_at) FROM entries", NULL);
    if (entry->ended_at < latest)
        entry->ended_at = latest;

    // One that goes with its game remembers its terms, so that a trigger can unfile it. If it is
    // private too, no search but by its game could show it, and it is not filed at all.
    bool goes_with_game = entry->game && !filing->players[BLACK] && !filing->players[WHITE];
    terms->count = 0;
    if (!goes_with_game || filing->listed)
        filing_terms(filing, entry->position, terms);
    Buffer remembered = {0};
    if (goes_with_game) {
        buffer_add_char(&remembered, '[');
        for (int i = 0; i < terms->count; i++)
            buffer_printf(&remembered, "%s%" PRId64, i ? "," : "", terms->steps[i].key);
        buffer_add_char(&remembered, ']');
    }
    insert_row(database, entry, remembered.bytes);
    buffer_free(&remembered);
    int64_t id = database_last_rowid(database);
    if (entry->rated)
        rate(database, id, entry);
    return id;
}

int64_t entry_write(Database *database, Entry entry)
{
    Trail terms;
    int64_t id = entry_write_row(database, &entry, &terms);
    index_add_entry(database, id, &entry.filing, &terms);
    return id;
}

static json_t *details_of(const GameState *state)
{
    json_t *details = json_object();
    field_set(details, "times_ms", move_times_to_json(state));
    if (state->opening.choice_count > 0)
        field_set(details, "choices", choices_to_json(&state->opening));
    if (state->clock.initial_ms)
        field_set(details, "clock", view_of_clock(state, (Attendance){0}));
    if (state_is_against_ai(state) && state->seats[GUEST].player == NO_PLAYER)
        field_set(details, "settings", settings_to_json(&state->settings));
    return details;
}

Entry entry_of_game(const Name *game, const GameState *state, int64_t tournament)
{
    OpeningRule opening = state->opening.rule;
    Entry entry = {
        .name = state->entry,
        .game = game->text,
        .position = &state->position,
        .filing = {.tournament = tournament,
                   .listed = state->rated || state->is_public || tournament,
                   .result = state_outcome(state)},
        .rated = state->rated && state_outcome(state) != OUTCOME_UNSTATED &&
                 state->verdict != VERDICT_FORFEIT,
        .reason = state_reason(state),
        .opening = opening == OPENING_NONE ? NULL : OPENING_RULE_NAMES[opening],
        .started_at = state->started_at,
        .ended_at = state->acted_at,
        .details = details_of(state),
    };
    for (Color color = BLACK; color <= WHITE; color++) {
        const Seat *seat = &state->seats[state_seat(state, color)];
        entry.filing.players[color] = seat->player;
        entry.names[color] = seat->name[0] ? seat->name : NULL;
        entry.ai[color] = seat->kind == SEAT_AI;
    }
    return entry;
}

void entries_forget_game(Database *database, const Name *game)
{
    database_run(database, "DELETE FROM entries WHERE game = ? AND terms NOT NULL",
                 SQL_VALUES(sql_text(game->text)));
}
