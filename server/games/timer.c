#include "server/games/timer.h"

#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/base/elapsed.h"

enum { RETRY_MS = 1000 };

// 0 for never.
static Micros due_at(const Game *game)
{
    const GameState *state = game_state(game);
    if (game->server->stopping)
        return 0;
    Micros retry = game->failed_at ? game->failed_at + RETRY_MS * MICROS_PER_MS : 0;
    if (!state->clock.since)
        return state_is_arranged(state) && state_awaits_ai(state) ? retry : 0;
    Micros flag = state_flag_falls_at(state);
    return retry > flag ? retry : flag;
}

bool timer_is_due(const Game *game)
{
    Micros due = due_at(game);
    return due && clock_now() >= due;
}

static void on_timer(uv_timer_t *timer)
{
    game_advance(timer->data);
}

void timer_update(Game *game)
{
    // A busy game advances by itself once it is free.
    if (game->activity != GAME_IDLE)
        return;
    Micros due = due_at(game);
    if (!due) {
        timer_close(game);
        return;
    }
    if (!game->timer) {
        game->timer = allocate(sizeof *game->timer);
        uv_timer_init(game->server->loop, game->timer);
        game->timer->data = game;
    }
    uv_timer_start(game->timer, on_timer, timeout_until(due), 0);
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
