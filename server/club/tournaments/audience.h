// Who hears of a tournament. Its watchers get the whole of it after changes, no faster than they
// read it; its entrants and the club's watchers get its news. Loop thread only, but for reading
// news.
#pragma once

#include "server/club/common/club.h"
#include "server/store/database.h"

// That a tournament has been made, has begun a round, or has ended. All zeros is no news.
typedef struct {
    json_t *summary;
    json_t *entrants; // their ids
} TournamentNews;

TournamentNews tournament_news_read(Database *database, int64_t id);

// Each leaves no news. `except` may be NULL.
void tournament_news_send(Club *club, TournamentNews *news, const Session *except);
void tournament_news_drop(TournamentNews *news);

// Refuses at the limit on the session's watches.
bool audience_join(Club *club, const Name *tournament, Session *session, Error *error);

// `tournament` is NULL for all that it watches.
void audience_leave(Session *session, const Name *tournament);

void audience_note_change(Club *club, const Name *tournament);
