#include "server/games/commit.h"

#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/base/log.h"
#include "server/games/members.h"
#include "server/games/record.h"
#include "server/store/store.h"

typedef struct {
    Game *game;
    ChangeKind kind;
    json_t *extras;
    GameState next;
} Change;

static void apply(Game *game, const Change *change)
{
    Caller *caller = &game->caller;
    game->state = change->next;
    if (change->kind == CHANGE_OF_TIME_ONLY)
        return;
    if (change->extras && caller->request)
        json_object_update(caller->extras, change->extras);
    // The caller's reply tells it of its own change, and of the AI's answer.
    bool told = caller->request && change->kind != CHANGE_BY_FLAG;
    members_announce(game, told ? caller->request->connection : NULL);
}

static void on_stored(void *context, json_t *record, const Error *error)
{
    (void)record;
    Change *change = context;
    Game *game = change->game;
    game->saved_at = clock_now();
    game->save_failed = error != NULL;
    if (!error)
        apply(game, change);
    if (change->kind == CHANGE_BY_CALLER)
        game_on_committed(game, error);
    else if (change->kind == CHANGE_BY_AI && error)
        game->ai_failure = *error;
    json_decref(change->extras);
    free(change);
    game->activity = GAME_IDLE;
    game_advance(game);
}

static json_t *record_of_change(const void *change)
{
    return game_to_record(&((const Change *)change)->next);
}

void commit_change(Game *game, const GameState *next, ChangeKind kind, json_t *extras)
{
    Store *store = game->server->store;
    Change *change = allocate(sizeof *change);
    *change = (Change){game, kind, extras, *next};
    change->next.rev += kind != CHANGE_OF_TIME_ONLY;
    if (!game->server->stopping)
        state_start_clock(&change->next, clock_now());
    game->activity = GAME_SAVING;
    if (state_is_deserted(next))
        store_erase(store, SHELF_GAMES, &game->name, on_stored, change);
    else
        store_make_and_save(store, SHELF_GAMES, &game->name, record_of_change, state_is_live(next),
                            on_stored, change);
}

static void on_loaded(void *context, json_t *record, const Error *error)
{
    Game *game = context;
    Error damage;
    if (record && !game_from_record(record, &game->state, &damage))
        error = &damage;
    if (error) {
        log_event(LOG_ERROR, "cannot load a game: %s", error->message);
        game->state.rev = 0;
        while (game->queue.first) {
            Request *request = LIST_FIRST(&game->queue, Request, in_queue);
            members_tidy(game, request->connection);
            request_refuse(request, error);
        }
    } else if (record) {
        game->saved_at = clock_now();
        state_start_clock(&game->state, game->saved_at);
    }
    game->activity = GAME_IDLE;
    game_advance(game);
}

void commit_load(Game *game)
{
    game->activity = GAME_LOADING;
    store_load(game->server->store, SHELF_GAMES, &game->name, on_loaded, game);
}
