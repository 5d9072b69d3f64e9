// The copy is made beside its destination and renamed once it is checked and on the disk, so a run
// that fails leaves the last good copy as it was.
#include "server/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <libgen.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/folder.h"

enum { EXIT_USAGE = 2, BUSY_MS = 10000, STEPS_BETWEEN_CHECKS = 1000 };

static const char USAGE[] =
    "Usage: queenstone backup FILE [--data DIR]\n\n"
    "Copies the database to FILE, for its owner alone, while the server runs or not. An\n"
    "earlier copy there is replaced once the new one is whole. Prints nothing unless it fails.\n\n"
    "Options:\n"
    "  --data DIR                    the server's (default ~/.local/state/queenstone)\n";

static volatile sig_atomic_t interrupted;

static void on_signal(int number)
{
    (void)number;
    interrupted = 1;
}

static int is_interrupted(void *context)
{
    (void)context;
    return interrupted;
}

static bool refuse_path(Error *error, const char *action, const char *path, const char *why)
{
    return refuse(error, ERROR_STORAGE, NULL, "cannot %s %s: %s", action, path, why);
}

// A slip of the hand must not replace a database in use, or what is no backup at all. A copy is
// never in WAL mode, and every database that a server has opened is.
static bool may_replace(const char *target, Error *error)
{
    static const char MAGIC[] = "SQLite format 3";
    enum { WRITE_VERSION = 18, WAL_MODE = 2 };
    struct stat status;
    if (stat(target, &status) != 0)
        return true;
    if (!S_ISREG(status.st_mode))
        return refuse_path(error, "replace", target, "it is not a file; name one for the copy");
    char header[WRITE_VERSION + 1] = {0};
    FILE *file = fopen(target, "rb");
    if (!file)
        return refuse_path(error, "replace", target, strerror(errno));
    size_t length = fread(header, 1, sizeof header, file);
    fclose(file);
    if (length > 0 && memcmp(header, MAGIC, sizeof MAGIC) != 0)
        return refuse_path(error, "replace", target, "it is not an earlier backup");
    return header[WRITE_VERSION] != WAL_MODE ||
           refuse_path(error, "replace", target, "it is a server's database, not a backup");
}

// Runs one statement, with `parameter` if it takes one. A row that it gives must say "ok".
static bool run_on(const char *path, const char *sql, const char *parameter, Error *error)
{
    sqlite3 *database;
    sqlite3_stmt *statement = NULL;
    int status = sqlite3_open_v2(path, &database, SQLITE_OPEN_READONLY, NULL);
    if (status == SQLITE_OK) {
        sqlite3_busy_timeout(database, BUSY_MS);
        sqlite3_progress_handler(database, STEPS_BETWEEN_CHECKS, is_interrupted, NULL);
        status = sqlite3_prepare_v2(database, sql, -1, &statement, NULL);
    }
    if (status == SQLITE_OK && parameter)
        status = sqlite3_bind_text(statement, 1, parameter, -1, SQLITE_STATIC);
    if (status == SQLITE_OK)
        status = sqlite3_step(statement);
    const char *outcome = status == SQLITE_DONE  ? "ok"
                          : status == SQLITE_ROW ? (const char *)sqlite3_column_text(statement, 0)
                                                 : sqlite3_errmsg(database);
    bool ok = strcmp(outcome, "ok") == 0 || refuse(error, ERROR_STORAGE, NULL, "%s", outcome);
    sqlite3_finalize(statement);
    sqlite3_close(database);
    return ok;
}

static bool sync_folder_of(const char *path)
{
    Buffer copy = {0};
    buffer_add_text(&copy, path);
    int folder = open(dirname(copy.bytes), O_DIRECTORY | O_CLOEXEC);
    buffer_free(&copy);
    return folder >= 0 && fsync(folder) == 0 && close(folder) == 0;
}

// `draft` is a template for mkstemp, which makes the file for its owner alone.
static bool copy_through(const char *source, char *draft, const char *target, Error *error)
{
    int file = mkstemp(draft);
    if (file < 0)
        return refuse_path(error, "write", target, strerror(errno));
    bool ok = (run_on(source, "VACUUM INTO ?", draft, error) &&
               run_on(draft, "PRAGMA quick_check(1)", NULL, error)) ||
              refuse(error, ERROR_STORAGE, NULL, "cannot copy %s to %s: %s", source, target,
                     error->message);
    if (ok && (fsync(file) != 0 || rename(draft, target) != 0 || !sync_folder_of(target)))
        ok = refuse_path(error, "write", target, strerror(errno));
    if (!ok)
        unlink(draft);
    close(file);
    return ok;
}

static bool back_up(const char *folder, const char *target, Error *error)
{
    Buffer source = {0};
    Buffer draft = {0};
    // With "./", SQLite cannot take a name for a URI.
    buffer_printf(&draft, "%s%s.partial-XXXXXX", target[0] == '/' ? "" : "./", target);
    bool ok = folder_find(folder, &source, error);
    buffer_add_text(&source, "/queenstone.db");
    if (ok && access(source.bytes, R_OK) != 0)
        ok = refuse(error, ERROR_STORAGE, NULL,
                    "cannot read %s: %s; --data names the server's folder", source.bytes,
                    strerror(errno));
    ok = ok && may_replace(target, error) && copy_through(source.bytes, draft.bytes, target, error);
    buffer_free(&source);
    buffer_free(&draft);
    return ok;
}

int backup_command(char **arguments)
{
    static const struct option OPTIONS[] = {
        {"data", required_argument, NULL, 'd'}, {"help", no_argument, NULL, 'h'}, {0}};
    int count = 1;
    for (arguments--; arguments[count];) // getopt_long starts after a name
        count++;
    const char *folder = NULL;
    int found;
    while ((found = getopt_long(count, arguments, "h", OPTIONS, NULL)) == 'd')
        folder = optarg;
    if (found != -1 || optind != count - 1 || !*arguments[optind] || (folder && !*folder)) {
        fputs(USAGE, found == 'h' ? stdout : stderr);
        return found == 'h' ? EXIT_SUCCESS : EXIT_USAGE;
    }

    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    signal(SIGHUP, on_signal);
    signal(SIGXFSZ, SIG_IGN);
    Error error;
    if (back_up(folder, arguments[optind], &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "queenstone: %s\n", error.message);
    return EXIT_FAILURE;
}
