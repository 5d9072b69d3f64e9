#include "server/club/tournaments/csv.h"

#include <stdbool.h>
#include <string.h>

static void begin_cell(Buffer *csv)
{
    if (csv->length > 0 && csv->bytes[csv->length - 1] != '\n')
        buffer_add_char(csv, ',');
}

// Spreadsheets in East Asia also take the full-width signs.
static bool looks_like_formula(const char *text)
{
    Buffer narrow = {0};
    buffer_add_narrowed(&narrow, text, strlen(text));
    bool formula = narrow.length > 0 && strchr("=+-@\t\r", narrow.bytes[0]);
    buffer_free(&narrow);
    return formula;
}

// Always in quotes, so that a reader that splits at semicolons finds no new cell inside.
void csv_text(Buffer *csv, const char *text)
{
    begin_cell(csv);
    buffer_add_text(csv, text && looks_like_formula(text) ? "\"'" : "\"");
    for (; text && *text; text++) {
        if (*text == '"')
            buffer_add_char(csv, '"');
        buffer_add_char(csv, *text);
    }
    buffer_add_char(csv, '"');
}

void csv_number(Buffer *csv, double number)
{
    begin_cell(csv);
    buffer_printf(csv, "%.10g", number);
}

void csv_end_row(Buffer *csv)
{
    buffer_add_text(csv, "\r\n");
}
