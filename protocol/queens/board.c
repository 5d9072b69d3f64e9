#include "protocol/queens/board.h"

#include <inttypes.h>
#include <stdlib.h>

#include "protocol/text/memory.h"

const ArgSpec QUEENS_SQUARE_ARGS[] = {
    {"fixed", ARG_SQUARES, .summary = "queens already placed, each [row, column] from 0"},
    {"blocked", ARG_SQUARES, .summary = "squares not to use, each [row, column] from 0"},
    {0},
};

static Square square_at(const json_t *squares, size_t index)
{
    const json_t *pair = json_array_get(squares, index);
    return (Square){(int32_t)json_integer_value(json_array_get(pair, 0)),
                    (int32_t)json_integer_value(json_array_get(pair, 1))};
}

bool check_squares(const Args *args, Error *error)
{
    int64_t n = args_integer(args, "n");
    for (const ArgSpec *spec = QUEENS_SQUARE_ARGS; spec->name; spec++) {
        const json_t *squares = args_value(args, spec->name);
        for (size_t i = 0; i < json_array_size(squares); i++) {
            Square square = square_at(squares, i);
            if (square.row >= n || square.column >= n)
                return refuse(error, ERROR_BAD_ARGUMENT, spec->name,
                              "%s has [%d, %d], which is off the board: rows and columns run from "
                              "0 to %" PRId64,
                              spec->name, square.row, square.column, n - 1);
        }
    }
    return true;
}

bool check_columns(const Args *args, const char *name, int64_t n, Error *error)
{
    const json_t *columns = args_value(args, name);
    for (size_t row = 0; row < json_array_size(columns); row++) {
        int64_t column = json_integer_value(json_array_get(columns, row));
        if (column >= n)
            return refuse(error, ERROR_BAD_ARGUMENT, name,
                          "%s[%zu] is %" PRId64
                          ", which is off the board: columns run from 0 to %" PRId64,
                          name, row, column, n - 1);
    }
    return true;
}

bool is_empty_board(const Args *args)
{
    return json_array_size(args_value(args, "fixed")) == 0 &&
           json_array_size(args_value(args, "blocked")) == 0;
}

int32_t open_rows(const Args *args)
{
    int32_t open = (int32_t)args_integer(args, "n");
    const json_t *fixed = args_value(args, "fixed");
    if (json_array_size(fixed) == 0)
        return open;
    uint64_t *filled = allocate(((size_t)open / WORD_BITS + 1) * sizeof *filled);
    for (size_t i = 0; i < json_array_size(fixed); i++) {
        int32_t row = square_at(fixed, i).row;
        if (!bitset_has(filled, row)) {
            bitset_flip(filled, row);
            open--;
        }
    }
    free(filled);
    return open;
}

static const Square *read_squares(const json_t *array, size_t *count)
{
    *count = json_array_size(array);
    Square *squares = allocate((*count + 1) * sizeof *squares);
    for (size_t i = 0; i < *count; i++)
        squares[i] = square_at(array, i);
    return squares;
}

QueensBoard board_from_args(const Args *args)
{
    QueensBoard board = {.n = (int32_t)args_integer(args, "n")};
    board.fixed = read_squares(args_value(args, "fixed"), &board.fixed_count);
    board.blocked = read_squares(args_value(args, "blocked"), &board.blocked_count);
    return board;
}

void board_release(QueensBoard *board)
{
    free((void *)board->fixed);
    free((void *)board->blocked);
}

int32_t *columns_from_json(const json_t *array)
{
    int32_t *columns = allocate((json_array_size(array) + 1) * sizeof *columns);
    for (size_t row = 0; row < json_array_size(array); row++) {
        const json_t *column = json_array_get(array, row);
        columns[row] = json_is_null(column) ? NO_QUEEN : (int32_t)json_integer_value(column);
    }
    return columns;
}

json_t *columns_to_json(const int32_t *columns, int32_t n)
{
    json_t *array = json_array();
    for (int32_t row = 0; row < n; row++)
        json_array_append_new(array,
                              columns[row] == NO_QUEEN ? json_null() : json_integer(columns[row]));
    return array;
}

json_t *draw_queens(const int32_t *columns, int32_t n)
{
    Buffer drawing = {0};
    for (int32_t row = 0; row < n; row++) {
        if (row > 0)
            buffer_add_char(&drawing, '\n');
        for (int32_t column = 0; column < n; column++)
            buffer_add_char(&drawing, column == columns[row] ? 'Q' : '*');
    }
    return buffer_into_json(&drawing);
}

void describe_columns(const json_t *columns, Buffer *text)
{
    for (size_t row = 0; row < json_array_size(columns); row++) {
        const json_t *column = json_array_get(columns, row);
        if (row > 0)
            buffer_add_char(text, ' ');
        if (json_is_null(column))
            buffer_add_char(text, '-');
        else
            buffer_printf(text, "%" JSON_INTEGER_FORMAT, json_integer_value(column));
    }
}

json_t *out_of_memory(Work *work)
{
    refuse(&work->error, ERROR_BUSY, NULL, "the server is short of memory for this board");
    return NULL;
}
