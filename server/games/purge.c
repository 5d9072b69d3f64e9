#include "server/games/purge.h"

#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/exec/query.h"
#include "server/games/commit.h"

typedef struct {
    Games *games;
    int64_t seconds;
    PurgeDone *done;
    void *context;

    int64_t after_row;
    int64_t deleted;
    size_t count;
    Name names[GAME_ROWS_STRETCH];
} Purge;

static bool find_old(Database *database, void *context, Error *error)
{
    (void)error;
    Purge *purge = context;
    purge->count = game_rows_find_old(database, purge->seconds, &purge->after_row, purge->names);
    return true;
}

// A game may have come, changed and gone again since it was found.
static bool erase_old(Database *database, void *context, Error *error)
{
    (void)error;
    Purge *purge = context;
    for (size_t i = 0; i < purge->count; i++) {
        if (game_rows_is_old(database, &purge->names[i], purge->seconds)) {
            game_rows_erase(database, &purge->names[i], purge->games->hooks.on_erase);
            purge->deleted++;
        }
    }
    return true;
}

static void on_found(void *context, const Error *error);

static void go_on(Purge *purge, const Error *error)
{
    Server *server = purge->games->server;
    if (!error && purge->after_row != 0 && !server->stopping) {
        query_store(server, NULL, find_old, on_found, purge);
        return;
    }
    purge->done(purge->context, purge->deleted, error);
    free(purge);
}

static void on_erased(void *context, const Error *error)
{
    Purge *purge = context;
    for (size_t i = 0; i < purge->count; i++) {
        Game *game = index_find(&purge->games->by_name, &purge->names[i]);
        if (game->members.count > 0 || game->orders.count > 0) {
            commit_load(game, NULL);
        } else {
            game->activity = GAME_IDLE;
            game_advance(game);
        }
    }
    go_on(purge, error);
}

// Each game that is to go seems meanwhile to be loading, so whoever asks for it waits for the
// outcome.
static void on_found(void *context, const Error *error)
{
    Purge *purge = context;
    size_t found = error ? 0 : purge->count;
    purge->count = 0;
    for (size_t i = 0; i < found; i++) {
        if (!index_find(&purge->games->by_name, &purge->names[i])) {
            games_add(purge->games, &purge->names[i])->activity = GAME_LOADING;
            purge->names[purge->count++] = purge->names[i];
        }
    }
    if (purge->count > 0)
        store_write(purge->games->server->store, erase_old, on_erased, purge);
    else
        go_on(purge, error);
}

void games_purge(Games *games, int64_t seconds, PurgeDone *done, void *context)
{
    Purge *purge = allocate(sizeof *purge);
    *purge = (Purge){games, seconds, done, .context = context};
    query_store(games->server, NULL, find_old, on_found, purge);
}
