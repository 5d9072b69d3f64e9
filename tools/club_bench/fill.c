// archive-fill FILE COUNT [--one-by-one]: makes a database with that many made-up rated games.
// Their index is sorted and written at the end, which is several times quicker than filing each
// game as the server does, and gives the same rows.
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/common/random.h"
#include "server/base/elapsed.h"
#include "server/club/archive/entry.h"
#include "server/club/players/accounts.h"
#include "server/migrations.h"
#include "tools/club_bench/bulk_index.h"

enum {
    PLAYERS = 1000,
    SHORTEST = 15,
    LONGEST = 55,
    BOOK_PLIES = 10,
    MS_BETWEEN_GAMES = 30000,
};

static void add_players(Database *database)
{
    for (int number = 1; number <= PLAYERS; number++) {
        char name[sizeof "player -2147483648"];
        snprintf(name, sizeof name, "player %d", number);
        Digest secret = digest_of(token_new().text);
        accounts_add(database, name, &secret, false, date_now());
    }
}

// As in any club, a few play far more than the rest: the first has about a sixteenth of the games.
static int64_t draw_player(Random *random)
{
    double share = random_unit(random);
    return LEVEL_PLAYERS + 1 + (int64_t)(share * share * PLAYERS);
}

// Near an earlier stone. In the opening each position has a few moves that most people choose.
static Point draw_move(Random *random, const Position *position)
{
    if (position->move_count == 0)
        return position_centre(position);
    Random fashion = {position->moves[position->move_count - 1] + 1000 * position->move_count};
    while (random_below(random, 2))
        random_next(&fashion);
    Random *source = position->move_count < BOOK_PLIES ? &fashion : random;
    for (;;) {
        Point near = position->moves[random_below(source, position->move_count)];
        int x = point_x(near) + (int)random_below(source, 5) - 2;
        int y = point_y(near) + (int)random_below(source, 5) - 2;
        if (position_contains(position, x, y) &&
            position_check(position, point_at(x, y)) == MOVE_LEGAL)
            return point_at(x, y);
    }
}

static void add_game(Database *database, Random *random, int64_t date, BulkIndex *bulk)
{
    GameState state = {.rated = true,
                       .clock = {300000, 3000, 0},
                       .entry = name_new('e'),
                       .started_at = date - MS_BETWEEN_GAMES,
                       .acted_at = date};
    for (SeatId seat = HOST; seat <= GUEST; seat++)
        do
            state.seats[seat] = (Seat){SEAT_PERSON, .player = draw_player(random)};
        while (state.seats[HOST].player == state.seats[GUEST].player);

    Position *position = &state.position;
    position_init(position, random_below(random, 4) ? RULE_FREESTYLE : RULE_STANDARD,
                  BOARD_DEFAULT_SIDE, BOARD_DEFAULT_SIDE, BLACK);
    int length = SHORTEST + (int)random_below(random, LONGEST - SHORTEST + 1);
    while (position->move_count < length && position->ending == ENDING_NONE) {
        state.move_ms[position->move_count] = 1 + (int32_t)random_below(random, 9000);
        position_play(position, draw_move(random, position));
    }
    if (!state_is_over(&state))
        state_end(&state, VERDICT_RESIGN, (SeatId)random_below(random, 2));
    Name game = name_new('g');
    Entry entry = entry_of_game(&game, &state, 0);
    if (!bulk) {
        entry_write(database, entry);
        return;
    }
    Trail terms;
    bulk_index_add(bulk, entry_write_row(database, &entry, &terms), &entry.filing, &terms);
}

int main(int argc, char **argv)
{
    bool one_by_one = argc == 4 && strcmp(argv[3], "--one-by-one") == 0;
    if (argc != 3 && !one_by_one)
        errx(EXIT_FAILURE, "usage: archive-fill FILE COUNT [--one-by-one]");
    Database *database = database_connect(argv[1], SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    Error error;
    if (!schema_bring_up_to_date(database, MIGRATIONS, &error))
        errx(EXIT_FAILURE, "%s", error.message);
    database_run_script(database, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                                  "PRAGMA cache_size = -2000000; BEGIN");
    add_players(database);

    int64_t count = strtol(argv[2], NULL, 10);
    int64_t date = date_now() - count * MS_BETWEEN_GAMES;
    BulkIndex *bulk = one_by_one ? NULL : bulk_index_new(count, LONGEST + 1 + TRAIL_SPARE_STEPS);
    for (Random random = {0}; count > 0 && !database_has_failed(database); count--)
        add_game(database, &random, date += MS_BETWEEN_GAMES, bulk);
    if (bulk)
        bulk_index_write(bulk, database);
    database_run_script(database, "COMMIT");
    if (database_settle(database, &error) != SQLITE_OK)
        errx(EXIT_FAILURE, "%s", error.message);
    database_disconnect(database);
    return EXIT_SUCCESS;
}
