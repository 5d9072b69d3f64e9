#include "server/games/ai.h"

#include <stdlib.h>

#include "protocol/memory.h"
#include "server/base/log.h"
#include "server/games/commit.h"
#include "server/games/play.h"
#include "server/jobs/run.h"

typedef struct Thought {
    Task task;
    Game *game;
    Work work;
    AiTurn turn;
    AiAnswer answer;
} Thought;

static void think(Task *task, Searcher *searcher)
{
    Thought *thought = OWNER_OF(task, Thought, task);
    thought->work.searcher = searcher;
    if (!task->stop)
        thought->answer = ai_turn_play(&thought->work, &thought->turn);
}

static bool play_answer(GameState *state, const AiAnswer *answer, Error *error)
{
    if (answer->color != NO_COLOR)
        return play_take_color(state, GUEST, answer->color, error);
    if (state->phase == PHASE_PLAY)
        return play_move(state, GUEST, answer->moves[0], error);
    return play_place_stones(state, GUEST, answer->moves, answer->move_count, error);
}

static void commit_answer(Game *game, const AiAnswer *answer)
{
    const char *field = game->state.phase == PHASE_PLAY ? "ai" : "ai_choice";
    GameState next = game->state;
    Error error;
    state_stop_clock(&next, clock_now());
    if (state_is_over(&next)) {
        commit_change(game, &next, CHANGE_BY_FLAG, NULL);
    } else if (play_answer(&next, answer, &error)) {
        commit_change(game, &next, CHANGE_BY_AI, json_pack("{s:O}", field, answer->report));
    } else {
        refuse(&game->ai_failure, ERROR_INTERNAL, NULL, "the AI chose badly: %s", error.message);
        log_event(LOG_ERROR, "%s", game->ai_failure.message);
    }
}

static void on_thought(Task *task)
{
    Thought *thought = OWNER_OF(task, Thought, task);
    Game *game = thought->game;
    game->thought = NULL;
    game->activity = GAME_IDLE;
    if (!task->stop)
        commit_answer(game, &thought->answer);
    json_decref(thought->answer.report);
    free(thought);
    game_advance(game);
}

void ai_think(Game *game, const Request *request)
{
    GameState *state = &game->state;
    Thought *thought = allocate(sizeof *thought);
    thought->task.run = think;
    thought->task.done = on_thought;
    thought->game = game;
    thought->work = work_for_task(game->server, &thought->task, game->taken_at);
    thought->turn =
        (AiTurn){state->position, state->settings, state->phase, state->seats[GUEST].time_left,
                 state->clock.increment_ms * MICROS_PER_MS};
    state_start_clock(state, clock_now());
    game->thought = thought;
    game->activity = GAME_THINKING;

    Share nobody = {0};
    pool_submit(game->server->pool, &thought->task,
                settings_are_quick(&state->settings) ? LANE_QUICK : LANE_LONG,
                request->connection ? &request->connection->share : &nobody);
}

void ai_interrupt(Game *game)
{
    pool_cancel(game->server->pool, &game->thought->task);
}
