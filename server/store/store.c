#include "server/store/store.h"

#include <inttypes.h>
#include <stdlib.h>

#include "protocol/text/buffer.h"
#include "protocol/text/memory.h"
#include "server/base/log.h"
#include "server/base/mailbox.h"

typedef enum { OPERATION_SAVE, OPERATION_ERASE, OPERATION_LOAD } OperationKind;

typedef struct {
    Link link;
    OperationKind kind;
    Shelf shelf;
    Name name;
    json_t *record;
    RecordMaker *make; // for a save with no record
    bool live;
    Error error;
    StoreDone *done;
    void *context;
} Operation;

struct Store {
    Database *database; // the thread's own
    uv_thread_t thread;
    Mailbox finished;
    size_t pending;

    uv_mutex_t lock; // guards the three below
    List queued;
    int64_t expire_seconds; // of a pass that has been asked for and not begun, else 0
    bool closing;
    uv_cond_t changed;
};

static bool write_one(Database *database, const Operation *operation, Error *error)
{
    if (operation->kind == OPERATION_ERASE)
        return database_erase(database, operation->shelf, &operation->name, error);
    Buffer text = {0};
    json_t *made = operation->make ? operation->make(operation->context) : NULL;
    buffer_add_json(&text, made ? made : operation->record);
    json_decref(made);
    bool saved = database_save(database, operation->shelf, &operation->name, buffer_text(&text),
                               operation->live, error);
    buffer_free(&text);
    return saved;
}

// All of them reach the disk, or none does.
static void write_together(Database *database, List *writes)
{
    Error error = {0};
    bool written = database_begin(database, &error);
    list_foreach (link, writes)
        written = written && write_one(database, OWNER_OF(link, Operation, link), &error);
    if (written && database_commit(database, &error))
        return;
    database_roll_back(database);
    log_event(LOG_ERROR, "%zu changes were refused: %s", writes->count, error.message);
    list_foreach (link, writes)
        OWNER_OF(link, Operation, link)->error = error;
}

// Nothing is loaded while a write to it is pending, so the loads may all come after the writes.
static void carry_out(Store *store, List *batch)
{
    List writes = {0};
    list_foreach (link, batch)
        if (OWNER_OF(link, Operation, link)->kind != OPERATION_LOAD)
            list_append(&writes, link);
    if (writes.count > 0)
        write_together(store->database, &writes);
    mailbox_post_all(&store->finished, &writes);

    list_foreach (link, batch) {
        Operation *load = OWNER_OF(link, Operation, link);
        load->record = database_load(store->database, load->shelf, &load->name, &load->error);
    }
    mailbox_post_all(&store->finished, batch);
}

static void go_on_expiring(Database *database, Expiry *expiry)
{
    Error error = {0};
    if (database_expire_some(database, expiry, &error))
        return;
    if (error.code)
        log_event(LOG_ERROR, "old records were not deleted: %s", error.message);
    else if (expiry->deleted > 0)
        log_event(LOG_INFO, "deleted %" PRId64 " old records", expiry->deleted);
    *expiry = (Expiry){0};
}

// Waits until there is something to do. False once the store is closing.
static bool take_work(Store *store, List *batch, Expiry *expiry)
{
    uv_mutex_lock(&store->lock);
    while (!store->queued.first && !store->expire_seconds && !expiry->seconds && !store->closing)
        uv_cond_wait(&store->changed, &store->lock);
    list_take_all(batch, &store->queued);
    if (!expiry->seconds)
        expiry->seconds = store->expire_seconds;
    store->expire_seconds = 0;
    bool closing = store->closing;
    uv_mutex_unlock(&store->lock);
    return !closing;
}

static void keep_store(void *argument)
{
    Store *store = argument;
    List batch = {0};
    Expiry expiry = {0};
    while (take_work(store, &batch, &expiry)) {
        carry_out(store, &batch);
        if (expiry.seconds)
            go_on_expiring(store->database, &expiry);
    }
}

static void on_finished(Mailbox *mailbox, Link *link)
{
    OWNER_OF(mailbox, Store, finished)->pending--;
    Operation *operation = OWNER_OF(link, Operation, link);
    if (operation->done)
        operation->done(operation->context,
                        operation->kind == OPERATION_LOAD ? operation->record : NULL,
                        operation->error.code ? &operation->error : NULL);
    json_decref(operation->record);
    free(operation);
}

static void submit(Store *store, const Operation *wanted)
{
    Operation *operation = allocate(sizeof *operation);
    *operation = *wanted;
    store->pending++;
    if (!store->database) {
        mailbox_post(&store->finished, &operation->link);
        return;
    }
    uv_mutex_lock(&store->lock);
    list_append(&store->queued, &operation->link);
    uv_mutex_unlock(&store->lock);
    uv_cond_signal(&store->changed);
}

void store_save(Store *store, Shelf shelf, const Name *name, json_t *record, bool live,
                StoreDone *done, void *context)
{
    submit(store, &(Operation){.kind = OPERATION_SAVE,
                               .shelf = shelf,
                               .name = *name,
                               .record = record,
                               .live = live,
                               .done = done,
                               .context = context});
}

void store_make_and_save(Store *store, Shelf shelf, const Name *name, RecordMaker *make, bool live,
                         StoreDone *done, void *context)
{
    submit(store, &(Operation){.kind = OPERATION_SAVE,
                               .shelf = shelf,
                               .name = *name,
                               .make = make,
                               .live = live,
                               .done = done,
                               .context = context});
}

void store_erase(Store *store, Shelf shelf, const Name *name, StoreDone *done, void *context)
{
    submit(store, &(Operation){.kind = OPERATION_ERASE,
                               .shelf = shelf,
                               .name = *name,
                               .done = done,
                               .context = context});
}

void store_load(Store *store, Shelf shelf, const Name *name, StoreDone *done, void *context)
{
    submit(store, &(Operation){.kind = OPERATION_LOAD,
                               .shelf = shelf,
                               .name = *name,
                               .done = done,
                               .context = context});
}

void store_expire(Store *store, int64_t seconds)
{
    uv_mutex_lock(&store->lock);
    store->expire_seconds = seconds;
    uv_mutex_unlock(&store->lock);
    uv_cond_signal(&store->changed);
}

Store *store_new(uv_loop_t *loop, Database *database)
{
    Store *store = allocate(sizeof *store);
    store->database = database;
    mailbox_open(&store->finished, loop, on_finished);
    uv_mutex_init(&store->lock);
    uv_cond_init(&store->changed);
    if (database && uv_thread_create(&store->thread, keep_store, store) != 0)
        abort(); // out of memory, as in allocate()
    return store;
}

bool store_is_durable(const Store *store)
{
    return store->database != NULL;
}

size_t store_pending(const Store *store)
{
    return store->pending;
}

void store_close(Store *store)
{
    if (store->database) {
        uv_mutex_lock(&store->lock);
        store->closing = true;
        uv_cond_signal(&store->changed);
        uv_mutex_unlock(&store->lock);
        uv_thread_join(&store->thread);
        database_close(store->database);
    }
    uv_cond_destroy(&store->changed);
    uv_mutex_destroy(&store->lock);
    mailbox_close(&store->finished, store);
}
