#include "server/games/game.h"

#include <assert.h>
#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/games/ai.h"
#include "server/games/commit.h"
#include "server/games/games.h"
#include "server/games/members.h"
#include "server/games/play.h"
#include "server/games/timer.h"
#include "server/games/view.h"
#include "server/jobs/jobs.h"

// After this many requests in one go, the rest wait for their connections' turns on the loop.
enum { BURST = 8 };

typedef struct {
    Link link;
    Order order;
} QueuedOrder;

static bool has_seat(const Game *game, const Request *request)
{
    SeatId seat;
    Error error;
    return members_find_seat(game, request, &seat, &error);
}

// Whether the request will end the game when its turn comes, so that searching is wasted.
static bool interrupts(const Game *game, const Request *request)
{
    Error error;
    return request->route->interrupts && has_seat(game, request) &&
           action_check_rev(&request->command.args, game_state(game), &error);
}

static bool hurries(const Game *game, const Request *request)
{
    return request->route->hurries && has_seat(game, request);
}

typedef bool RequestTest(const Game *game, const Request *request);

static bool has_waiting(const Member *member, RequestTest *is_such)
{
    list_foreach (link, &member->requests)
        if (is_such(member->game, OWNER_OF(link, Request, in_queue)))
            return true;
    return false;
}

static bool any_waiting(const Game *game, RequestTest *is_such)
{
    list_foreach (link, &game->turns)
        if (has_waiting(OWNER_OF(link, Member, in_turns), is_such))
            return true;
    return false;
}

static bool ai_must_hurry(const Game *game)
{
    const Request *request = game->caller.request;
    return (request && request->route->hurries) || any_waiting(game, hurries);
}

static bool ai_may_think(const Game *game)
{
    if (!state_awaits_ai(game_state(game)) || game->ai_failure || game->server->stopping)
        return false;
    return !any_waiting(game, interrupts);
}

static bool anyone_awaits_ai(const Game *game)
{
    const Caller *caller = &game->caller;
    return state_is_arranged(game_state(game)) ||
           members_hold(game, seat_other(state_actor(game_state(game)))) ||
           (caller->request && caller->request->session && caller->seat != NO_SEAT);
}

bool game_ai_is_on_turn(const Game *game)
{
    return state_awaits_ai(game_state(game)) && !game->ai_failure && anyone_awaits_ai(game);
}

void game_on_ai_failed(Game *game, const Error *error)
{
    game->ai_failure = reallocate(game->ai_failure, sizeof *error);
    *game->ai_failure = *error;
    game->failed_at = clock_now();
}

static void forget_ai_failure(Game *game)
{
    free(game->ai_failure);
    game->ai_failure = NULL;
}

static Request *release_caller(Game *game)
{
    Request *request = game->caller.request;
    json_decref(game->caller.extras);
    game->caller = (Caller){0};
    forget_ai_failure(game);
    members_review(game, request->session);
    return request;
}

static void refuse_caller(Game *game, const Error *error)
{
    Error kept = *error; // it may be the game's own, which is about to be freed
    request_refuse(release_caller(game), &kept);
}

static json_t *state_for(const Game *game, const Request *request, SeatId seat)
{
    return view_of_game(game, seat, args_boolean(&request->command.args, "diagram"));
}

// A deserted game has been erased from the store.
static void forget_if_deserted(Game *game)
{
    if (game_state(game)->rev == 0 || !state_is_deserted(game_state(game)))
        return;
    members_dismiss_all(game);
    *game_state(game) = (GameState){0};
}

static void answer_caller(Game *game)
{
    const Caller *caller = &game->caller;
    json_t *state = state_for(game, caller->request, caller->seat);
    json_object_update(state, caller->extras);
    request_reply(release_caller(game), state);
    forget_if_deserted(game);
}

// The caller's change, if it made one, is now the game's.
static void succeed(Game *game)
{
    members_update(game, game->caller.request, game->caller.seat);
}

void game_on_caller_committed(Game *game, const Error *error)
{
    if (error)
        refuse_caller(game, error);
    else
        succeed(game);
}

static void copy_for_change(const Game *game, GameState *next)
{
    state_copy(next, game_state(game));
    state_stop_clock(next, clock_now());
}

static void act(Game *game)
{
    Caller *caller = &game->caller;
    Command *command = &caller->request->command;
    const Player *player = caller->request->session->player;
    Action action = {&command->args, caller->seat, caller->extras,
                     .player = player ? player->id : NO_PLAYER};
    GameState next;
    copy_for_change(game, &next);
    if ((command->op->needs_seat && !action_check_rev(action.args, &next, &action.error)) ||
        !caller->request->route->action(&next, &action)) {
        bool for_want_of_ai = action.error.code == ERROR_NOT_YOUR_TURN && game->ai_failure;
        refuse_caller(game, for_want_of_ai ? game->ai_failure : &action.error);
        return;
    }
    caller->seat = action.seat;
    if (action.repeated) {
        succeed(game);
    } else if (ai_answers_at_once(&next)) {
        commit_hold(game, &next);
        ai_think(game, caller->request->session->party);
    } else {
        commit_change(game, &next, (Cause){.kind = CHANGE_BY_CALLER});
    }
}

// Hands the request on to a job, with the game's position among its arguments.
static void lend_position(Member *member, Request *request)
{
    Game *game = member->game;
    Command *command = &request->command;
    bool is_hint = command->op->needs_seat;
    Error error;
    if (is_hint && state_is_over(game_state(game))) {
        refuse(&error, ERROR_GAME_OVER, NULL, "the game is over");
        request_refuse(request, &error);
        return;
    }
    bool advises = is_hint || command->op->is_job;
    if (advises && !play_check_hints(game_state(game), &error)) {
        request_refuse(request, &error);
        return;
    }
    if (args_has(&command->args, "retry_key")) {
        json_object_set_new(command->args.values, "game", json_string(game->name.text));
        request->as_sent = jobs_request_digest(command);
    }
    view_lend_position(game, &command->args);
    if (is_hint)
        view_lend_choices(game, &command->args);
    if (is_hint) {
        request->cancelled = has_waiting(member, interrupts);
        member_add_hint(member, request);
    }
    jobs_submit(request);
}

static bool check_access(const Game *game, const Request *request, SeatId *seat, Error *error)
{
    if (game_state(game)->rev == 0 && !request->route->creates)
        return refuse(error, ERROR_NOT_FOUND, "game", "there is no game %s", game->name.text);
    if (request->route->takes_seat)
        return true;
    // Reading needs no seat, but a token that is given must be right.
    return members_find_seat(game, request, seat, error) ||
           (!request->command.op->needs_seat && !args_has(&request->command.args, "token"));
}

static void take_request(Member *member)
{
    Game *game = member->game;
    Session *session = member->session;
    Request *request = member_take_request(member);
    SeatId seat = NO_SEAT;
    Error error;
    if (!request->session) {
        request_reply(request, NULL);
    } else if (!check_access(game, request, &seat, &error)) {
        request_refuse(request, &error);
    } else if (request->command.op->run) {
        if (seat != NO_SEAT)
            forget_ai_failure(game);
        lend_position(member, request);
    } else if (seat == NO_SEAT && !request->route->action) {
        members_update(game, request, NO_SEAT);
        request_reply(request, state_for(game, request, NO_SEAT));
    } else {
        assert(game->activity == GAME_IDLE && !game->caller.request);
        game->caller = (Caller){request, seat, json_object()};
        if (request->route->action)
            act(game);
        else
            succeed(game);
    }
    members_review(game, session);
}

static const Request *next_request(const Member *member)
{
    return LIST_FIRST(&member->requests, Request, in_queue);
}

static bool only_looks(const Member *member)
{
    const Request *caller = member->game->caller.request;
    const Request *request = next_request(member);
    return (!caller || caller->session != member->session) && !request->route->takes_seat &&
           !has_seat(member->game, request);
}

static Member *next_member(const Game *game)
{
    list_foreach (link, &game->turns) {
        Member *member = OWNER_OF(link, Member, in_turns);
        if (game->activity == GAME_IDLE || only_looks(member))
            return member;
    }
    return NULL;
}

static bool serve_next_member(Game *game, int *taken)
{
    Member *member = next_member(game);
    if (!member)
        return false;
    const Request *request = next_request(member);
    if (*taken >= BURST || session_is_clogged(member->session)) {
        member_defer(member);
    } else if (request->route->waits_for_ai && has_seat(game, request) && ai_may_think(game)) {
        ai_think(game, member->session->party);
    } else {
        ++*taken;
        take_request(member);
    }
    return true;
}

static void serve_caller(Game *game)
{
    const Session *session = game->caller.request->session;
    if (game->caller.seat != NO_SEAT && game_ai_is_on_turn(game) && ai_may_think(game))
        ai_think(game, session ? session->party : NULL);
    else
        answer_caller(game);
}

void game_on_order_committed(Game *game, const Error *error)
{
    QueuedOrder *first = OWNER_OF(list_take_first(&game->orders), QueuedOrder, link);
    if (first->order.done)
        first->order.done(first->order.context, game, error);
    free(first);
    forget_if_deserted(game);
}

static const Order *next_order(const Game *game)
{
    return game->orders.first ? &LIST_FIRST(&game->orders, QueuedOrder, link)->order : NULL;
}

static void carry_out_order(Game *game)
{
    const Order *order = next_order(game);
    GameState next;
    copy_for_change(game, &next);
    Error error;
    if (!order->change)
        game_on_order_committed(game, NULL);
    else if (!order->change(&next, order->context, &error))
        game_on_order_committed(game, &error);
    else
        commit_change(game, &next, (Cause){CHANGE_BY_SERVER, .order = order});
}

// A flag has fallen, or it is time to try again what the store refused.
static void do_what_is_due(Game *game)
{
    forget_ai_failure(game);
    game->failed_at = 0;
    if (state_flag_has_fallen(game_state(game), clock_now())) {
        GameState next;
        copy_for_change(game, &next);
        commit_change(game, &next, (Cause){.kind = CHANGE_BY_FLAG});
    }
}

static bool serve_onlooker(Game *game, int *taken)
{
    if (!next_order(game) || next_order(game)->change)
        return serve_next_member(game, taken);
    carry_out_order(game);
    return true;
}

// Starts the next thing that the game has to do. False if there is none.
static bool step(Game *game, int *taken)
{
    if (game->activity != GAME_IDLE)
        return game->activity == GAME_THINKING && serve_onlooker(game, taken);
    if (timer_is_due(game)) {
        do_what_is_due(game);
    } else if (game->orders.first && (!game->caller.request || state_awaits_ai(game_state(game)))) {
        carry_out_order(game);
    } else if (game->caller.request) {
        serve_caller(game);
    } else if (!serve_next_member(game, taken)) {
        if (!state_is_arranged(game_state(game)) || !ai_may_think(game))
            return false;
        ai_think(game, NULL);
    }
    return true;
}

void game_advance(Game *game)
{
    if (game->advancing)
        return;
    game->advancing = true;
    for (int taken = 0; step(game, &taken);)
        continue;
    game->advancing = false;

    if (game->activity == GAME_THINKING && !game->turns.first && !anyone_awaits_ai(game))
        ai_interrupt(game);
    else if (game->activity == GAME_THINKING && ai_must_hurry(game))
        ai_hurry(game);
    timer_update(game);
    games_review(game->server->games, game);
}

void game_on_load_failed(Game *game, const Error *error)
{
    members_refuse_requests(game, error);
    for (size_t count = game->orders.count; count > 0; count--)
        game_on_order_committed(game, error);
}

void game_enqueue(Game *game, Request *request)
{
    Member *member = members_add_request(game, request);
    if (interrupts(game, request)) {
        if (game->activity == GAME_THINKING)
            ai_interrupt(game);
        member_interrupt_hints(member);
    }
    game_advance(game);
}

void game_enqueue_order(Game *game, const Order *order)
{
    QueuedOrder *queued = allocate(sizeof *queued);
    queued->order = *order;
    list_append(&game->orders, &queued->link);
    if (order->change && game->activity == GAME_THINKING)
        ai_interrupt(game);
    game_advance(game);
}
