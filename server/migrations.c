#include "server/migrations.h"

#include "server/club/archive/entry.h"
#include "server/club/players/accounts.h"
#include "server/club/tournaments/tournament.h"
#include "server/games/rows.h"
#include "server/jobs/rows.h"

const Migration *const MIGRATIONS[] = {
    &GAME_ROWS,         &JOB_ROWS, &CLOCK_ROWS, &ACCOUNTS_MIGRATION, &TOURNAMENTS_MIGRATION,
    &ARCHIVE_MIGRATION, NULL,
};
