#include "server/exec/query.h"

#include <stdlib.h>

#include "protocol/text/memory.h"

enum { LOOK_UP_MICROS = 100 };

typedef struct {
    Task task;
    Store *store;
    StoreWork *work;
    StoreDone *done;
    void *context;
    bool succeeded;
} Query;

static void run(Task *task)
{
    Query *query = OWNER_OF(task, Query, task);
    query->succeeded = store_read(query->store, query->work, query->context, &task->work.error);
}

static void on_run(Task *task)
{
    Query *query = OWNER_OF(task, Query, task);
    query->done(query->context, query->succeeded ? NULL : &task->work.error);
    free(query);
}

static Task *new_query(Store *store, StoreWork *work, StoreDone *done, void *context)
{
    Query *query = allocate(sizeof *query);
    *query = (Query){
        {.lane = LANE_READ, .run = run, .done = on_run}, store, work, done, .context = context};
    return &query->task;
}

void query_store(Server *server, Party *party, StoreWork *query, StoreDone *done, void *context)
{
    executor_submit(server->executor, new_query(server->store, query, done, context), party);
}

void look_up_in_store(Server *server, Party *party, StoreWork *query, StoreDone *done,
                      void *context)
{
    Task *task = new_query(server->store, query, done, context);
    task->longest = LOOK_UP_MICROS;
    executor_submit(server->executor, task, party);
}
