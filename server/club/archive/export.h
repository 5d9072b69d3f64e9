// An entry as a game record. For the store's queries.
#pragma once

#include "protocol/text/buffer.h"
#include "protocol/wire/args.h"
#include "server/store/database.h"

// Puts the entry's position among a request's arguments; and, where the op takes them and the
// request does not say otherwise, its names, result, date and move times.
bool entry_lend_to(Database *database, int64_t id, Args *args, Error *error);

// Adds it to an SGF collection.
bool entry_write_sgf(Database *database, int64_t id, Buffer *sgf, Error *error);
