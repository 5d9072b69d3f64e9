// Writes CSV (RFC 4180) that a spreadsheet opens as it was meant. Any thread.
#pragma once

#include "protocol/text/buffer.h"

// Each adds a cell to the row that is being written.

// Text that a spreadsheet would take for a formula gets an apostrophe in front. NULL is empty.
void csv_text(Buffer *csv, const char *text);
void csv_number(Buffer *csv, double number);

void csv_end_row(Buffer *csv);
