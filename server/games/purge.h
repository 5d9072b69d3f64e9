// Deletes the stored games that have not changed for a time, but none that is in memory or whose
// clock is running. Loop thread only.
#pragma once

#include "server/games/games.h"

// `error` is NULL on success.
typedef void PurgeDone(void *context, int64_t deleted, const Error *error);

// It goes a few games at a time, and gives up if the server is stopping.
void games_purge(Games *games, int64_t seconds, PurgeDone *done, void *context);
