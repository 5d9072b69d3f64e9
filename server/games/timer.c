#include "server/games/timer.h"

#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/games/ai.h"
#include "server/games/commit.h"
#include "server/jobs/jobs.h"
#include "server/store/store.h"

enum { CHECKPOINT_MS = 2000, RETRY_MS = 1000 };

static Micros flag_falls_at(const Game *game)
{
    const GameState *state = &game->state;
    return state->clock.since + state->seats[state_actor(state)].time_left;
}

// When an idle game with a running clock must next be stored.
static Micros due_at(const Game *game)
{
    if (game->save_failed)
        return game->saved_at + RETRY_MS * MICROS_PER_MS;
    Micros checkpoint = game->saved_at + CHECKPOINT_MS * MICROS_PER_MS;
    bool flag_first = !store_is_durable(game->server->store) || flag_falls_at(game) < checkpoint;
    return flag_first ? flag_falls_at(game) : checkpoint;
}

bool timer_do_what_is_due(Game *game)
{
    if (!game->state.clock.since)
        return false;
    Micros now = clock_now();
    bool stopping = game->server->stopping;
    if (!stopping && now < due_at(game))
        return false;
    GameState next = game->state;
    state_stop_clock(&next, now);
    commit_change(game, &next, state_is_over(&next) ? CHANGE_BY_FLAG : CHANGE_OF_TIME_ONLY, NULL);
    if (stopping) // for good, whether or not this save succeeds
        game->state.clock.since = 0;
    return true;
}

static void on_timer(uv_timer_t *timer)
{
    Game *game = timer->data;
    if (state_flag_has_fallen(&game->state, clock_now())) {
        if (game->activity == GAME_THINKING)
            ai_interrupt(game);
        else if (game->activity == GAME_HINTING)
            jobs_interrupt(game->hint);
    }
    game_advance(game);
}

void timer_update(Game *game)
{
    GameState *state = &game->state;
    // The AI is charged only while it thinks, not while its move is owed.
    if (game->activity == GAME_IDLE && state_awaits_ai(state))
        state->clock.since = 0;
    if (!state->clock.since) {
        timer_close(game);
        return;
    }
    if (!game->timer) {
        game->timer = allocate(sizeof *game->timer);
        uv_timer_init(game->server->loop, game->timer);
        game->timer->data = game;
    }
    Micros wait = (game->activity == GAME_IDLE ? due_at(game) : flag_falls_at(game)) - clock_now();
    uv_timer_start(game->timer, on_timer, wait > 0 ? (uint64_t)wait / MICROS_PER_MS + 1 : 1, 0);
}

static void free_timer(uv_handle_t *timer)
{
    free(timer);
}

void timer_close(Game *game)
{
    if (game->timer)
        uv_close((uv_handle_t *)game->timer, free_timer);
    game->timer = NULL;
}
