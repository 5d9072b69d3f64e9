// game.list: the caller's games and the public ones, in pages ordered by name.
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "protocol/text/memory.h"
#include "server/games/games.h"
#include "server/games/members.h"
#include "server/games/view.h"

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(const Game *const *)a)->name.text, (*(const Game *const *)b)->name.text);
}

static bool belongs_on_page(const Game *game, const char *after)
{
    return game->state.rev > 0 && (!after || strcasecmp(game->name.text, after) > 0);
}

// Fills `found`, in order, and returns how many. A game may be there twice.
static size_t collect(const Request *request, const Game **found)
{
    const char *after = args_string(&request->command.args, "after");
    size_t count = 0;
    list_foreach (link, &request->connection->memberships) {
        const Member *member = OWNER_OF(link, Member, in_connection);
        if ((member->holds[HOST] || member->holds[GUEST]) && belongs_on_page(member->game, after))
            found[count++] = member->game;
    }
    list_foreach (link, &request->server->games->listed)
        if (belongs_on_page(OWNER_OF(link, Game, in_public), after))
            found[count++] = OWNER_OF(link, Game, in_public);
    qsort(found, count, sizeof *found, compare_names);
    return count;
}

static json_t *page_for(const Request *request)
{
    size_t most = request->connection->memberships.count + request->server->games->listed.count;
    const Game **found = allocate(most * sizeof *found);
    size_t count = collect(request, found);
    size_t limit = (size_t)args_integer(&request->command.args, "limit");

    json_t *page = json_array();
    bool more = false;
    for (size_t i = 0; i < count && !more; i++) {
        if (i > 0 && found[i] == found[i - 1])
            continue;
        more = json_array_size(page) == limit;
        if (!more)
            json_array_append_new(
                page, view_summary(found[i], members_seat_of(found[i], request->connection)));
    }
    free(found);
    return json_pack("{s:o, s:b}", "games", page, "more", more);
}

void games_list(Request *request)
{
    Games *games = request->server->games;
    if (games->restoring.count > 0)
        list_append(&games->list_requests, &request->in_queue);
    else
        request_reply(request, request->connection ? page_for(request) : NULL);
}
