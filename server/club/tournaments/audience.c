#include "server/club/tournaments/audience.h"

#include <stdlib.h>

#include "protocol/club/specs.h"
#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/club/common/notice.h"
#include "server/club/common/rows.h"
#include "server/club/tournaments/tournament.h"
#include "server/exec/query.h"

enum {
    MOST_WATCHES = 64, // of one session
    LEAST_PAUSE_MS = 100,
    BYTES_PER_MS = 500, // a large tournament is sent less often
};

typedef struct {
    Name name; // first, for the index
    Club *club;
    List watches;
    bool is_reading;
    Notice notice;
    uv_timer_t pause; // active for a while after each event
} Audience;

typedef struct {
    Audience *audience;
    Session *session;
    bool is_behind; // it has not been sent the latest change
    bool is_due;    // it will be sent what is being read
    Link in_audience;
    Link in_session;
} Watch;

TournamentNews tournament_news_read(Database *database, int64_t id)
{
    return (TournamentNews){
        tournament_summary(database, id),
        select_objects(database, "SELECT player FROM entrants WHERE tournament = ?",
                       SQL_VALUES(sql_integer(id))),
    };
}

void tournament_news_drop(TournamentNews *news)
{
    json_decref(news->summary);
    json_decref(news->entrants);
    *news = (TournamentNews){0};
}

void tournament_news_send(Club *club, TournamentNews *news, const Session *except)
{
    if (!news->summary)
        return;
    Notice notice = {&EVENT_TOURNAMENT_STATUS, json_incref(news->summary), .except = except};
    notice_send_to_watchers(&notice, club);
    for (size_t i = 0; i < json_array_size(news->entrants); i++) {
        int64_t id = field_integer(json_array_get(news->entrants, i), "player");
        const Player *player = players_with_id(club->server->players, id);
        if (player)
            list_foreach (link, &player->sessions)
                if (!OWNER_OF(link, Session, in_player)->in_club_watchers.list)
                    notice_send(&notice, OWNER_OF(link, Session, in_player));
    }
    notice_free(&notice);
    tournament_news_drop(news);
}

static void serve(Audience *audience);

static void on_pause_over(uv_timer_t *timer)
{
    serve(OWNER_OF(timer, Audience, pause));
}

static bool read_tournament(Database *database, void *context, Error *error)
{
    Audience *audience = context;
    Tournament tournament;
    if (!tournament_find(database, audience->name.text, NULL, &tournament, error))
        return false;
    audience->notice =
        (Notice){&EVENT_TOURNAMENT, .fields = tournament_to_json(database, tournament.id)};
    notice_prepare(&audience->notice);
    return true;
}

static void on_read(void *context, const Error *error)
{
    Audience *audience = context;
    list_foreach (link, &audience->watches) {
        Watch *watch = OWNER_OF(link, Watch, in_audience);
        if (watch->is_due && !error)
            notice_send(&audience->notice, watch->session);
        watch->is_behind |= watch->is_due && error;
        watch->is_due = false;
    }
    uv_timer_start(&audience->pause, on_pause_over,
                   LEAST_PAUSE_MS + audience->notice.lines[0].length / BYTES_PER_MS, 0);
    notice_free(&audience->notice);
    audience->is_reading = false;
    serve(audience);
}

static void free_audience(uv_handle_t *pause)
{
    free(OWNER_OF(pause, Audience, pause));
}

// Does whatever can be done now, which may be to free it.
static void serve(Audience *audience)
{
    if (audience->is_reading)
        return;
    if (audience->watches.count == 0) {
        index_remove(&audience->club->audiences, &audience->name);
        uv_close((uv_handle_t *)&audience->pause, free_audience);
        return;
    }
    if (uv_is_active((uv_handle_t *)&audience->pause) || audience->club->server->stopping)
        return;
    bool any_clogged = false;
    list_foreach (link, &audience->watches) {
        Watch *watch = OWNER_OF(link, Watch, in_audience);
        watch->is_due = watch->is_behind && !session_is_clogged(watch->session);
        watch->is_behind &= !watch->is_due;
        any_clogged |= watch->is_behind;
        audience->is_reading |= watch->is_due;
    }
    if (audience->is_reading)
        query_store(audience->club->server, NULL, read_tournament, on_read, audience);
    else if (any_clogged)
        uv_timer_start(&audience->pause, on_pause_over, LEAST_PAUSE_MS, 0);
}

static bool is_of(const Watch *watch, const Name *tournament)
{
    return strcmp(watch->audience->name.text, tournament->text) == 0;
}

bool audience_join(Club *club, const Name *tournament, Session *session, Error *error)
{
    list_foreach (link, &session->tournament_watches)
        if (is_of(OWNER_OF(link, Watch, in_session), tournament))
            return true;
    if (session->tournament_watches.count >= MOST_WATCHES)
        return refuse(error, ERROR_BUSY, NULL,
                      "this connection is at its limit of %d tournaments: unwatch one first",
                      MOST_WATCHES);
    Audience *audience = index_find(&club->audiences, tournament);
    if (!audience) {
        audience = allocate(sizeof *audience);
        *audience = (Audience){*tournament, .club = club};
        uv_timer_init(club->server->loop, &audience->pause);
        index_add(&club->audiences, &audience->name);
    }
    Watch *watch = allocate(sizeof *watch);
    *watch = (Watch){audience, .session = session};
    list_append(&audience->watches, &watch->in_audience);
    list_append(&session->tournament_watches, &watch->in_session);
    return true;
}

void audience_leave(Session *session, const Name *tournament)
{
    list_foreach (link, &session->tournament_watches) {
        Watch *watch = OWNER_OF(link, Watch, in_session);
        Audience *audience = watch->audience;
        if (tournament && !is_of(watch, tournament))
            continue;
        list_remove(&watch->in_audience);
        list_remove(&watch->in_session);
        free(watch);
        serve(audience);
    }
}

void audience_note_change(Club *club, const Name *tournament)
{
    Audience *audience = index_find(&club->audiences, tournament);
    if (!audience)
        return;
    list_foreach (link, &audience->watches)
        OWNER_OF(link, Watch, in_audience)->is_behind = true;
    serve(audience);
}
