#include "server/games/games.h"

#include <inttypes.h>
#include <stdlib.h>

#include "protocol/gomoku/position.h"
#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/base/elapsed.h"
#include "server/games/commit.h"
#include "server/games/routes.h"
#include "server/games/timer.h"
#include "server/store/store.h"

enum { SWEEP_MS = 1000 };

static Game *add(Games *games, const Name *name)
{
    Game *game = allocate(sizeof *game);
    game->name = *name;
    game->server = games->server;
    index_add(&games->by_name, &game->name);
    list_append(&games->all, &game->in_all);
    return game;
}

static void discard(Games *games, Game *game)
{
    members_drop_game(game);
    timer_close(game);
    index_remove(&games->by_name, &game->name);
    list_remove(&game->in_all);
    list_remove(&game->in_unattended);
    list_remove(&game->in_public);
    free(game);
}

// The game that has been unattended longest, if that is at least `seconds`.
static Game *unattended_for(const Games *games, int64_t seconds)
{
    Game *game = LIST_FIRST(&games->unattended, Game, in_unattended);
    return game && has_passed(game->unattended_since, seconds * MS_PER_SECOND, clock_now()) ? game
                                                                                            : NULL;
}

static void sweep(uv_timer_t *timer)
{
    Games *games = OWNER_OF(timer, Games, sweep);
    const Options *options = &games->server->options;
    // Without a store, to leave memory is to be deleted.
    bool durable = store_is_durable(games->server->store);
    if (!durable && !options->keep_days)
        return;
    int64_t seconds = durable ? options->idle_seconds : options->keep_days * SECONDS_PER_DAY;
    for (Game *game; (game = unattended_for(games, seconds));)
        discard(games, game);
}

static bool make_room(Games *games, Error *error)
{
    const Options *options = &games->server->options;
    if (games->all.count < (size_t)options->limits.games)
        return true;
    Game *spare =
        unattended_for(games, store_is_durable(games->server->store) ? 0 : options->idle_seconds);
    if (!spare)
        return refuse(error, ERROR_BUSY, NULL, "the server is at its limit of %" PRId64 " games",
                      options->limits.games);
    discard(games, spare);
    return true;
}

static void set_listed(List *list, Link *link, bool listed)
{
    if (!listed)
        list_remove(link);
    else if (!link->list)
        list_append(list, link);
}

static void note_restored(Games *games, Game *game)
{
    list_remove(&game->in_restoring);
    if (games->restoring.count == 0)
        list_foreach (link, &games->list_requests)
            games_list(OWNER_OF(link, Request, in_queue));
}

void games_review(Games *games, Game *game)
{
    const GameState *state = &game->state;
    bool idle = game->activity == GAME_IDLE;
    set_listed(&games->listed, &game->in_public, state->is_public && !state_is_over(state));
    if (game->in_restoring.list && game->activity != GAME_LOADING)
        note_restored(games, game);
    if (idle && state->rev == 0) {
        discard(games, game);
        return;
    }
    bool unattended = idle && game->members.count == 0 && !state->clock.since;
    list_remove(&game->in_unattended);
    if (unattended) {
        game->unattended_since = clock_now();
        list_append(&games->unattended, &game->in_unattended);
    }
}

static bool names_no_position(const Request *request)
{
    return !position_field_given(&request->command.args);
}

bool games_concern(const Request *request)
{
    const Command *command = &request->command;
    GamePosition lending = command->op->game_position;
    if (lending == GAME_POSITION_NEVER)
        return route_exists(command->op);
    bool by_default = lending == GAME_POSITION_BY_DEFAULT || command->style == STYLE_WORDS;
    return args_has(&command->args, "game") ||
           (by_default && !command->id && names_no_position(request) &&
            request->connection->latest_game.text[0]);
}

static bool find_name(const Request *request, Name *name, Error *error)
{
    const Command *command = &request->command;
    const char *given = args_string(&command->args, "game");
    if (command->op == &OP_GAME_NEW) {
        *name = name_from_secret('g', args_string(&command->args, "token"));
        return true;
    }
    if (!names_no_position(request) && !route_exists(command->op))
        return refuse(error, ERROR_BAD_ARGUMENT, position_field_given(&command->args),
                      "give either a game or a position, not both");
    if (given)
        return name_parse('g', given, name) ||
               refuse(error, ERROR_NOT_FOUND, "game", "there is no game \"%.*s\"",
                      TEXT_QUOTE(text_of(given)));
    if (command->id)
        return refuse(error, ERROR_BAD_ARGUMENT, "game", "a request with an id must name its game");
    *name = request->connection->latest_game;
    return name->text[0] || refuse(error, ERROR_NOT_FOUND, "game",
                                   "this connection has no game yet: start one with %s",
                                   command->style == STYLE_WORDS ? "\"new\"" : "game.new");
}

static Game *find_game(Games *games, Request *request, Error *error)
{
    const Route *route = route_of(request);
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
    game = add(games, &name);
    if (may_be_stored)
        commit_load(game);
    return game;
}

void games_submit(Request *request)
{
    Error error;
    Game *game = find_game(request->server->games, request, &error);
    MembershipChange change = route_of(request)->membership;
    bool joins = change == MEMBER_SITS || change == MEMBER_WATCHES;
    if (game && (!joins || members_reserve(game, request->connection, &error))) {
        game_enqueue(game, request);
        return;
    }
    request_refuse(request, &error);
    if (game)
        game_advance(game);
}

void games_start(Games *games, Server *server)
{
    *games = (Games){.server = server};
    uv_timer_init(server->loop, &games->sweep);
    uv_timer_start(&games->sweep, sweep, SWEEP_MS, SWEEP_MS);
}

void games_restore(Games *games, const json_t *names)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        Name name;
        if (!name_parse('g', json_string_value(json_array_get(names, i)), &name))
            continue;
        Game *game = add(games, &name);
        list_append(&games->restoring, &game->in_restoring);
        commit_load(game);
    }
}

void games_stop(Games *games)
{
    uv_close((uv_handle_t *)&games->sweep, NULL);
    list_foreach (link, &games->all)
        game_advance(OWNER_OF(link, Game, in_all));
}

void games_close(Games *games)
{
    list_foreach (link, &games->all)
        discard(games, OWNER_OF(link, Game, in_all));
}
