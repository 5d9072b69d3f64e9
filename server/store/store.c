#include "server/store/store.h"

#include <assert.h>
#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/base/log.h"
#include "server/base/mailbox.h"
#include "server/store/file.h"

// A sync and the waking of the loop cost more than many changes do, so while changes keep coming,
// commits are kept apart, the further the larger they are. A client that is alone never waits.
enum { PAUSE_PER_CHANGE_MICROS = 500, LONGEST_PAUSE_MICROS = 4000 };

typedef struct {
    Link link;
    StoreWork *run;
    StoreDone *done;
    void *context;
    Error error;
} Transaction;

typedef struct {
    Link link;
    Database *database;
} Reader;

struct Store {
    StoreFile file;
    uv_thread_t thread;
    Mailbox finished;
    size_t pending;

    uv_mutex_t writer_lock; // a database in memory has no other connection to read with

    uv_mutex_t readers_lock;
    List idle_readers;

    uv_mutex_t queue_lock; // guards the two below
    List queued;
    bool closing;
    uv_cond_t changed;
};

static bool perform(Database *database, StoreWork *work, void *context, Error *error)
{
    bool accepted = work(database, context, error);
    return database_settle(database, error) == SQLITE_OK && accepted;
}

static bool is_in_transaction(Database *database)
{
    return !sqlite3_get_autocommit(database_handle(database));
}

// False if its failure has cost the whole batch, as a full disk can.
static bool run_under_savepoint(Database *database, Transaction *transaction)
{
    database_run(database, "SAVEPOINT one", NULL);
    if (!perform(database, transaction->run, transaction->context, &transaction->error)) {
        assert(transaction->error.code);
        if (!is_in_transaction(database))
            return false;
        if (transaction->error.code == ERROR_STORAGE)
            log_event(LOG_ERROR, "a change was refused: %s", transaction->error.message);
        database_run(database, "ROLLBACK TO one", NULL);
    }
    database_run(database, "RELEASE one", NULL);
    return true;
}

static bool commit(Database *database, List *batch, Error *error)
{
    database_run(database, "BEGIN IMMEDIATE", NULL);
    list_foreach (link, batch) {
        Transaction *transaction = OWNER_OF(link, Transaction, link);
        if (database_has_failed(database))
            break;
        if (!run_under_savepoint(database, transaction)) {
            *error = transaction->error;
            return false;
        }
    }
    database_run(database, "COMMIT", NULL);
    return database_settle(database, error) == SQLITE_OK;
}

static void write_together(Database *database, List *batch)
{
    Error error;
    if (commit(database, batch, &error))
        return;
    log_event(LOG_ERROR, "%zu changes were refused: %s", batch->count, error.message);
    list_foreach (link, batch)
        OWNER_OF(link, Transaction, link)->error = error;
    if (is_in_transaction(database))
        database_run(database, "ROLLBACK", NULL);
    database_settle(database, &error);
}

// Waits until there is something to write. False once the store is closing.
static bool take_batch(Store *store, List *batch)
{
    uv_mutex_lock(&store->queue_lock);
    while (!store->queued.first && !store->closing)
        uv_cond_wait(&store->changed, &store->queue_lock);
    list_take_all(batch, &store->queued);
    uv_mutex_unlock(&store->queue_lock);
    return batch->count > 0;
}

static void let_batch_gather(Micros last_began, size_t last_count)
{
    Micros pause = (Micros)last_count * PAUSE_PER_CHANGE_MICROS;
    Micros left =
        last_began + (pause < LONGEST_PAUSE_MICROS ? pause : LONGEST_PAUSE_MICROS) - clock_now();
    if (left > 0)
        nanosleep(&(struct timespec){.tv_nsec = left * 1000}, NULL);
}

static void keep_writing(void *argument)
{
    Store *store = argument;
    for (List batch = {0}; take_batch(store, &batch);) {
        Micros began = clock_now();
        size_t count = batch.count;
        uv_mutex_lock(&store->writer_lock);
        write_together(store->file.writer, &batch);
        uv_mutex_unlock(&store->writer_lock);
        mailbox_post_all(&store->finished, &batch);
        if (count > 1 && store_is_durable(store))
            let_batch_gather(began, count);
    }
}

static void on_finished(Mailbox *mailbox, Link *link)
{
    OWNER_OF(mailbox, Store, finished)->pending--;
    Transaction *transaction = OWNER_OF(link, Transaction, link);
    if (transaction->done)
        transaction->done(transaction->context,
                          transaction->error.code ? &transaction->error : NULL);
    free(transaction);
}

void store_write(Store *store, StoreWork *transaction, StoreDone *done, void *context)
{
    Transaction *queued = allocate(sizeof *queued);
    *queued = (Transaction){.run = transaction, .done = done, .context = context};
    store->pending++;
    uv_mutex_lock(&store->queue_lock);
    list_append(&store->queued, &queued->link);
    uv_mutex_unlock(&store->queue_lock);
    uv_cond_signal(&store->changed);
}

static void close_reader(Reader *reader)
{
    database_disconnect(reader->database);
    free(reader);
}

static Reader *take_reader(Store *store)
{
    uv_mutex_lock(&store->readers_lock);
    Link *idle = list_take_first(&store->idle_readers);
    uv_mutex_unlock(&store->readers_lock);
    if (idle)
        return OWNER_OF(idle, Reader, link);
    Reader *reader = allocate(sizeof *reader);
    reader->database = database_connect(store->file.path.bytes, SQLITE_OPEN_READONLY);
    return reader;
}

static bool read_from_file(Store *store, StoreWork *query, void *context, Error *error)
{
    Reader *reader = take_reader(store);
    database_run(reader->database, "BEGIN", NULL);
    bool read = perform(reader->database, query, context, error);
    database_run(reader->database, "ROLLBACK", NULL);
    if (database_has_failed(reader->database)) { // it never opened, or has met a fault
        close_reader(reader);
        return read;
    }
    uv_mutex_lock(&store->readers_lock);
    list_insert(&store->idle_readers, NULL, &reader->link);
    uv_mutex_unlock(&store->readers_lock);
    return read;
}

bool store_read(Store *store, StoreWork *query, void *context, Error *error)
{
    if (store_is_durable(store))
        return read_from_file(store, query, context, error);
    uv_mutex_lock(&store->writer_lock);
    bool read = perform(store->file.writer, query, context, error);
    uv_mutex_unlock(&store->writer_lock);
    return read;
}

Store *store_open(uv_loop_t *loop, const StoreSetup *setup, Error *error)
{
    Store *store = allocate(sizeof *store);
    if (!store_file_open(&store->file, setup, error)) {
        free(store);
        return NULL;
    }
    mailbox_open(&store->finished, loop, on_finished);
    uv_mutex_init(&store->writer_lock);
    uv_mutex_init(&store->readers_lock);
    uv_mutex_init(&store->queue_lock);
    uv_cond_init(&store->changed);
    if (uv_thread_create(&store->thread, keep_writing, store) != 0)
        abort(); // out of memory, as in allocate()
    return store;
}

bool store_is_durable(const Store *store)
{
    return store->file.path.length > 0;
}

size_t store_pending(const Store *store)
{
    return store->pending;
}

void store_close(Store *store)
{
    assert(store->pending == 0);
    uv_mutex_lock(&store->queue_lock);
    store->closing = true;
    uv_cond_signal(&store->changed);
    uv_mutex_unlock(&store->queue_lock);
    uv_thread_join(&store->thread);

    // The writer goes last, since only it can fold the log into the file.
    for (Link *link; (link = list_take_first(&store->idle_readers));)
        close_reader(OWNER_OF(link, Reader, link));
    store_file_close(&store->file);
    uv_cond_destroy(&store->changed);
    uv_mutex_destroy(&store->queue_lock);
    uv_mutex_destroy(&store->readers_lock);
    uv_mutex_destroy(&store->writer_lock);
    mailbox_close(&store->finished, store);
}
