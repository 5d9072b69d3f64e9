// What the queens ops share: a board from a request's fields, and queens as JSON and as a drawing.
// The caller owns whatever is returned; any thread.
#pragma once

#include "engine/queens/placement.h"
#include "protocol/wire/op.h"

enum { DIAGRAM_MAX_N = 200 };

// `fixed` and `blocked`.
extern const ArgSpec QUEENS_SQUARE_ARGS[];

// Refuses a square that is off the board.
bool check_squares(const Args *args, Error *error);

// Refuses a column that is off a board of `n`.
bool check_columns(const Args *args, const char *name, int64_t n, Error *error);

// No square is fixed or blocked.
bool is_empty_board(const Args *args);

// The rows with no fixed queen, counting a row that is named twice once.
int32_t open_rows(const Args *args);

QueensBoard board_from_args(const Args *args);
void board_release(QueensBoard *board);

// Null and NO_QUEEN stand for each other. Release the C array with free().
int32_t *columns_from_json(const json_t *array);
json_t *columns_to_json(const int32_t *columns, int32_t n);

// Rows of Q and *, with a newline between one and the next.
json_t *draw_queens(const int32_t *columns, int32_t n);

// As "1 3 0 2", with "-" for an empty row and no line end.
void describe_columns(const json_t *columns, Buffer *text);

// Sets the error and returns NULL.
json_t *out_of_memory(Work *work);
