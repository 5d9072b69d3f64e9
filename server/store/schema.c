#include "server/store/schema.h"

#include "protocol/text/buffer.h"

enum { APPLICATION_ID = 0x5153544E }; // "QSTN"

// A full disk or a missing permission must not send anyone looking for a backup.
static bool check_read(Database *database, Error *error)
{
    int failure = database_settle(database, error);
    if (failure == SQLITE_CORRUPT || failure == SQLITE_NOTADB || failure == SQLITE_ERROR)
        refuse(error, ERROR_STORAGE, NULL, "the database is damaged (%s): restore a backup",
               sqlite3_errstr(failure));
    else if (failure == SQLITE_IOERR)
        refuse(error, ERROR_STORAGE, NULL, "%s; is the disk full?", error->message);
    return failure == SQLITE_OK;
}

// The check reads the whole file. A large archive would hold up every start, and every restart in
// the middle of a tournament; damage in it is reported to whoever reads that part.
enum { MOST_BYTES_CHECKED = 128 << 20 };

static int64_t size_of(Database *database)
{
    return database_select_integer(
        database, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", NULL);
}

static bool check_pages(Database *database, Error *error)
{
    int64_t faults = database_select_integer(
        database, "SELECT count(*) FROM pragma_quick_check WHERE quick_check <> 'ok'", NULL);
    return check_read(database, error) &&
           (faults == 0 ||
            refuse(error, ERROR_STORAGE, NULL, "the database is damaged: restore a backup"));
}

static int latest_version(const Migration *const *migrations)
{
    while (migrations[1])
        migrations++;
    return migrations[0]->version;
}

static bool migrate(Database *database, const Migration *const *migrations, int64_t version,
                    Error *error)
{
    Buffer ending = {0};
    buffer_printf(&ending, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                  APPLICATION_ID, latest_version(migrations));
    database_run_script(database, "BEGIN");
    for (; *migrations; migrations++) {
        if ((*migrations)->version <= version)
            continue;
        database_run_script(database, (*migrations)->sql);
        if ((*migrations)->convert)
            (*migrations)->convert(database);
    }
    database_run_script(database, ending.bytes);
    buffer_free(&ending);
    return database_settle(database, error) == SQLITE_OK;
}

bool schema_bring_up_to_date(Database *database, const Migration *const *migrations, Error *error)
{
    int64_t application = database_select_integer(database, "PRAGMA application_id", NULL);
    int64_t version = database_select_integer(database, "PRAGMA user_version", NULL);
    int64_t tables = database_select_integer(database, "SELECT count(*) FROM sqlite_schema", NULL);
    if (!check_read(database, error))
        return false;
    if (version < 0 || (application != APPLICATION_ID && (application || version || tables)))
        return refuse(error, ERROR_STORAGE, NULL, "this is not a Queenstone database");
    int latest = latest_version(migrations);
    if (version > latest)
        return refuse(
            error, ERROR_STORAGE, NULL,
            "a newer Queenstone wrote this database (version %d; this one reads up to %d)",
            (int)version, latest);
    bool worth_checking = version < latest || size_of(database) <= MOST_BYTES_CHECKED;
    return (!worth_checking || check_pages(database, error)) &&
           (version == latest || migrate(database, migrations, version, error));
}
