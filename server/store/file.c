#include "server/store/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/base/elapsed.h"
#include "server/store/folder.h"

enum {
    USUAL_LOG_PAGES = 1000,
    LONG_LOG_PAGES = 4000,
    INSIST_EVERY_MS = 5000,
    READER_PATIENCE_MS = 20,
};

// A savepoint's copies of pages stay in memory, and a log that has grown long is cut back to 8 MiB.
static const char SETTINGS[] = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                               "PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 8388608";

// The log can start again only at a moment when no reader needs it. Queries that overlap leave no
// such moment, so now and then the writer waits for them; but not for long, in case of a backup.
static int fold_log_in(void *context, sqlite3 *handle, const char *name, int pages)
{
    StoreFile *file = context;
    if (pages >= USUAL_LOG_PAGES)
        sqlite3_wal_checkpoint_v2(handle, name, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    if (pages >= LONG_LOG_PAGES && has_passed(file->insisted_at, INSIST_EVERY_MS, clock_now())) {
        file->insisted_at = clock_now();
        sqlite3_busy_timeout(handle, READER_PATIENCE_MS);
        sqlite3_wal_checkpoint_v2(handle, name, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
        sqlite3_busy_timeout(handle, DATABASE_LOCK_PATIENCE_MS);
    }
    return SQLITE_OK;
}

// Whoever can read the file learns the names of games and jobs. Its log takes the same mode.
static void create_privately(const char *path)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file >= 0)
        close(file);
}

static bool has_log(const char *path)
{
    Buffer log = {0};
    buffer_printf(&log, "%s-wal", path);
    bool found = access(log.bytes, F_OK) == 0;
    buffer_free(&log);
    return found;
}

static bool connect_to(StoreFile *file, const char *path, const StoreSetup *setup, Error *error)
{
    Database *writer = database_connect(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    file->writer = writer;
    if (database_settle(writer, error) != SQLITE_OK)
        return false;
    if (sqlite3_db_readonly(database_handle(writer), "main"))
        return refuse(error, ERROR_STORAGE, NULL, "this user may not write to the database");
    if (!schema_bring_up_to_date(writer, setup->migrations, error))
        return false;
    bool read = !setup->read_first || setup->read_first(writer, setup->context, error);
    if (database_settle(writer, error) != SQLITE_OK || !read)
        return false;
    database_run_script(writer, SETTINGS);
    // A read opens the log, so that it is the writer's to remove.
    database_select_integer(writer, "PRAGMA user_version", NULL);
    sqlite3_wal_hook(database_handle(writer), fold_log_in, file);
    return database_settle(writer, error) == SQLITE_OK;
}

static bool open_in_folder(StoreFile *file, const StoreSetup *setup, Error *error)
{
    file->lock = folder_claim(setup->folder, &file->path, error);
    if (file->lock < 0)
        return false;
    buffer_add_text(&file->path, "/queenstone.db");
    const char *path = file->path.bytes;
    create_privately(path);
    bool had_log = has_log(path);
    if (connect_to(file, path, setup, error))
        return true;
    // Closing would fold the log that a crash left into a file that we must leave alone.
    if (had_log && database_handle(file->writer))
        sqlite3_db_config(database_handle(file->writer), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    return refuse(error, ERROR_STORAGE, NULL, "%s: %s", path, error->message);
}

bool store_file_open(StoreFile *file, const StoreSetup *setup, Error *error)
{
    *file = (StoreFile){.lock = -1};
    bool opened = setup->in_memory ? connect_to(file, ":memory:", setup, error)
                                   : open_in_folder(file, setup, error);
    if (!opened)
        store_file_close(file);
    return opened;
}

void store_file_close(StoreFile *file)
{
    if (file->writer)
        database_disconnect(file->writer);
    if (file->lock >= 0)
        close(file->lock);
    buffer_free(&file->path);
}
