// The database's tables, their version, and the migrations between versions. One thread at a time.
#pragma once

#include <sqlite3.h>

#include "protocol/text/error.h"

// Makes an empty file ours and migrates an older one, in one transaction. Refuses a file that is
// newer, damaged or another program's.
bool schema_bring_up_to_date(sqlite3 *file, Error *error);
