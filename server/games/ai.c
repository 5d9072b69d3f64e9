#include "server/games/ai.h"

#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/base/log.h"
#include "server/cluster/remote_search.h"
#include "server/games/commit.h"
#include "server/games/play.h"
#include "server/jobs/run.h"

typedef struct Thought {
    Task task;
    Game *game;
    Work work;
    AiTurn turn;
    AiAnswer answer;
    Share share;
    RemoteSearch *remote; // while a worker has it
    Micros sent_at;
} Thought;

static void think(Task *task, Searcher *searcher)
{
    Thought *thought = OWNER_OF(task, Thought, task);
    thought->work.searcher = searcher;
    if (!task->stop)
        thought->answer = ai_turn_play(&thought->work, &thought->turn);
}

static void commit_answer(Game *game, const AiAnswer *answer)
{
    GameState next = game->state;
    Error error;
    state_stop_clock(&next, clock_now());
    if (state_is_over(&next)) {
        commit_change(game, &next, CHANGE_BY_FLAG, NULL);
    } else if (play_ai_answer(&next, answer, &error)) {
        commit_change(game, &next, CHANGE_BY_AI, ai_answer_to_json(answer));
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

static void on_return(void *context, json_t *result, Point move)
{
    Thought *thought = context;
    thought->remote = NULL;
    if (result) {
        thought->answer = (AiAnswer){move, .report = result};
        on_thought(&thought->task);
        return;
    }
    Micros *time_left = &thought->turn.time_left;
    Micros lost = clock_now() - thought->sent_at;
    if (*time_left)
        *time_left = *time_left > lost ? *time_left - lost : 1;
    pool_submit(thought->game->server->pool, &thought->task,
                thought->task.stop ? LANE_QUICK : LANE_LONG, &thought->share);
}

static bool send_to_worker(Thought *thought)
{
    const AiTurn *turn = &thought->turn;
    Server *server = thought->game->server;
    if (!ai_turn_is_move(turn) || !remote_search_has_room(server))
        return false;
    SearchTask task = {turn->position, turn->settings, .time_left = turn->time_left,
                       .increment = turn->increment};
    thought->sent_at = clock_now();
    thought->remote = remote_search_start(server, &task, &thought->work, on_return, thought);
    return thought->remote != NULL;
}

void ai_think(Game *game, const Request *request)
{
    GameState *state = &game->state;
    Thought *thought = allocate(sizeof *thought);
    thought->task.run = think;
    thought->task.done = on_thought;
    thought->game = game;
    thought->work = work_for_task(game->server, &thought->task, game->taken_at);
    thought->turn = play_ai_turn(state);
    state_start_clock(state, clock_now());
    game->thought = thought;
    game->activity = GAME_THINKING;

    Share nobody = {0};
    Share *share = request->connection ? &request->connection->share : &nobody;
    thought->share = *share; // the connection may be gone by the time that a worker fails
    if (ai_turn_is_quick(&thought->turn))
        pool_submit(game->server->pool, &thought->task, LANE_QUICK, share);
    else if (!send_to_worker(thought))
        pool_submit(game->server->pool, &thought->task, LANE_LONG, share);
}

void ai_interrupt(Game *game)
{
    Thought *thought = game->thought;
    thought->task.stop = true;
    if (thought->remote)
        remote_search_stop(thought->remote);
    else
        pool_cancel(game->server->pool, &thought->task);
}
