// The ops that read the archive.
#include "server/club/archive/requests.h"
#include "protocol/gomoku/position.h"
#include "protocol/text/fields.h"
#include "server/club/archive/entry.h"
#include "server/club/archive/export.h"
#include "server/club/archive/search.h"
#include "server/club/common/call.h"
#include "server/club/common/rows.h"
#include "server/jobs/jobs.h"
#include "server/session/handlers.h"

static bool read_entry(Database *database, ClubCall *call, Error *error)
{
    Position position;
    int64_t id = entry_id_from_args(database, call->args, "entry", error);
    if (id)
        call->reply =
            entry_to_json(database, id, args_boolean(call->args, "diagram"), &position, error);
    return call->reply != NULL;
}

void answer_archive_get(Request *request)
{
    call_read(call_begin(request, sizeof(ClubCall)), read_entry, NULL);
}

typedef struct {
    ClubCall call;
    Filters filters;
} SearchCall;

// `rule` alone is a filter, and no position.
static bool gives_position(const Args *args)
{
    for (const ArgSpec *spec = POSITION_ARGS; spec->name; spec++)
        if (args_has(args, spec->name) && strcmp(spec->name, "rule") != 0)
            return true;
    return false;
}

// Those that need no player looked up.
static bool complete_filters(Database *database, const Args *args, Filters *filters, Error *error)
{
    const char *game = args_string(args, "game");
    const char *tournament = args_string(args, "tournament");
    Name name;
    if (game && !name_parse('g', game, &filters->game))
        return refuse(error, ERROR_NOT_FOUND, "game", "there is no game \"%.*s\"",
                      TEXT_QUOTE(text_of(game)));
    if (tournament && name_parse('t', tournament, &name))
        filters->tournament = database_select_integer(
            database, "SELECT id FROM tournaments WHERE name = ?", SQL_VALUES(sql_text(name.text)));
    if (tournament && !filters->tournament)
        return refuse(error, ERROR_NOT_FOUND, "tournament", "there is no tournament \"%.*s\"",
                      TEXT_QUOTE(text_of(tournament)));
    filters->since = args_integer(args, "since");
    filters->has_rule = args_has(args, "rule");
    filters->rule = (Rule)args_choice(args, "rule");
    filters->has_position |= gives_position(args);

    Position position;
    if (!position_from_args(args, &position, error))
        return false;
    filters->position = viewpoint_of(&position);
    return true;
}

static bool begin_page(Database *database, ClubCall *call, ArchiveSearch *search, Error *error)
{
    Filters *filters = &((SearchCall *)call)->filters;
    int64_t after = 0;
    if (!complete_filters(database, call->args, filters, error) ||
        (args_has(call->args, "after") &&
         !(after = entry_id_from_args(database, call->args, "after", error))))
        return false;
    *search = archive_search(database, filters, after);
    return true;
}

static bool read_page(Database *database, ClubCall *call, Error *error)
{
    ArchiveSearch search;
    if (!begin_page(database, call, &search, error))
        return false;
    int64_t limit = args_integer(call->args, "limit");
    json_t *entries = json_array();
    for (int64_t count = 0; count <= limit && archive_search_next(&search); count++)
        json_array_append_new(entries, entry_summary(database, search.entry));
    call->reply = page_of("entries", entries, limit);
    return true;
}

static bool export_page(Database *database, ClubCall *call, Error *error)
{
    ArchiveSearch search;
    if (!begin_page(database, call, &search, error))
        return false;
    Buffer sgf = {0};
    int count = 0;
    int64_t last = 0;
    bool more;
    for (; (more = archive_search_next(&search)) && count < args_integer(call->args, "limit");
         count++) {
        last = search.entry;
        if (!entry_write_sgf(database, last, &sgf, error)) {
            buffer_free(&sgf);
            return false;
        }
    }
    call->reply = json_pack("{s:o, s:i, s:b, s:n}", "text", buffer_into_json(&sgf), "count", count,
                            "more", more, "after");
    json_object_update_new(call->reply,
                           select_object(database, "SELECT name AS after FROM entries WHERE id = ?",
                                         SQL_VALUES(sql_integer(last))));
    return true;
}

static bool explore(Database *database, ClubCall *call, Error *error)
{
    Filters *filters = &((SearchCall *)call)->filters;
    filters->has_position = true;
    if (!complete_filters(database, call->args, filters, error))
        return false;
    call->reply = archive_explore(database, *filters);
    return true;
}

static void search_with(Request *request, CallWork *query)
{
    SearchCall *search = call_begin(request, sizeof *search);
    ClubCall *call = &search->call;
    Filters *filters = &search->filters;
    *filters = (Filters){.viewer = call->caller, .sees_all = call->is_admin};
    if (call_finds_player(call, "player", &filters->player) &&
        call_finds_player(call, "opponent",
                          filters->player ? &filters->opponent : &filters->player))
        call_read(call, query, NULL);
}

void answer_archive_list(Request *request)
{
    search_with(request, read_page);
}

void answer_archive_export(Request *request)
{
    search_with(request, export_page);
}

void answer_archive_explore(Request *request)
{
    search_with(request, explore);
}

// The loop may look at the request's own arguments meanwhile, so the query fills a copy.
static bool lend_entry(Database *database, ClubCall *call, Error *error)
{
    const char *other = args_has(call->args, "game") ? "game" : position_field_given(call->args);
    if (other)
        return refuse(error, ERROR_BAD_ARGUMENT, other,
                      "give one of an entry, a game and a position");
    int64_t id = entry_id_from_args(database, call->args, "entry", error);
    call->reply = json_deep_copy(call->args->values);
    json_object_del(call->reply, "entry");
    return id && entry_lend_to(database, id, &(Args){call->args->specs, call->reply}, error);
}

static void submit_as_job(ClubCall *call)
{
    json_t *values = call->request->command.args.values;
    json_object_clear(values);
    json_object_update(values, call->reply);
    Request *request = call_end(call);
    if (request->session)
        jobs_submit(request);
    else
        request_reply(request, NULL);
}

void archive_lend_entry(Request *request)
{
    call_read(call_begin(request, sizeof(ClubCall)), lend_entry, submit_as_job);
}
