#include "server/games/commit.h"

#include <assert.h>
#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/base/elapsed.h"
#include "server/base/log.h"
#include "server/exec/query.h"
#include "server/games/announce.h"
#include "server/games/games.h"
#include "server/games/members.h"
#include "server/games/rows.h"

typedef struct {
    Game *game;
    Cause cause;
    GameState next;
} Change;

// The AI's clock never runs: it is charged for its thinking alone, once it has moved.
static void start_clock(GameState *state)
{
    if (!state_awaits_ai(state))
        state_start_clock(state, clock_now());
}

static bool write_change(Database *database, void *context, Error *error)
{
    Change *change = context;
    const Game *game = change->game;
    const Games *games = game->server->games;
    const Order *order = change->cause.order;
    if (order && order->also && !order->also(database, order->context, error))
        return false;
    if (games->hooks.in_transaction &&
        !games->hooks.in_transaction(database, &game->name, &game->state, &change->next, error))
        return false;
    if (state_is_deserted(&change->next))
        game_rows_erase(database, &game->name, games->hooks.on_erase);
    else if (store_is_durable(game->server->store))
        game_rows_save(database, &game->name, &change->next, games->clocks.epoch);
    return true;
}

static void apply(Game *game, const Change *change)
{
    Games *games = game->server->games;
    Caller *caller = &game->caller;
    GameState before = game->state;
    game->state = change->next;
    clocks_expect(&games->clocks, state_due_at(&game->state));
    if (change->cause.extras && caller->request)
        json_object_update(caller->extras, change->cause.extras);
    if (state_is_over(&game->state))
        members_interrupt_hints(game);

    // The caller's reply tells it of its own change, and of the AI's answer.
    bool told = caller->request && change->cause.kind <= CHANGE_BY_AI;
    bool is_new = before.rev == 0; // and so is news to nobody
    if (!is_new)
        members_seat_players(game);
    announce_state(game, told ? caller->request->session : NULL);
    if (is_new)
        members_seat_players(game);
    else if (state_is_arranged(&game->state) && state_is_over(&game->state))
        members_release_seats(game);
    if (games->hooks.after_change)
        games->hooks.after_change(game, &before);
}

static void on_stored(void *context, const Error *error)
{
    Change *change = context;
    Game *game = change->game;
    game->failed_at = error ? clock_now() : 0;
    if (!error)
        apply(game, change);
    if (change->cause.kind == CHANGE_BY_CALLER)
        game_on_caller_committed(game, error);
    else if (change->cause.kind == CHANGE_BY_SERVER)
        game_on_order_committed(game, error);
    else if (error && state_awaits_ai(&game->state))
        game_on_ai_failed(game, error);
    json_decref(change->cause.extras);
    free(change);
    game->activity = GAME_IDLE;
    game_advance(game);
}

void commit_change(Game *game, const GameState *next, Cause cause)
{
    assert(game->activity == GAME_IDLE && !next->clock.since);
    Change *change = reallocate(NULL, sizeof *change);
    change->game = game;
    change->cause = cause;
    change->next = *next;
    change->next.rev++;
    state_note_change(&change->next, &game->state, date_now());
    start_clock(&change->next);
    game->activity = GAME_SAVING;
    store_write(game->server->store, write_change, on_stored, change);
}

static bool read_game(Database *database, void *context, Error *error)
{
    Change *load = context;
    const Game *game = load->game;
    return game_rows_load(database, &game->name, game->server->games->clocks.epoch, &load->next,
                          error);
}

static void on_loaded(void *context, const Error *error)
{
    Change *load = context;
    Game *game = load->game;
    if (error) {
        log_event(LOG_ERROR, "cannot load a game: %s", error->message);
        game_on_load_failed(game, error);
    } else {
        game->state = load->next;
    }
    free(load);
    game->activity = GAME_IDLE;
    game_advance(game);
}

void commit_load(Game *game, Party *party)
{
    Change *load = allocate(sizeof *load);
    load->game = game;
    game->activity = GAME_LOADING;
    look_up_in_store(game->server, party, read_game, on_loaded, load);
}
