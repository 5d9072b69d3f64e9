// The server's SQLite file. One thread writes, and commits whatever has queued as one, so the more
// changes there are, the more share each sync. Readers have connections of their own. The store
// knows no table: each part of the server owns its SQL.
#pragma once

#include <uv.h>

#include "server/store/schema.h"

// A transaction or a query. It fails if a statement does, or by returning false with `error` set.
// While it runs, nothing else may change `context`.
typedef bool StoreWork(Database *database, void *context, Error *error);

// On the loop. `error` is NULL on success.
typedef void StoreDone(void *context, const Error *error);

typedef struct Store Store;

typedef struct {
    const char *folder; // NULL for the user's state folder
    bool in_memory;     // in place of a folder: nothing outlasts the process
    const Migration *const *migrations;
    // Optional: reads what the server must know at its start. It may refuse the file.
    StoreWork *read_first;
    void *context;
} StoreSetup;

// Makes the folder and the file if need be, and keeps other servers out of them. It blocks, and
// leaves a file that it refuses as it was.
Store *store_open(uv_loop_t *loop, const StoreSetup *setup, Error *error);

bool store_is_durable(const Store *store);

// For the loop. Transactions run on the writer's thread in the order asked, each whole or not at
// all, and one that fails takes no other with it. `done`, which may be NULL, is called once the
// change is on the disk or has failed; never from this call.
void store_write(Store *store, StoreWork *transaction, StoreDone *done, void *context);

// For any thread but the loop's: see exec/query.h. It sees one moment, with every write that has
// been `done`.
bool store_read(Store *store, StoreWork *query, void *context, Error *error);

// Writes not yet done.
size_t store_pending(const Store *store);

// Nothing may be pending, or reading. The memory goes once the loop has turned again.
void store_close(Store *store);
