#include "server/club/archive/export.h"

#include <inttypes.h>
#include <time.h>

#include "protocol/gomoku/position.h"
#include "protocol/ops/table.h"
#include "protocol/text/fields.h"
#include "server/base/elapsed.h"
#include "server/club/archive/entry.h"
#include "server/club/common/rows.h"
#include "server/club/players/accounts.h"

// Takes the reference to `value`, which may be NULL.
static void lend(Args *args, const char *field, json_t *value)
{
    if (value && !json_is_null(value) && arg_spec_named(args->specs, text_of(field)) &&
        !args_has(args, field))
        json_object_set(args->values, field, value);
    json_decref(value);
}

static const json_t *side_of(const json_t *entry, const char *color)
{
    return json_object_get(json_object_get(entry, "players"), color);
}

// A file has no other way to tell a guest from the player whose name it has typed.
static json_t *name_for_file(Database *database, const json_t *entry, const char *color)
{
    const json_t *side = side_of(entry, color);
    const char *name = field_string(side, "name");
    int64_t level = field_integer(json_object_get(entry, "settings"), "level");
    if (!*name && field_boolean(side, "ai"))
        return level ? json_sprintf("Queenstone level %" PRId64, level) : json_string("Queenstone");
    bool is_guest = !field_has(side, "player") && !field_boolean(entry, "imported");
    return json_sprintf("%s%s", is_guest && accounts_with_name(database, name) ? "guest: " : "",
                        name);
}

static void add_rank(json_t *info, const char *field, const json_t *side)
{
    if (field_has(side, "rating"))
        field_set(info, field, json_sprintf("%" PRId64, field_integer(side, "rating")));
}

static json_t *info_of(Database *database, const json_t *entry)
{
    if (field_boolean(entry, "imported"))
        return json_incref(json_object_get(entry, "info"));
    json_t *info =
        select_object(database,
                      "SELECT title AS event, CAST(pairings.round AS TEXT) AS round FROM pairings"
                      " JOIN tournaments ON id = tournament WHERE game = ?",
                      SQL_VALUES(sql_text(field_string(entry, "game"))));
    info = info ? info : json_object();

    char date[sizeof "2000-01-01"];
    struct tm parts;
    if (gmtime_r(&(time_t){field_integer(entry, "ended_at") / MS_PER_SECOND}, &parts) &&
        strftime(date, sizeof date, "%F", &parts))
        field_set_string(info, "date", date);
    add_rank(info, "black_rank", side_of(entry, "black"));
    add_rank(info, "white_rank", side_of(entry, "white"));
    const json_t *clock = json_object_get(entry, "clock");
    if (clock)
        field_set(info, "time",
                  json_sprintf("%g", (double)field_integer(clock, "initial_ms") / MS_PER_SECOND));
    if (field_integer(clock, "increment_ms"))
        field_set(info, "overtime",
                  json_sprintf("%g fischer",
                               (double)field_integer(clock, "increment_ms") / MS_PER_SECOND));
    return info;
}

bool entry_lend_to(Database *database, int64_t id, Args *args, Error *error)
{
    Position position;
    json_t *entry = entry_to_json(database, id, false, &position, error);
    if (!entry)
        return false;
    json_object_update_new(args->values, position_to_json(&position));
    lend(args, "black_name", name_for_file(database, entry, "black"));
    lend(args, "white_name", name_for_file(database, entry, "white"));
    lend(args, "info", info_of(database, entry));
    lend(args, "move_ms", json_incref(json_object_get(entry, "times_ms")));
    for (const char *const *field = (const char *const[]){"result", "reason", "opening", NULL};
         *field; field++)
        lend(args, *field, json_incref(json_object_get(entry, *field)));
    const json_t *choices = json_object_get(entry, "choices");
    size_t placed = 0;
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const json_t *choice = json_array_get(choices, i);
        lend(args, "fifths", json_incref(json_object_get(choice, "fifths")));
        placed += json_array_size(json_object_get(choice, "moves")) + field_has(choice, "fifth");
    }
    lend(args, "placed", placed ? json_integer((json_int_t)placed) : NULL);
    json_decref(entry);
    return true;
}

bool entry_write_sgf(Database *database, int64_t id, Buffer *sgf, Error *error)
{
    const Op *write = op_named("record.write");
    Args args = {&write->args, json_object()};
    Work work = {.args = &args};
    json_t *written = entry_lend_to(database, id, &args, &work.error) ? write->run(&work) : NULL;
    buffer_add_text(sgf, field_string(written, "text"));
    if (!written)
        *error = work.error;
    json_decref(args.values);
    json_decref(written);
    return written != NULL;
}
