// The ops that read tournaments.
#include "server/club/common/call.h"
#include "server/club/common/rows.h"
#include "server/club/tournaments/audience.h"
#include "server/club/tournaments/tournament.h"
#include "server/session/handlers.h"

static bool find(Database *database, const ClubCall *call, const char *field,
                 Tournament *tournament, Error *error)
{
    return tournament_find(database, args_string(call->args, field), field, tournament, error);
}

static bool read_tournament(Database *database, ClubCall *call, Error *error)
{
    Tournament tournament;
    if (!find(database, call, "tournament", &tournament, error))
        return false;
    call->reply = tournament_to_json(database, tournament.id);
    return true;
}

void answer_tournament_get(Request *request)
{
    call_read(call_begin(request, sizeof(ClubCall)), read_tournament, NULL);
}

static bool read_name(Database *database, ClubCall *call, Error *error)
{
    return find(database, call, "tournament", &(Tournament){0}, error);
}

// It watches before the reply is read, so that no change can fall between the two.
static void begin_watching(ClubCall *call)
{
    Session *session = call->request->session;
    Name name;
    name_parse('t', args_string(call->args, "tournament"), &name);
    if (session && !audience_join(call->club, &name, session, &call->error))
        call_fail(call);
    else
        call_read(call, read_tournament, NULL);
}

void answer_tournament_watch(Request *request)
{
    call_read(call_begin(request, sizeof(ClubCall)), read_name, begin_watching);
}

void answer_tournament_unwatch(Request *request)
{
    Name name;
    if (name_parse('t', args_string(&request->command.args, "tournament"), &name))
        audience_leave(request->session, &name);
    answer_tournament_get(request);
}

static bool read_list(Database *database, ClubCall *call, Error *error)
{
    Tournament after = {.id = INT64_MAX};
    if (args_has(call->args, "after") && !find(database, call, "after", &after, error))
        return false;
    int64_t limit = args_integer(call->args, "limit");
    Rows rows = database_select(database,
                                "SELECT id FROM tournaments WHERE id < ? AND ?2 IN (-1, status)"
                                " ORDER BY id DESC LIMIT ?",
                                SQL_VALUES(sql_integer(after.id),
                                           sql_integer(args_choice(call->args, "status")),
                                           sql_integer(limit + 1)));
    json_t *summaries = json_array();
    while (rows_next(&rows))
        json_array_append_new(summaries, tournament_summary(database, row_integer(&rows, 0)));
    call->reply = page_of("tournaments", summaries, limit);
    return true;
}

void answer_tournament_list(Request *request)
{
    call_read(call_begin(request, sizeof(ClubCall)), read_list, NULL);
}

static bool write_file(Database *database, ClubCall *call, Error *error)
{
    Tournament tournament;
    if (!find(database, call, "tournament", &tournament, error))
        return false;
    Buffer text = {0};
    bool written = true;
    if (text_is(text_of(args_string(call->args, "format")), "sgf"))
        written = tournament_write_sgf(database, tournament.id, &text, error);
    else if (text_is(text_of(args_string(call->args, "table")), "games"))
        tournament_write_games(database, tournament.id, &text);
    else
        tournament_write_cross_table(database, tournament.id, &text);
    call->reply = json_pack("{s:o}", "text", buffer_into_json(&text));
    return written;
}

void answer_tournament_export(Request *request)
{
    call_read(call_begin(request, sizeof(ClubCall)), write_file, NULL);
}
