// Reads from the store on a thread of the executor, in a party's turn. Loop thread only.
#pragma once

#include "server/exec/executor.h"
#include "server/store/store.h"

// `party` is NULL for the server's own needs. `done` is never called from this call.
void query_store(Server *server, Party *party, StoreWork *query, StoreDone *done, void *context);

// The same, for a query that only finds a row or two by their keys.
void look_up_in_store(Server *server, Party *party, StoreWork *query, StoreDone *done,
                      void *context);
