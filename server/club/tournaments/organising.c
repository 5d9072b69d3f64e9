// The ops that change tournaments. Each is a transaction, after which the director does whatever
// has become due, and only then is the request answered.
#include <inttypes.h>
#include <math.h>

#include "engine/gomoku/rules/notation.h"
#include "protocol/club/specs.h"
#include "protocol/text/fields.h"
#include "server/club/common/arranging.h"
#include "server/club/players/ratings.h"
#include "server/club/tournaments/audience.h"
#include "server/club/tournaments/director.h"
#include "server/club/tournaments/pairing.h"
#include "server/club/tournaments/rounds.h"
#include "server/games/games.h"
#include "server/session/handlers.h"

enum { MOST_UNFINISHED = 10, SPARE_SWISS_ROUNDS = 2 };

typedef struct {
    ClubCall call;
    int64_t most_entrants;
    json_t *terms; // of a new one
    Tournament tournament;
    TournamentNews news;
    Name game;
} Change;

static void release_change(ClubCall *call)
{
    json_decref(((Change *)call)->terms);
    tournament_news_drop(&((Change *)call)->news);
}

static Change *change_new(Request *request)
{
    Change *change = call_begin(request, sizeof *change);
    change->call.release = release_change;
    change->most_entrants = request->server->options.limits.entrants;
    return change;
}

static Tournament *find(Database *database, ClubCall *call, Error *error)
{
    Tournament *tournament = &((Change *)call)->tournament;
    const char *name = args_string(call->args, "tournament");
    return tournament_find(database, name, "tournament", tournament, error) ? tournament : NULL;
}

static Tournament *find_as_organiser(Database *database, ClubCall *call, Error *error)
{
    Tournament *tournament = find(database, call, error);
    if (!tournament || call->is_admin || (call->caller && call->caller == tournament->organiser))
        return tournament;
    refuse(error, ERROR_NOT_ALLOWED, NULL, "only its organiser or the admin may do that");
    return NULL;
}

static bool read_summary(Database *database, ClubCall *call, Error *error)
{
    (void)error;
    int64_t id = ((Change *)call)->tournament.id;
    call->reply = args_has(call->args, "result") ? tournament_to_json(database, id)
                                                 : tournament_summary(database, id);
    return true;
}

static void answer_with_summary(ClubCall *call)
{
    call_read(call, read_summary, NULL);
}

static void hand_to_director(ClubCall *call)
{
    Change *change = (Change *)call;
    tournament_news_send(call->club, &change->news, call->request->session);
    call->then = answer_with_summary;
    director_wake(call->club, &change->tournament.name, call);
}

static bool add_entrant(Database *database, const Change *change, int64_t player, Error *error)
{
    const Tournament *tournament = &change->tournament;
    int64_t most = change->most_entrants;
    if (tournament->format == TOURNAMENT_ROUND_ROBIN && most > TOURNAMENT_MAX_ROUNDS)
        most = TOURNAMENT_MAX_ROUNDS;
    Rule rule = RULE_FREESTYLE;
    json_t *terms = tournament_terms(database, tournament->id);
    rule_parse(field_string(terms, "rule"), &rule);
    json_decref(terms);
    Rating rating = rating_read(database, player, rule, change->call.date);
    database_run(database, "INSERT OR IGNORE INTO entrants VALUES (?, ?, ?, 0)",
                 SQL_VALUES(sql_integer(tournament->id), sql_integer(player),
                            sql_integer(llround(rating.glicko.rating))));
    return database_select_integer(database, "SELECT count(*) FROM entrants WHERE tournament = ?",
                                   SQL_VALUES(sql_integer(tournament->id))) <= most ||
           refuse(error, ERROR_BUSY, NULL, "the tournament is at its limit of %" PRId64 " entrants",
                  most);
}

static bool check_room_for_another(Database *database, const ClubCall *call, Error *error)
{
    return call->is_admin ||
           database_select_integer(
               database, "SELECT count(*) FROM tournaments WHERE status < ? AND organiser = ?",
               SQL_VALUES(sql_integer(TOURNAMENT_OVER), sql_integer(call->caller))) <
               MOST_UNFINISHED ||
           refuse(error, ERROR_BUSY, NULL,
                  "you are at the limit of %d unfinished tournaments: cancel one first",
                  MOST_UNFINISHED);
}

static void insert_tournament(Database *database, const Change *change, const Name *name,
                              const Digest *request)
{
    const Args *args = change->call.args;
    Buffer terms = {0};
    buffer_add_json(&terms, change->terms);
    database_run(database,
                 "INSERT INTO tournaments (name, title, organiser, format, games, manual, terms,"
                 " request_sha256, created_at, rounds) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 SQL_VALUES(sql_text(name->text), sql_text(args_string(args, "name")),
                            sql_integer(change->call.caller),
                            sql_integer(args_choice(args, "format")),
                            sql_integer(args_integer(args, "games")),
                            sql_integer(args_boolean(args, "manual")), sql_text(terms.bytes),
                            sql_text(request->text), sql_integer(change->call.date),
                            sql_integer(args_integer(args, "rounds"))));
    buffer_free(&terms);
}

static bool make(Database *database, ClubCall *call, Error *error)
{
    Change *change = (Change *)call;
    const char *key = args_string(call->args, "retry_key");
    Name name = key ? name_from_secret('t', key) : name_new('t');
    Digest request = digest_of_request("tournament.new", call->args->values,
                                       (const char *const[]){"retry_key", NULL});
    if (tournament_find(database, name.text, NULL, &change->tournament, &(Error){0}))
        return database_select_integer(
                   database, "SELECT 1 FROM tournaments WHERE name = ? AND request_sha256 = ?",
                   SQL_VALUES(sql_text(name.text), sql_text(request.text))) ||
               refuse(error, ERROR_CONFLICT, "retry_key", "this key has made another tournament");
    if (!check_room_for_another(database, call, error))
        return false;
    insert_tournament(database, change, &name, &request);
    if (!tournament_find(database, name.text, NULL, &change->tournament, error))
        return false;
    const json_t *levels = args_value(call->args, "levels");
    for (size_t i = 0; i < json_array_size(levels); i++)
        if (!add_entrant(database, change, json_integer_value(json_array_get(levels, i)), error))
            return false;
    change->news = tournament_news_read(database, change->tournament.id);
    return true;
}

void answer_tournament_new(Request *request)
{
    Change *change = change_new(request);
    ClubCall *call = &change->call;
    if ((!call->is_admin && !call_needs_player(call)) || !call_may_announce(call))
        return;
    change->terms = arranged_terms_from_args(call->args, NO_PLAYER, &call->error);
    if (!change->terms) {
        call_fail(call);
        return;
    }
    field_set_boolean(change->terms, "hints", false);
    call_write(call, make, hand_to_director);
}

static bool join(Database *database, ClubCall *call, Error *error)
{
    const Tournament *tournament = find(database, call, error);
    if (!tournament)
        return false;
    if (tournament->status == TOURNAMENT_OVER)
        return refuse(error, ERROR_NOT_ALLOWED, NULL, "the tournament is over");
    tournament_save(database, tournament);
    if (database_run(database,
                     "UPDATE entrants SET withdrawn = 0 WHERE tournament = ? AND player = ?",
                     SQL_VALUES(sql_integer(tournament->id), sql_integer(call->caller))))
        return true;
    if (tournament->status == TOURNAMENT_PLAYING && tournament->format != TOURNAMENT_SWISS)
        return refuse(error, ERROR_NOT_ALLOWED, NULL, "a round robin takes no latecomers");
    if (2 * tournament->round > tournament->rounds)
        return refuse(error, ERROR_NOT_ALLOWED, NULL,
                      "the tournament is past halfway, and takes no more latecomers");
    return add_entrant(database, (Change *)call, call->caller, error);
}

void answer_tournament_join(Request *request)
{
    ClubCall *call = &change_new(request)->call;
    if (call_needs_player(call))
        call_write(call, join, hand_to_director);
}

static bool leave(Database *database, ClubCall *call, Error *error)
{
    const Tournament *tournament =
        (call->subject == call->caller ? find : find_as_organiser)(database, call, error);
    if (tournament && tournament->status != TOURNAMENT_OVER)
        rounds_withdraw(database, tournament, call->subject);
    return tournament != NULL;
}

void answer_tournament_leave(Request *request)
{
    ClubCall *call = &change_new(request)->call;
    call->subject = call->caller;
    if (args_has(call->args, "player") ? call_finds_player(call, "player", &call->subject)
                                       : call_needs_player(call))
        call_write(call, leave, hand_to_director);
}

static int usual_swiss_rounds(int entrants)
{
    int rounds = (int)ceil(log2(entrants)) + SPARE_SWISS_ROUNDS;
    return rounds < round_robin_rounds(entrants) ? rounds : round_robin_rounds(entrants);
}

static bool start_first_round(Database *database, Tournament *tournament, Error *error)
{
    int entrants = tournament_count_active(database, tournament->id);
    if (entrants < 2)
        return refuse(error, ERROR_CONFLICT, NULL, "a tournament needs at least two entrants");
    tournament->status = TOURNAMENT_PLAYING;
    if (tournament->format == TOURNAMENT_ROUND_ROBIN)
        tournament->rounds = round_robin_rounds(entrants);
    else if (tournament->rounds == 0)
        tournament->rounds = usual_swiss_rounds(entrants);
    return true;
}

static bool check_next_round(Database *database, const Tournament *tournament, Error *error)
{
    if (tournament->status == TOURNAMENT_OVER)
        return refuse(error, ERROR_CONFLICT, NULL, "the tournament is over");
    if (!tournament->manual)
        return refuse(error, ERROR_CONFLICT, NULL,
                      "the tournament has started, and its rounds follow by themselves");
    return (tournament->released == tournament->round &&
            !database_select_integer(
                database, "SELECT 1 FROM pairings WHERE tournament = ? AND result IS NULL",
                SQL_VALUES(sql_integer(tournament->id)))) ||
           refuse(error, ERROR_CONFLICT, NULL, "round %d is still being played",
                  tournament->released);
}

static bool start(Database *database, ClubCall *call, Error *error)
{
    Tournament *tournament = find_as_organiser(database, call, error);
    if (!tournament)
        return false;
    int64_t meant = args_integer(call->args, "round");
    if (meant && meant <= tournament->released)
        return true;
    if (meant > tournament->released + 1)
        return refuse(error, ERROR_CONFLICT, "round", "the next round is %d",
                      tournament->released + 1);
    if (tournament->status == TOURNAMENT_OPEN ? !start_first_round(database, tournament, error)
                                              : !check_next_round(database, tournament, error))
        return false;
    tournament->released++;
    tournament_save(database, tournament);
    return true;
}

void answer_tournament_start(Request *request)
{
    call_write(&change_new(request)->call, start, hand_to_director);
}

static bool cancel(Database *database, ClubCall *call, Error *error)
{
    Tournament *tournament = find_as_organiser(database, call, error);
    if (!tournament)
        return false;
    bool was_open = tournament->status == TOURNAMENT_OPEN;
    tournament->cancelled = true;
    if (was_open)
        tournament->status = TOURNAMENT_OVER;
    tournament_save(database, tournament);
    if (was_open)
        ((Change *)call)->news = tournament_news_read(database, tournament->id);
    return true;
}

void answer_tournament_cancel(Request *request)
{
    call_write(&change_new(request)->call, cancel, hand_to_director);
}

static bool find_game(Database *database, ClubCall *call, Error *error)
{
    Change *change = (Change *)call;
    const char *given = args_string(call->args, "game");
    if (!find_as_organiser(database, call, error))
        return false;
    return (name_parse('g', given, &change->game) &&
            database_select_integer(
                database, "SELECT 1 FROM pairings WHERE game = ? AND tournament = ? AND started",
                SQL_VALUES(sql_text(change->game.text), sql_integer(change->tournament.id)))) ||
           refuse(error, ERROR_NOT_FOUND, "game", "the tournament has no game \"%.*s\"",
                  TEXT_QUOTE(text_of(given)));
}

static bool end_game(GameState *state, void *context, Error *error)
{
    Outcome result = (Outcome)args_choice(((ClubCall *)context)->args, "result");
    if (state->rev == 0 || state_is_over(state))
        return refuse(error, ERROR_GAME_OVER, NULL, "the game is over");
    state_end(state, VERDICT_ADJUDICATED,
              result == OUTCOME_DRAW ? NO_SEAT : seat_other(state_seat(state, (Color)result)));
    return true;
}

static bool overrule(Database *database, ClubCall *call, Error *error)
{
    const Tournament *tournament = find(database, call, error);
    if (tournament)
        rounds_overrule(database, tournament, &((Change *)call)->game,
                        (Outcome)args_choice(call->args, "result"));
    return tournament != NULL;
}

static void on_game_ended(void *context, Game *game, const Error *error)
{
    (void)game;
    ClubCall *call = context;
    if (!error) {
        hand_to_director(call);
    } else if (error->code == ERROR_GAME_OVER) {
        call_write(call, overrule, hand_to_director);
    } else {
        call->error = *error;
        call_fail(call);
    }
}

static void adjudicate(ClubCall *call)
{
    games_order(call->club->server->games, &((Change *)call)->game,
                &(Order){end_game, NULL, on_game_ended, call});
}

void answer_tournament_adjudicate(Request *request)
{
    call_read(&change_new(request)->call, find_game, adjudicate);
}
