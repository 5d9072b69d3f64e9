#include "server/games/ai.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/base/log.h"
#include "server/games/announce.h"
#include "server/games/commit.h"
#include "server/games/games.h"
#include "server/games/play.h"

enum {
    SETTING_UP_MICROS = 50, // what even the smallest search takes
    AT_ONCE_MICROS = 3000,  // about as long as a write and its sync
    USUAL_PATIENCE_MS = 1000,
    PROGRESS_MS = 333,
    CLOCK_SHARES = 16, // about how the engine divides its clock
};

typedef struct AiSearch {
    Task task;
    Game *game;
    AiTurn turn;
    AiAnswer answer;
    Link in_clocks;
    atomic_bool hurried;        // it has been cancelled, but its move is wanted
    _Atomic(json_t *) progress; // the latest not yet announced; whoever takes it out owns it
    uv_timer_t *ticker;         // NULL for a search that reports none
    bool was_announced;
} AiSearch;

static bool is_wanted(AiSearch *search)
{
    return !task_is_cancelled(&search->task) || search->hurried;
}

static void keep_progress(void *context, json_t *fields)
{
    AiSearch *search = context;
    json_decref(atomic_exchange(&search->progress, fields));
}

static void announce_progress(uv_timer_t *ticker)
{
    AiSearch *search = ticker->data;
    json_t *fields = atomic_exchange(&search->progress, NULL);
    if (!fields)
        return;
    announce_thinking(search->game, fields);
    search->was_announced = true;
    json_decref(fields);
}

// The reply has the result too, but whoever asked for the move may have gone since.
static void announce_result(const AiSearch *search)
{
    json_t *fields = json_copy(search->answer.report);
    json_object_set_new(fields, "done", json_real(1));
    announce_thinking(search->game, fields);
    json_decref(fields);
}

static void start_ticker(AiSearch *search)
{
    search->task.work.on_progress = keep_progress;
    search->task.work.context = search;
    search->ticker = allocate(sizeof *search->ticker);
    uv_timer_init(search->game->server->loop, search->ticker);
    search->ticker->data = search;
    uv_timer_start(search->ticker, announce_progress, PROGRESS_MS, PROGRESS_MS);
}

static void free_ticker(uv_handle_t *ticker)
{
    free(ticker);
}

static void think(Task *task)
{
    AiSearch *search = OWNER_OF(task, AiSearch, task);
    if (is_wanted(search))
        search->answer = ai_turn_play(&task->work, &search->turn);
}

static void accept_from_worker(Task *task, json_t *result, Point move)
{
    OWNER_OF(task, AiSearch, task)->answer = (AiAnswer){move, .report = result};
}

static void commit_answer(Game *game, const AiAnswer *answer, Micros used)
{
    GameState next;
    state_copy(&next, commit_latest_state(game));
    Micros now = clock_now();
    state_start_clock(&next, now - used);
    state_stop_clock(&next, now);
    Error error;
    if (state_is_over(&next)) {
        commit_change(game, &next, (Cause){.kind = CHANGE_BY_FLAG});
    } else if (play_ai_answer(&next, answer, &error)) {
        commit_change(game, &next, (Cause){CHANGE_BY_AI, .extras = ai_answer_to_json(answer)});
    } else {
        refuse(&error, ERROR_INTERNAL, NULL, "the AI chose badly: %s", error.message);
        log_event(LOG_ERROR, "%s", error.message);
        game_on_ai_failed(game, &error);
    }
}

static void on_searched(Task *task)
{
    AiSearch *search = OWNER_OF(task, AiSearch, task);
    Game *game = search->game;
    game->search = NULL;
    if (!game->held)
        game->activity = GAME_IDLE;
    if (is_wanted(search) && search->answer.report) {
        if (search->was_announced)
            announce_result(search);
        commit_answer(game, &search->answer, task_time_used(task));
    }
    if (game->held)
        commit_held(game);
    json_decref(search->answer.report);
    json_decref(search->progress);
    if (search->ticker)
        uv_close((uv_handle_t *)search->ticker, free_ticker);
    list_remove(&search->in_clocks);
    free(search);
    game_advance(game);
}

static Lane lane_for(Micros longest)
{
    if (longest <= QUICK_MS * MICROS_PER_MS)
        return LANE_QUICK_MOVE;
    return longest <= BRIEF_MOVE_MS * MICROS_PER_MS ? LANE_BRIEF_MOVE : LANE_LONG_MOVE;
}

// How soon the move is expected, by the game's pace.
static Micros patience_for(const AiTurn *turn)
{
    if (turn->settings.time_ms)
        return turn->settings.time_ms * MICROS_PER_MS;
    return turn->time_left ? turn->time_left / CLOCK_SHARES + turn->increment
                           : USUAL_PATIENCE_MS * MICROS_PER_MS;
}

bool ai_answers_at_once(const GameState *state)
{
    if (!state_awaits_ai(state))
        return false;
    AiTurn turn = play_ai_turn(state);
    return ai_turn_longest(&turn) <= AT_ONCE_MICROS;
}

void ai_think(Game *game, Party *party)
{
    Server *server = game->server;
    AiSearch *search = allocate(sizeof *search);
    const AiTurn *turn = &search->turn;
    search->game = game;
    search->turn = play_ai_turn(commit_latest_state(game));
    Micros longest = ai_turn_longest(turn);
    search->task = (Task){
        .lane = lane_for(longest),
        .run = think,
        .done = on_searched,
        .deadline = clock_now() + patience_for(turn),
        .longest = longest + SETTING_UP_MICROS,
        .accept = accept_from_worker,
    };
    game->search = search;
    if (!game->held)
        game->activity = GAME_THINKING;
    if (turn->time_left && search->task.lane == LANE_LONG_MOVE)
        list_append(&server->games->clocks.searches, &search->in_clocks);
    if (turn->settings.engine == ENGINE_CLASSIC && search->task.lane == LANE_LONG_MOVE)
        start_ticker(search);

    SearchTask portable;
    if (server->cluster && ai_turn_is_move(turn)) {
        portable = (SearchTask){turn->position, turn->settings, .time_left = turn->time_left,
                                .increment = turn->increment};
        search->task.portable = &portable;
    }
    executor_submit(server->executor, &search->task, party);
}

void ai_interrupt(Game *game)
{
    game->search->hurried = false;
    task_cancel(&game->search->task);
}

void ai_hurry(Game *game)
{
    AiSearch *search = game->search;
    if (task_is_cancelled(&search->task) || !ai_turn_is_move(&search->turn))
        return;
    search->hurried = true;
    task_cancel(&search->task);
}

Micros ai_time_used(const Game *game)
{
    return game->search ? task_time_used(&game->search->task) : 0;
}

Thinking ai_thinking_of(const Link *link)
{
    const AiSearch *search = OWNER_OF(link, AiSearch, in_clocks);
    return (Thinking){search->game->name, task_time_used(&search->task)};
}
