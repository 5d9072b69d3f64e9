#include "server/games/game.h"

#include "server/games/ai.h"
#include "server/games/commit.h"
#include "server/games/games.h"
#include "server/games/members.h"
#include "server/games/routes.h"
#include "server/games/timer.h"
#include "server/games/view.h"
#include "server/jobs/jobs.h"

// Whether the request will end the game when its turn comes, so that thinking is wasted.
static bool interrupts(const Game *game, const Request *request)
{
    SeatId seat;
    Error error;
    return route_of(request)->interrupts && members_find_seat(game, request, &seat, &error) &&
           action_check_rev(&request->command.args, &game->state, &error);
}

static bool ai_may_think(const Game *game)
{
    if (!state_awaits_ai(&game->state) || game->ai_failure.code || game->server->stopping)
        return false;
    list_foreach (link, &game->queue)
        if (interrupts(game, OWNER_OF(link, Request, in_queue)))
            return false;
    return true;
}

static Request *release_caller(Game *game)
{
    Request *request = game->caller.request;
    json_decref(game->caller.extras);
    game->caller = (Caller){0};
    game->ai_failure.code = ERROR_NONE;
    members_tidy(game, request->connection);
    return request;
}

static void refuse_caller(Game *game, const Error *error)
{
    Error kept = *error; // it may be the game's own, which is about to be cleared
    request_refuse(release_caller(game), &kept);
}

static void answer_caller(Game *game)
{
    const Caller *caller = &game->caller;
    json_t *state =
        view_of_game(game, caller->seat, args_boolean(&caller->request->command.args, "diagram"));
    json_object_update(state, caller->extras);
    request_reply(release_caller(game), state);
    if (state_is_deserted(&game->state)) { // and so erased from the store
        members_drop_game(game);
        game->state = (GameState){0};
    }
}

static void after_hint(void *context)
{
    Game *game = context;
    game->hint = NULL;
    game->activity = GAME_IDLE;
    game_advance(game);
}

// Hands the request on to a worker, with the game's position among its arguments.
static void lend_position(Game *game, const Route *route)
{
    Error error;
    if (route->needs_seat && state_is_over(&game->state)) {
        refuse(&error, ERROR_GAME_OVER, NULL, "the game is over");
        refuse_caller(game, &error);
        return;
    }
    Request *request = release_caller(game);
    view_lend_position(game, &request->command.args);
    // Between people the game goes on, or one player's hint would burn the other's clock.
    if (route->needs_seat && state_is_against_ai(&game->state)) {
        game->activity = GAME_HINTING;
        game->hint = request;
        request->on_answered = after_hint;
        request->answered_context = game;
    }
    jobs_submit(request);
}

// The caller's change, if it made one, is now the game's.
static void succeed(Game *game)
{
    const Request *request = game->caller.request;
    if (request->connection)
        members_update(game, request, route_of(request)->membership, game->caller.seat);
}

static void act(Game *game, const Route *route)
{
    Caller *caller = &game->caller;
    Action action = {&caller->request->command.args, caller->seat, .extras = caller->extras};
    GameState next = game->state;
    state_stop_clock(&next, clock_now());
    if ((route->needs_seat && !action_check_rev(action.args, &next, &action.error)) ||
        !route->action(&next, &action)) {
        bool for_want_of_ai = action.error.code == ERROR_NOT_YOUR_TURN && game->ai_failure.code;
        refuse_caller(game, for_want_of_ai ? &game->ai_failure : &action.error);
        return;
    }
    caller->seat = action.seat;
    if (action.repeated)
        succeed(game);
    else
        commit_change(game, &next, CHANGE_BY_CALLER, NULL);
}

static bool check_access(Game *game, const Route *route, Error *error)
{
    const Request *request = game->caller.request;
    if (game->state.rev == 0 && !route->creates)
        return refuse(error, ERROR_NOT_FOUND, "game", "there is no game %s", game->name.text);
    if (route->takes_seat)
        return true;
    // Reading needs no seat, but a token that is given must be right.
    return members_find_seat(game, request, &game->caller.seat, error) ||
           (!route->needs_seat && !args_has(&request->command.args, "token"));
}

static void take_request(Game *game, Request *request)
{
    const Route *route = route_of(request);
    list_remove(&request->in_queue);
    game->caller = (Caller){request, NO_SEAT, json_object()};
    game->taken_at = clock_now();
    Error error;
    if (!request->connection)
        request_reply(release_caller(game), NULL);
    else if (!check_access(game, route, &error))
        refuse_caller(game, &error);
    else if (request->command.op->run)
        lend_position(game, route);
    else if (route->action)
        act(game, route);
    else
        succeed(game);
}

// A move that the AI owes is played ahead of a seat holder's request. A request that changes
// nothing is taken first instead, so that its reply can tell of the move.
static bool waits_for_owed_move(const Game *game, const Request *request)
{
    const Route *route = route_of(request);
    SeatId seat;
    Error error;
    return !route->reads_only && request->connection && ai_may_think(game) &&
           members_find_seat(game, request, &seat, &error);
}

static bool anyone_awaits_ai(const Game *game)
{
    const Caller *caller = &game->caller;
    return members_hold(game, HOST) ||
           (caller->request && caller->request->connection && caller->seat != NO_SEAT);
}

// Starts the next thing that the game has to do. False if there is none.
static bool step(Game *game)
{
    if (timer_do_what_is_due(game))
        return true;
    if (game->caller.request) {
        if (game->caller.seat != NO_SEAT && anyone_awaits_ai(game) && ai_may_think(game))
            ai_think(game, game->caller.request);
        else
            answer_caller(game);
        return true;
    }
    Request *request = LIST_FIRST(&game->queue, Request, in_queue);
    if (request && waits_for_owed_move(game, request)) {
        game->taken_at = clock_now();
        ai_think(game, request);
    } else if (request) {
        take_request(game, request);
    }
    return request != NULL;
}

void game_advance(Game *game)
{
    if (game->advancing)
        return;
    game->advancing = true;
    while (game->activity == GAME_IDLE && step(game))
        continue;
    game->advancing = false;

    if (game->activity == GAME_THINKING && !game->queue.first && !anyone_awaits_ai(game))
        ai_interrupt(game);
    timer_update(game);
    games_review(game->server->games, game);
}

void game_on_committed(Game *game, const Error *error)
{
    if (error)
        refuse_caller(game, error);
    else
        succeed(game);
}

static void on_abandoned(Request *request)
{
    Game *game = request->holder;
    if (request->in_queue.list == &game->queue)
        request_reply(request, NULL);
    game_advance(game);
}

void game_enqueue(Game *game, Request *request)
{
    request->holder = game;
    request->on_abandoned = on_abandoned;
    list_append(&game->queue, &request->in_queue);
    if (game->activity == GAME_THINKING && interrupts(game, request))
        ai_interrupt(game);
    if (game->activity == GAME_HINTING && interrupts(game, request))
        jobs_interrupt(game->hint);
    game_advance(game);
}
