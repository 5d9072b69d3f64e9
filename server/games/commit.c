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
#include "server/games/record.h"
#include "server/games/rows.h"

typedef struct {
    Cause cause;
    GameState next;
} Change;

// What one transaction stores.
typedef struct Changes {
    Game *game;
    int count;
    Change each[];
} Changes;

typedef struct {
    Game *game;
    GameState state;
} Load;

// The AI's clock never runs: it is charged for its thinking alone, once it has moved.
static void start_clock(GameState *state)
{
    if (!state_awaits_ai(state))
        state_start_clock(state, clock_now());
}

static void save(Database *database, const Changes *changes)
{
    const Game *game = changes->game;
    Micros epoch = game->server->games->clocks.epoch;
    const GameState *last = &changes->each[changes->count - 1].next;
    const GameState *before = game_state(game);
    Buffer moves = {0};
    int noted = 0;
    while (noted < changes->count && record_note_move(&moves, before, &changes->each[noted].next))
        before = &changes->each[noted++].next;
    if (noted < changes->count ||
        !game_rows_save_moves(database, &game->name, moves.bytes, last, epoch))
        game_rows_save(database, &game->name, last, epoch);
    buffer_free(&moves);
}

static bool write_changes(Database *database, void *context, Error *error)
{
    Changes *changes = context;
    const Game *game = changes->game;
    const Games *games = game->server->games;
    const GameState *state = game_state(game);
    for (Change *change = changes->each; change < changes->each + changes->count; change++) {
        const Order *order = change->cause.order;
        if (order && order->also && !order->also(database, order->context, error))
            return false;
        if (games->hooks.in_transaction &&
            !games->hooks.in_transaction(database, &game->name, state, &change->next, error))
            return false;
        state = &change->next;
    }
    if (state_is_deserted(state))
        game_rows_erase(database, &game->name, games->hooks.on_erase);
    else if (store_is_durable(game->server->store))
        save(database, changes);
    return true;
}

static void apply(Game *game, const Change *change)
{
    Games *games = game->server->games;
    Caller *caller = &game->caller;
    GameState before;
    state_copy(&before, game_state(game));
    state_copy(game_state(game), &change->next);
    clocks_expect(&games->clocks, state_due_at(game_state(game)));
    if (change->cause.extras && caller->request)
        json_object_update(caller->extras, change->cause.extras);
    if (state_is_over(game_state(game)))
        members_interrupt_hints(game);

    // The caller's reply tells it of its own change, and of the AI's answer.
    bool told = caller->request && change->cause.kind <= CHANGE_BY_AI;
    bool is_new = before.rev == 0; // and so is news to nobody
    if (!is_new)
        members_seat_players(game);
    announce_state(game, told ? caller->request->session : NULL);
    if (is_new)
        members_seat_players(game);
    else if (state_is_arranged(game_state(game)) && state_is_over(game_state(game)))
        members_release_seats(game);
    if (games->hooks.after_change)
        games->hooks.after_change(game, &before);
}

static void settle(Game *game, const Change *change, const Error *error)
{
    if (!error)
        apply(game, change);
    if (change->cause.kind == CHANGE_BY_CALLER)
        game_on_caller_committed(game, error);
    else if (change->cause.kind == CHANGE_BY_SERVER)
        game_on_order_committed(game, error);
    else if (error && state_awaits_ai(game_state(game)))
        game_on_ai_failed(game, error);
    json_decref(change->cause.extras);
}

static void on_stored(void *context, const Error *error)
{
    Changes *changes = context;
    Game *game = changes->game;
    game->failed_at = error ? clock_now() : 0;
    for (int i = 0; i < changes->count; i++)
        settle(game, &changes->each[i], error);
    free(changes);
    game->activity = GAME_IDLE;
    game_advance(game);
}

const GameState *commit_latest_state(const Game *game)
{
    return game->held && game->held->count > 0 ? &game->held->each[0].next : game_state(game);
}

static void begin(Game *game, size_t most)
{
    assert(game->activity == GAME_IDLE && !game->held);
    game->activity = GAME_SAVING;
    game->held = reallocate(NULL, sizeof(Changes) + most * sizeof(Change));
    *game->held = (Changes){.game = game};
}

static void add(Game *game, const GameState *next, Cause cause)
{
    assert(!next->clock.since);
    const GameState *before = commit_latest_state(game);
    Change *change = &game->held->each[game->held->count++];
    change->cause = cause;
    state_copy(&change->next, next);
    change->next.rev++;
    state_note_change(&change->next, before, date_now());
    start_clock(&change->next);
}

void commit_hold(Game *game, const GameState *next)
{
    begin(game, 2);
    add(game, next, (Cause){.kind = CHANGE_BY_CALLER});
}

void commit_held(Game *game)
{
    store_write(game->server->store, write_changes, on_stored, game->held);
    game->held = NULL;
}

void commit_change(Game *game, const GameState *next, Cause cause)
{
    if (!game->held)
        begin(game, 1);
    add(game, next, cause);
    commit_held(game);
}

static bool read_game(Database *database, void *context, Error *error)
{
    Load *load = context;
    const Game *game = load->game;
    return game_rows_load(database, &game->name, game->server->games->clocks.epoch, &load->state,
                          error);
}

static void on_loaded(void *context, const Error *error)
{
    Load *load = context;
    Game *game = load->game;
    if (error) {
        log_event(LOG_ERROR, "cannot load a game: %s", error->message);
        game_on_load_failed(game, error);
    } else {
        *game_state(game) = load->state;
    }
    free(load);
    game->activity = GAME_IDLE;
    game_advance(game);
}

void commit_load(Game *game, Party *party)
{
    Load *load = allocate(sizeof *load);
    load->game = game;
    game->activity = GAME_LOADING;
    look_up_in_store(game->server, party, read_game, on_loaded, load);
}
