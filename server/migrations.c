#include "server/migrations.h"

#include "server/games/rows.h"
#include "server/jobs/rows.h"

const Migration *const MIGRATIONS[] = {
    &GAME_ROWS,
    &JOB_ROWS,
    &CLOCK_ROWS,
    NULL,
};
