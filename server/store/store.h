// Where games and detached jobs are kept, as JSON records by name. One thread does all the disk
// work, in the order asked, and commits whatever has queued as one transaction.
// Call these on the loop thread; each `done` is called there later, never at once.
#pragma once

#include <jansson.h>
#include <uv.h>

#include "protocol/text/error.h"
#include "server/base/secret.h"
#include "server/store/database.h"

// `record` is lent, and NULL unless a load found one. `error` is NULL on success.
typedef void StoreDone(void *context, json_t *record, const Error *error);

typedef struct Store Store;

// Takes over `database`. With NULL, every write succeeds and every load finds nothing.
Store *store_new(uv_loop_t *loop, Database *database);

// Whether it keeps anything. If not, a save needs no record.
bool store_is_durable(const Store *store);

// Takes the reference to `record`, which must not change until `done`. A `live` record has
// something under way, and is loaded when the server starts.
void store_save(Store *store, Shelf shelf, const Name *name, json_t *record, bool live,
                StoreDone *done, void *context);

// The same, but the store's thread makes the record, which spares the loop. What `make` reads of
// `context` must not change until `done`.
typedef json_t *RecordMaker(const void *context);
void store_make_and_save(Store *store, Shelf shelf, const Name *name, RecordMaker *make, bool live,
                         StoreDone *done, void *context);

void store_erase(Store *store, Shelf shelf, const Name *name, StoreDone *done, void *context);
void store_load(Store *store, Shelf shelf, const Name *name, StoreDone *done, void *context);

// Deletes games and ended jobs last saved more than `seconds` ago, a few at a time between the
// other operations. It does not count as pending.
void store_expire(Store *store, int64_t seconds);

// Operations not yet done.
size_t store_pending(const Store *store);

// Nothing may be pending. The memory goes once the loop has turned again.
void store_close(Store *store);
