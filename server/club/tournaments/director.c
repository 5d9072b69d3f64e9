#include "server/club/tournaments/director.h"

#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/base/elapsed.h"
#include "server/base/log.h"
#include "server/club/common/arranging.h"
#include "server/club/tournaments/audience.h"
#include "server/club/tournaments/pairing.h"
#include "server/club/tournaments/rounds.h"
#include "server/exec/query.h"
#include "server/games/games.h"

enum { RETRY_MS = 1000 };

// One pass: review the tournament; if a round is due, pair it, store it and review again; then make
// the games that are due. Each step begins when the one before it is done.
typedef struct Director {
    Name name; // first, for the index
    Club *club;
    bool again; // it has changed since this pass reviewed it
    List calls; // that wait for this pass
    List later; // and for the next
    bool failed;
    uv_timer_t retry;

    Tournament tournament;
    TournamentProgress progress;
    TournamentNews news;
    Field field;
    Task pairing;
    Pairing *boards;
    int board_count;
    json_t *terms;
    Fixture *fixtures;
    int fixture_count;
    int games_pending;
} Director;

static void review(Director *director);

static void release_calls(List *calls)
{
    for (Link *link; (link = list_take_first(calls));)
        OWNER_OF(link, ClubCall, link)->then(OWNER_OF(link, ClubCall, link));
}

static void free_director(uv_handle_t *retry)
{
    free(OWNER_OF(retry, Director, retry));
}

static void dismiss(Director *director)
{
    index_remove(&director->club->directors, &director->name);
    release_calls(&director->later);
    uv_close((uv_handle_t *)&director->retry, free_director);
}

static void begin_pass(Director *director)
{
    director->again = director->failed = false;
    list_take_all(&director->calls, &director->later);
    review(director);
}

static void on_retry(uv_timer_t *timer)
{
    begin_pass(OWNER_OF(timer, Director, retry));
}

static void forget_review(Director *director)
{
    field_free(&director->field);
    free(director->boards);
    free(director->fixtures);
    json_decref(director->terms);
    tournament_news_drop(&director->news);
    director->boards = NULL;
    director->fixtures = NULL;
    director->terms = NULL;
}

static void note_failure(Director *director, const Error *error)
{
    if (!director->failed)
        log_event(LOG_ERROR, "a tournament is held up: %s", error->message);
    director->failed = true;
}

// `error` may be NULL.
static void end_pass(Director *director, const Error *error)
{
    if (error)
        note_failure(director, error);
    forget_review(director);
    audience_note_change(director->club, &director->name);
    release_calls(&director->calls);
    if (director->club->server->stopping || !(director->failed || director->again))
        dismiss(director);
    else if (director->failed)
        uv_timer_start(&director->retry, on_retry, RETRY_MS, 0);
    else
        begin_pass(director);
}

typedef struct {
    Director *director;
    const Fixture *fixture;
} GameOrder;

static bool make_game(GameState *state, void *context, Error *error)
{
    const GameOrder *order = context;
    if (state->rev > 0)
        return refuse(error, ERROR_INTERNAL, NULL, "its next game has been made already");
    if (!arranged_game_begin(state, order->director->terms, order->fixture->players,
                             order->fixture->seed, error))
        return false;
    state->tournament = order->director->name;
    state->is_public = true;
    return true;
}

static void count_game_done(Director *director)
{
    if (--director->games_pending == 0)
        end_pass(director, NULL);
}

static void on_game_made(void *context, Game *game, const Error *error)
{
    Director *director = ((GameOrder *)context)->director;
    free(context);
    if (error)
        note_failure(director, error);
    else
        arranged_game_announce(game, NULL);
    count_game_done(director);
}

static void make_games(Director *director)
{
    director->games_pending = director->fixture_count + 1; // an order may be done at once
    for (int i = 0; i < director->fixture_count; i++) {
        GameOrder *order = allocate(sizeof *order);
        *order = (GameOrder){director, &director->fixtures[i]};
        games_order(director->club->server->games, &order->fixture->game,
                    &(Order){make_game, NULL, on_game_made, order});
    }
    count_game_done(director);
}

// If someone has joined or left meanwhile, the next review will have the round paired again.
static bool store_round(Database *database, void *context, Error *error)
{
    Director *director = context;
    Tournament now;
    if (!tournament_find(database, director->name.text, NULL, &now, error))
        return false;
    if (now.rev == director->tournament.rev) {
        rounds_begin(database, &now, &director->field, director->boards, director->board_count);
        director->news = tournament_news_read(database, now.id);
    }
    return true;
}

static void on_round_stored(void *context, const Error *error)
{
    Director *director = context;
    if (error) {
        end_pass(director, error);
        return;
    }
    tournament_news_send(director->club, &director->news, NULL);
    forget_review(director);
    review(director);
}

static void pair(Task *task)
{
    Director *director = OWNER_OF(task, Director, pairing);
    const Tournament *tournament = &director->tournament;
    director->boards = allocate((director->field.entrant_count + 1) * sizeof(Pairing));
    director->board_count =
        tournament->format == TOURNAMENT_SWISS
            ? pair_swiss(&director->field, director->boards)
            : pair_round_robin(&director->field, tournament->round + 1, director->boards);
}

static void on_paired(Task *task)
{
    Director *director = OWNER_OF(task, Director, pairing);
    store_write(director->club->server->store, store_round, on_round_stored, director);
}

static bool read_field(Database *database, void *context, Error *error)
{
    (void)error;
    Director *director = context;
    director->field = tournament_field(database, director->tournament.id);
    return true;
}

static void on_field_read(void *context, const Error *error)
{
    Director *director = context;
    if (error || director->club->server->stopping) {
        end_pass(director, error);
        return;
    }
    director->pairing = (Task){.lane = LANE_BRIEF, .run = pair, .done = on_paired};
    executor_submit(director->club->server->executor, &director->pairing, NULL);
}

static bool review_in_store(Database *database, void *context, Error *error)
{
    Director *director = context;
    Tournament *tournament = &director->tournament;
    if (!tournament_find(database, director->name.text, NULL, tournament, error))
        return false;
    director->progress =
        rounds_review(database, tournament, &director->fixtures, &director->fixture_count);
    if (director->progress == PROGRESS_GAMES_DUE)
        director->terms = tournament_terms(database, tournament->id);
    else if (director->progress == PROGRESS_ENDED)
        director->news = tournament_news_read(database, tournament->id);
    return true;
}

static void on_reviewed(void *context, const Error *error)
{
    Director *director = context;
    Server *server = director->club->server;
    if (error || server->stopping) {
        end_pass(director, error);
    } else if (director->progress == PROGRESS_GAMES_DUE) {
        make_games(director);
    } else if (director->progress == PROGRESS_ROUND_DUE) {
        query_store(server, NULL, read_field, on_field_read, director);
    } else {
        tournament_news_send(director->club, &director->news, NULL);
        end_pass(director, NULL);
    }
}

static void review(Director *director)
{
    store_write(director->club->server->store, review_in_store, on_reviewed, director);
}

void director_wake(Club *club, const Name *tournament, ClubCall *call)
{
    Director *director = index_find(&club->directors, tournament);
    bool is_new = director == NULL;
    if (is_new) {
        director = allocate(sizeof *director);
        director->name = *tournament;
        director->club = club;
        uv_timer_init(club->server->loop, &director->retry);
        index_add(&club->directors, &director->name);
    }
    if (call)
        list_append(&director->later, &call->link);
    director->again = true;
    if (is_new || uv_is_active((uv_handle_t *)&director->retry)) {
        uv_timer_stop(&director->retry);
        begin_pass(director);
    }
}

void directors_stop(Club *club)
{
    for (size_t place = club->directors.count; place > 0; place--) {
        Director *director = (Director *)club->directors.entries[place - 1];
        if (uv_is_active((uv_handle_t *)&director->retry))
            dismiss(director);
    }
}
