// game.list: the caller's games and the public ones, in pages ordered by name. The loop only copies
// those of a page that are in memory; a thread adds those that are not, and writes the reply.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text/memory.h"
#include "server/base/elapsed.h"
#include "server/games/games.h"
#include "server/games/view.h"
#include "server/session/handlers.h"

typedef struct {
    Name name;
    SeatId you;
    Attendance attendance;
    PackedState *state;
} Listed;

typedef struct {
    Task task;
    Request *request;
    size_t limit;
    char after[4 * HANDLE_MAX_LENGTH + 1];
    bool only_running; // of the public games that are not in memory
    Listed *in_memory; // one more than the limit, if there are so many
    size_t count;
    Result result;
    bool succeeded;
} Page;

// The session's first game from `*place` on in which it holds a seat; or NULL.
static const Game *next_held(const Index *memberships, size_t *place)
{
    for (; *place < memberships->count; ++*place) {
        const Member *member = (const Member *)memberships->entries[*place];
        if (member->holds[HOST] || member->holds[GUEST])
            return member->game;
    }
    return NULL;
}

// Which of two names comes first, as strcmp would say. NULL comes after any.
static int compare(const Name *a, const Name *b)
{
    return a && b ? strcmp(a->text, b->text) : !a - !b;
}

// It is done only once a thread is ready, so a flood of requests holds no copies.
static bool copy_from_memory(Task *task)
{
    Page *page = OWNER_OF(task, Page, task);
    const Session *session = page->request->session;
    if (!session)
        return true;
    const Index *listed = &session->server->games->listed;
    size_t own = index_place_after(&session->memberships, page->after);
    size_t public = index_place_after(listed, page->after);
    size_t most = session->memberships.count - own + listed->count - public;
    page->in_memory =
        reallocate(NULL, (most <= page->limit ? most : page->limit + 1) * sizeof(Listed));
    while (page->count <= page->limit) {
        const Game *held = next_held(&session->memberships, &own);
        const Game *open = public < listed->count ? (const Game *)listed->entries[public] : NULL;
        if (!held && !open)
            break;
        int order = compare(held ? &held->name : NULL, open ? &open->name : NULL);
        const Game *game = order <= 0 ? held : open;
        own += order <= 0;
        public += order >= 0;
        Listed *copy = &page->in_memory[page->count++];
        copy->name = game->name;
        copy->you = members_seat_of(game, session);
        copy->attendance = members_attendance(game);
        copy->state = game_snapshot(game);
    }
    return true;
}

static void add_copy(json_t *games, const Listed *copy)
{
    GameState state;
    state_unpack(copy->state, &state);
    json_array_append_new(games, view_summary(&copy->name, &state, copy->attendance, copy->you));
}

// A damaged record is left out: it costs only its own game.
static void add_stored(json_t *games, Database *database, const Name *name, const Server *server)
{
    GameState state = {0};
    Error damage;
    if (game_rows_load(database, name, server->games->clocks.epoch, &state, &damage) &&
        state.rev > 0)
        json_array_append_new(
            games, view_summary(name, &state, (Attendance){.players = server->players}, NO_SEAT));
}

static bool write_page(Database *database, void *context, Error *error)
{
    (void)error;
    Page *page = context;
    Name *stored = allocate((page->limit + 1) * sizeof *stored);
    size_t stored_count =
        game_rows_find_public(database, page->after, page->only_running, stored, page->limit + 1);

    json_t *games = json_array();
    size_t here = 0;
    size_t there = 0;
    while (json_array_size(games) < page->limit && (here < page->count || there < stored_count)) {
        const Listed *copy = here < page->count ? &page->in_memory[here] : NULL;
        int order =
            compare(copy ? &copy->name : NULL, there < stored_count ? &stored[there] : NULL);
        if (copy && order <= 0)
            add_copy(games, copy);
        else
            add_stored(games, database, &stored[there], page->request->server);
        here += order <= 0;
        there += order >= 0;
    }
    bool more = here < page->count || there < stored_count || stored_count > page->limit;
    free(stored);
    result_write(&page->result, &page->request->command,
                 json_pack("{s:o, s:b}", "games", games, "more", more));
    return true;
}

static void run(Task *task)
{
    Page *page = OWNER_OF(task, Page, task);
    page->succeeded = task_is_cancelled(task) ||
                      store_read(page->request->server->store, write_page, page, &task->work.error);
    for (size_t i = 0; i < page->count; i++)
        free(page->in_memory[i].state);
    free(page->in_memory);
}

static void on_written(Task *task)
{
    Page *page = OWNER_OF(task, Page, task);
    if (page->succeeded)
        request_deliver_result(page->request, &page->result);
    else
        request_refuse(page->request, &task->work.error);
    result_free(&page->result);
    free(page);
}

static void on_abandoned(Request *request)
{
    task_cancel(request->holder);
}

void answer_game_list(Request *request)
{
    const Server *server = request->server;
    Page *page = allocate(sizeof *page);
    page->task = (Task){LANE_READ, run, on_written, .prepare = copy_from_memory};
    page->request = request;
    page->limit = (size_t)args_integer(&request->command.args, "limit");
    const char *after = args_string(&request->command.args, "after");
    for (size_t i = 0; after && after[i]; i++)
        page->after[i] = (char)tolower((unsigned char)after[i]);
    // After a restart, the hosts of public games have the usual time to come back.
    page->only_running = has_passed(server->games->started_at,
                                    server->options.idle_seconds * MS_PER_SECOND, clock_now());
    request->holder = &page->task;
    request->on_abandoned = on_abandoned;
    executor_submit(server->executor, &page->task, request->session->party);
}
