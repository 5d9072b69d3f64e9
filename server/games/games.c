#include "server/games/games.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "protocol/gomoku/position.h"
#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/base/elapsed.h"
#include "server/games/ai.h"
#include "server/games/commit.h"
#include "server/games/members.h"
#include "server/games/timer.h"

enum {
    SWEEP_MS = 1000,
    MOST_SPARE = 2048, // loading a game again is cheap, so few are kept on the chance
};

// Of an op that borrows a game's position.
static const Route LENDING = {.waits_for_ai = true};

Game *games_add(Games *games, const Name *name)
{
    Game *game = allocate(sizeof *game);
    game->name = *name;
    game->server = games->server;
    game->unpacked = allocate(sizeof *game->unpacked);
    index_add(&games->by_name, &game->name);
    return game;
}

static void unpack(Game *game)
{
    game->unpacked = reallocate(NULL, sizeof *game->unpacked);
    state_unpack(game->packed, game->unpacked);
    free(game->packed);
    game->packed = NULL;
    list_append(&game->server->games->unpacked, &game->in_unpacked);
}

GameState *game_state(const Game *game)
{
    if (game->packed)
        unpack((Game *)game); // its form changes, but not its meaning
    return game->unpacked;
}

const Seat *game_seats(const Game *game)
{
    return game->packed ? packed_seats(game->packed) : game->unpacked->seats;
}

PackedState *game_snapshot(const Game *game)
{
    return game->packed ? packed_copy(game->packed) : state_pack(game->unpacked);
}

static void pack_if_idle(Game *game)
{
    list_remove(&game->in_unpacked);
    if (game->packed || game->activity != GAME_IDLE)
        return;
    game->packed = state_pack(game->unpacked);
    free(game->unpacked);
    game->unpacked = NULL;
}

static void set_listed(Games *games, Game *game, bool is_listed)
{
    if (is_listed && !game->is_listed)
        index_add(&games->listed, &game->name);
    else if (!is_listed && game->is_listed)
        index_remove(&games->listed, &game->name);
    game->is_listed = is_listed;
}

static void discard(Games *games, Game *game)
{
    assert(game->members.count == 0 && game->orders.count == 0 && !game->in_woken.list);
    timer_close(game);
    set_listed(games, game, false);
    index_remove(&games->by_name, &game->name);
    list_remove(&game->in_unattended);
    list_remove(&game->in_unpacked);
    free(game->unpacked);
    free(game->packed);
    free(game->ai_failure);
    free(game);
}

typedef struct {
    Name name;
    EraseHook *also;
} Erasure;

static bool erase(Database *database, void *context, Error *error)
{
    (void)error;
    game_rows_erase(database, &((Erasure *)context)->name, ((Erasure *)context)->also);
    return true;
}

static void on_erased(void *context, const Error *error)
{
    (void)error;
    free(context);
}

// For a game that leaves memory with no disk to go to.
static void erase_what_goes_with(const Games *games, const Game *game)
{
    Erasure *erasure = allocate(sizeof *erasure);
    *erasure = (Erasure){game->name, games->hooks.on_erase};
    store_write(games->server->store, erase, on_erased, erasure);
}

// Frees the game that has been in the list longest, if that is at least `seconds`. One whose flag
// has just fallen must first see to it.
static bool let_oldest_go(Games *games, const List *list, int64_t seconds)
{
    Game *game = LIST_FIRST(list, Game, in_unattended);
    if (!game || !has_passed(game->unattended_since, seconds * MS_PER_SECOND, clock_now()) ||
        timer_is_due(game))
        return false;
    if (!store_is_durable(games->server->store))
        erase_what_goes_with(games, game);
    discard(games, game);
    return true;
}

static bool let_one_go(Games *games, int64_t seconds)
{
    return let_oldest_go(games, &games->spare, seconds) ||
           let_oldest_go(games, &games->lobby, seconds);
}

static void sweep(uv_timer_t *timer)
{
    Games *games = OWNER_OF(timer, Games, sweep);
    const Options *options = &games->server->options;
    list_foreach (link, &games->unpacked)
        pack_if_idle(OWNER_OF(link, Game, in_unpacked));

    // Without a store, to leave memory is to be deleted.
    bool durable = store_is_durable(games->server->store);
    if (!durable && !options->keep_days)
        return;
    while (
        let_one_go(games, durable ? options->idle_seconds : options->keep_days * SECONDS_PER_DAY))
        continue;
    while (durable && games->spare.count > MOST_SPARE && let_oldest_go(games, &games->spare, 0))
        continue;
}

static bool make_room(Games *games, Error *error)
{
    const Options *options = &games->server->options;
    bool durable = store_is_durable(games->server->store);
    if (durable && games->spare.count >= MOST_SPARE)
        let_oldest_go(games, &games->spare, 0);
    return games->by_name.count < (size_t)options->limits.games ||
           let_one_go(games, durable ? 0 : options->idle_seconds) ||
           refuse(error, ERROR_BUSY, NULL, "the server is at its limit of %" PRId64 " games",
                  options->limits.games);
}

// Whether a game that is doing nothing can be left to the store and its alarm. With no disk it is
// lost instead, which the club cannot allow of its own.
static bool may_leave_memory(const Games *games, const Game *game)
{
    const GameState *state = game_state(game);
    if (!state_due_at(state))
        return true;
    return store_is_durable(games->server->store) ? !game->failed_at : !state_is_arranged(state);
}

void games_review(Games *games, Game *game)
{
    const GameState *state = game_state(game);
    bool is_unattended = game->activity == GAME_IDLE && game->members.count == 0;
    bool was_woken = game->in_woken.list != NULL;
    set_listed(games, game, state_is_listed(state));
    list_remove(&game->in_unattended);
    if (was_woken && (game->activity == GAME_IDLE || game->activity == GAME_THINKING))
        clocks_on_settled(&games->clocks, &game->in_woken);
    if (is_unattended && may_leave_memory(games, game)) {
        if (state->rev == 0 || (was_woken && state_is_over(state))) {
            discard(games, game);
            return;
        }
        game->unattended_since = clock_now();
        list_append(game->is_listed && !state_due_at(state) ? &games->lobby : &games->spare,
                    &game->in_unattended);
    }
    pack_if_idle(game);
}

static bool names_no_position(const Request *request)
{
    return !position_field_given(&request->command.args);
}

bool games_lend_position_to(const Request *request)
{
    const Command *command = &request->command;
    GamePosition lending = command->op->game_position;
    if (lending == GAME_POSITION_NEVER)
        return false;
    bool by_default = lending == GAME_POSITION_BY_DEFAULT || command->style == STYLE_WORDS;
    return args_has(&command->args, "game") ||
           (by_default && !command->id && names_no_position(request) &&
            request->session->latest_game.text[0]);
}

static bool find_name(const Request *request, Name *name, Error *error)
{
    const Command *command = &request->command;
    const char *given = args_string(&command->args, "game");
    if (request->route->creates) {
        *name = name_from_secret('g', args_string(&command->args, "token"));
        return true;
    }
    if (!names_no_position(request) && request->route == &LENDING)
        return refuse(error, ERROR_BAD_ARGUMENT, position_field_given(&command->args),
                      "give either a game or a position, not both");
    if (given)
        return name_parse('g', given, name) ||
               refuse(error, ERROR_NOT_FOUND, "game", "there is no game \"%.*s\"",
                      TEXT_QUOTE(text_of(given)));
    if (command->id)
        return refuse(error, ERROR_BAD_ARGUMENT, "game", "a request with an id must name its game");
    *name = request->session->latest_game;
    return name->text[0] || refuse(error, ERROR_NOT_FOUND, "game",
                                   "this connection has no game yet: start one with %s",
                                   command->style == STYLE_WORDS ? "\"new\"" : "game.new");
}

static Game *find_game(Games *games, Request *request, Error *error)
{
    const Route *route = request->route;
    Args *args = &request->command.args;
    bool token_drawn = route->takes_seat && !args_has(args, "token");
    if (token_drawn)
        field_set_string(args->values, "token", token_new().text);

    Name name;
    if (!find_name(request, &name, error))
        return NULL;
    Game *game = index_find(&games->by_name, &name);
    if (game)
        return game;
    bool may_be_stored = store_is_durable(games->server->store) && !(route->creates && token_drawn);
    if ((may_be_stored || route->creates) && !make_room(games, error))
        return NULL;
    game = games_add(games, &name);
    if (may_be_stored)
        commit_load(game, request->session->party);
    return game;
}

void games_submit(Request *request)
{
    Error error;
    if (!request->route)
        request->route = &LENDING;
    Game *game = find_game(request->server->games, request, &error);
    MembershipChange change = request->route->membership;
    bool joins = change == MEMBER_SITS || change == MEMBER_RETURNS || change == MEMBER_WATCHES;
    if (game && (!joins || members_reserve(game, request->session, &error))) {
        game_enqueue(game, request);
        return;
    }
    request_refuse(request, &error);
    if (game)
        game_advance(game);
}

void games_order(Games *games, const Name *name, const Order *order)
{
    Game *game = index_find(&games->by_name, name);
    if (!game) {
        game = games_add(games, name);
        if (store_is_durable(games->server->store))
            commit_load(game, NULL);
    }
    game_enqueue_order(game, order);
}

void games_wake(Games *games, const Name *name, List *woken)
{
    if (index_find(&games->by_name, name))
        return;
    Game *game = games_add(games, name);
    list_append(woken, &game->in_woken);
    commit_load(game, NULL);
}

void games_start(Games *games, Server *server, GameHooks hooks, Micros served)
{
    *games = (Games){server, hooks, .started_at = clock_now()};
    clocks_start(&games->clocks, server, served);
    uv_timer_init(server->loop, &games->sweep);
    uv_timer_start(&games->sweep, sweep, SWEEP_MS, SWEEP_MS);
}

static Game *game_at(const Games *games, size_t place)
{
    return (Game *)games->by_name.entries[place];
}

void games_stop(Games *games)
{
    uv_close((uv_handle_t *)&games->sweep, NULL);
    clocks_stop(&games->clocks);
    for (size_t place = 0; place < games->by_name.count; place++)
        if (game_at(games, place)->activity == GAME_THINKING)
            ai_interrupt(game_at(games, place));
}

void games_close(Games *games)
{
    while (games->by_name.count > 0)
        discard(games, game_at(games, games->by_name.count - 1));
}
