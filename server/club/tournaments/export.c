// A tournament as files: tables for a spreadsheet, and its games as SGF.
#include <stdlib.h>

#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/club/archive/export.h"
#include "server/club/tournaments/csv.h"
#include "server/club/tournaments/standings.h"
#include "server/club/tournaments/tournament.h"

// Without it Excel reads the names in its own code page.
static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static void add_heading(Buffer *csv, const char *const *columns)
{
    for (; *columns; columns++)
        csv_text(csv, *columns);
}

static void add_fields(Buffer *csv, const json_t *object, const char *const *columns)
{
    for (; *columns; columns++) {
        const json_t *value = json_object_get(object, *columns);
        if (json_is_number(value))
            csv_number(csv, json_number_value(value));
        else
            csv_text(csv, json_is_true(value) ? "yes" : json_string_value(value));
    }
}

void tournament_write_games(Database *database, int64_t id, Buffer *file)
{
    static const char *const COLUMNS[] = {"round",  "board", "black", "white", "result",
                                          "reason", "game",  "entry", NULL};
    json_t *tournament = tournament_to_json(database, id);
    const json_t *pairings = json_object_get(tournament, "pairings");
    Buffer csv = {0};
    add_heading(&csv, COLUMNS);
    csv_end_row(&csv);
    for (size_t i = 0; i < json_array_size(pairings); i++) {
        add_fields(&csv, json_array_get(pairings, i), COLUMNS);
        csv_end_row(&csv);
    }
    buffer_printf(file, "%s%s", BYTE_ORDER_MARK, csv.bytes);
    buffer_free(&csv);
    json_decref(tournament);
}

// One game as a cross-table has it: "12b1" is a win, with black, over the player in row 12.
static void add_to_cell(Buffer *cell, const Pairing *game, bool began_black, const int *rows,
                        bool swapped)
{
    if (cell->length > 0)
        buffer_add_char(cell, ' ');
    if (game->white == BYE) {
        buffer_add_text(cell, "bye");
        return;
    }
    buffer_printf(cell, "%d%c", rows[began_black ? game->white : game->black] + 1,
                  began_black != swapped ? 'b' : 'w');
    if (game->result == PAIRING_DRAWN)
        buffer_add_text(cell, "½");
    else if (game->result != PAIRING_UNDECIDED)
        buffer_printf(cell, "%g", pairing_score(game->result, began_black));
}

// By row, then round. The caller frees them.
static Buffer *fill_cells(Database *database, int64_t id, int rounds)
{
    Field field = tournament_field(database, id);
    Standing *standings = standings_count(&field);
    standings_rank(standings, field.entrant_count);
    int *rows = standings_rows(standings, field.entrant_count);

    Buffer *cells = allocate((field.entrant_count * rounds + 1) * sizeof *cells);
    Rows games = database_select(
        database,
        "SELECT round, swapped FROM pairings WHERE tournament = ? ORDER BY round, board, leg",
        SQL_VALUES(sql_integer(id)));
    for (const Pairing *game = field.pairings; rows_next(&games); game++) {
        Buffer *column = cells + row_integer(&games, 0) - 1;
        bool swapped = row_integer(&games, 1);
        add_to_cell(column + rows[game->black] * rounds, game, true, rows, swapped);
        if (game->white != BYE)
            add_to_cell(column + rows[game->white] * rounds, game, false, rows, swapped);
    }
    free(rows);
    free(standings);
    field_free(&field);
    return cells;
}

void tournament_write_cross_table(Database *database, int64_t id, Buffer *file)
{
    static const char *const COLUMNS[] = {"rank",     "player",           "rating",    "points",
                                          "buchholz", "sonneborn_berger", "withdrawn", NULL};
    json_t *tournament = tournament_to_json(database, id);
    const json_t *standings = json_object_get(tournament, "standings");
    int rounds = (int)field_integer(tournament, "round");
    Buffer csv = {0};
    csv_text(&csv, "row");
    add_heading(&csv, COLUMNS);
    for (int round = 1; round <= rounds; round++)
        buffer_printf(&csv, ",\"round %d\"", round);
    csv_end_row(&csv);

    Buffer *cells = fill_cells(database, id, rounds);
    for (size_t row = 0; row < json_array_size(standings); row++) {
        csv_number(&csv, (double)row + 1);
        add_fields(&csv, json_array_get(standings, row), COLUMNS);
        for (Buffer *cell = cells + row * rounds; cell < cells + (row + 1) * rounds; cell++) {
            csv_text(&csv, cell->bytes);
            buffer_free(cell);
        }
        csv_end_row(&csv);
    }
    free(cells);
    buffer_printf(file, "%s%s", BYTE_ORDER_MARK, csv.bytes);
    buffer_free(&csv);
    json_decref(tournament);
}

bool tournament_write_sgf(Database *database, int64_t id, Buffer *sgf, Error *error)
{
    Rows rows = database_select(database,
                                "SELECT entry FROM pairings WHERE tournament = ? AND entry"
                                " ORDER BY round, board, leg",
                                SQL_VALUES(sql_integer(id)));
    while (rows_next(&rows))
        if (!entry_write_sgf(database, row_integer(&rows, 0), sgf, error))
            return false;
    return true;
}
