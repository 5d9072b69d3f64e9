// archive.import. The file is read whole on a thread, so that a fault in it adds nothing. Its games
// are then written a few at a time, so that moves being stored never wait long. An entry is named
// after its content, and games that were played here are known by theirs, so it is safe to send a
// file again, or the archive's own export.
#include <stdlib.h>
#include <time.h>

#include "protocol/gomoku/position.h"
#include "protocol/records/source.h"
#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "protocol/trees/json.h"
#include "server/base/elapsed.h"
#include "server/club/archive/entry.h"
#include "server/club/common/call.h"
#include "server/club/common/outcome.h"
#include "server/session/handlers.h"

enum { MOVES_AT_A_TIME = 400 };

typedef struct {
    Link link;
    Name name;
    Position position;
    char names[2][RECORD_NAME_SIZE];
    Outcome result;
    json_t *details;
} Imported;

typedef struct {
    ClubCall call;
    Task reading;
    bool is_read;
    List games; // not yet written
    int imported;
    int known;
} Import;

static void free_game(Link *link)
{
    json_decref(OWNER_OF(link, Imported, link)->details);
    free(OWNER_OF(link, Imported, link));
}

static void release_import(ClubCall *call)
{
    for (Link *link; (link = list_take_first(&((Import *)call)->games));)
        free_game(link);
}

static json_t *details_of(const GameRecord *record)
{
    const MoveTree *tree = record->tree;
    json_t *times = json_array();
    bool any_known = false;
    for (NodeIndex node = TREE_ROOT; node != NO_NODE; node = tree->nodes[node].first_child) {
        int64_t ms = tree_move_ms(tree, node);
        any_known |= ms >= 0;
        if (tree->nodes[node].move != POINT_NONE)
            json_array_append_new(times, ms >= 0 ? json_integer(ms) : json_null());
    }
    if (!any_known)
        json_array_clear(times);
    return json_pack("{s:o, s:o*}", "times_ms", times, "info", tree_info_to_json(tree));
}

// After what tells one game from another. An export words the rule and the result in its own way.
static Name name_of(const Imported *game)
{
    json_t *content =
        json_pack("{s:o, s:[s, s, i], s:O}", "position", position_to_json(&game->position),
                  "players", game->names[BLACK], game->names[WHITE], game->result, "times",
                  json_object_get(game->details, "times_ms"));
    json_object_update_missing(content, json_object_get(game->details, "info"));
    static const char *const REWORDED[] = {"black_name", "white_name", "result",
                                           "rules",      "opening",    NULL};
    Name name = name_from_secret('e', digest_of_request("archive.import", content, REWORDED).text);
    json_decref(content);
    return name;
}

static void keep_game(void *context, const GameRecord *record)
{
    Imported *game = allocate(sizeof *game);
    *game = (Imported){.position = record->position,
                       .result = record_outcome(record),
                       .details = details_of(record)};
    memcpy(game->names, record->names, sizeof game->names);
    game->name = name_of(game);
    list_append(&((Import *)context)->games, &game->link);
}

static void read_file(Task *task)
{
    Import *import = OWNER_OF(task, Import, reading);
    import->is_read = source_read(&task->work, &(Reading){.on_game = keep_game, .context = import});
}

// 0 unless the file gives a day, as an export does.
static int64_t date_in_file(const Imported *game)
{
    struct tm parts = {0};
    const char *date = field_string(json_object_get(game->details, "info"), "date");
    return strptime(date, "%F", &parts) ? (int64_t)timegm(&parts) * MS_PER_SECOND : 0;
}

// False if the archive has it already.
static bool write_game(Database *database, const Imported *game, int64_t date)
{
    Ending ending = game->position.ending;
    Entry entry = {
        .name = game->name,
        .position = &game->position,
        .filing = {.listed = true, .result = game->result},
        .reason = ending == ENDING_NONE ? NULL : reason_of_ending(ending),
        .ended_at = date,
        .details = game->details,
    };
    if (entry_id(database, &game->name) || entry_was_played(database, &entry, date_in_file(game)))
        return false;
    for (Color color = BLACK; color <= WHITE; color++)
        entry.names[color] = game->names[color][0] ? game->names[color] : NULL;
    json_incref(entry.details);
    entry_write(database, entry);
    return true;
}

static bool write_some(Database *database, ClubCall *call, Error *error)
{
    (void)error;
    Import *import = (Import *)call;
    for (int moves = 0; moves < MOVES_AT_A_TIME && import->games.first;) {
        Link *link = list_take_first(&import->games);
        const Imported *game = OWNER_OF(link, Imported, link);
        ++*(write_game(database, game, call->date) ? &import->imported : &import->known);
        moves += game->position.move_count + 1;
        free_game(link);
    }
    return true;
}

static void go_on(ClubCall *call)
{
    const Import *import = (Import *)call;
    if (import->games.first && !call->club->server->stopping) {
        call_write(call, write_some, go_on);
        return;
    }
    call->reply = json_pack("{s:i, s:i}", "imported", import->imported, "known", import->known);
    call_reply(call);
}

static void on_read(Task *task)
{
    Import *import = OWNER_OF(task, Import, reading);
    import->call.error = task->work.error;
    (import->is_read ? go_on : call_fail)(&import->call);
}

void answer_archive_import(Request *request)
{
    Import *import = call_begin(request, sizeof *import);
    import->call.release = release_import;
    if (!call_needs_admin(&import->call))
        return;
    import->reading = (Task){LANE_LONG, read_file, on_read, .work = {.args = import->call.args }};
    executor_submit(request->server->executor, &import->reading, request->session->party);
}
