#include "server/jobs/rows.h"

#include "protocol/text/buffer.h"

const Migration JOB_ROWS = {
    1,
    .sql = "CREATE TABLE jobs (name TEXT PRIMARY KEY, live INTEGER NOT NULL,"
           "                   saved_at INTEGER NOT NULL, record TEXT NOT NULL);"
           "CREATE INDEX live_jobs ON jobs (name) WHERE live;",
};

void job_rows_save(Database *database, const Name *name, const json_t *record, bool live)
{
    Buffer text = {0};
    buffer_add_json(&text, record);
    database_run(database,
                 "INSERT INTO jobs (name, record, live, saved_at) VALUES (?1, ?2, ?3, unixepoch())"
                 " ON CONFLICT (name) DO UPDATE SET record = ?2, live = ?3, saved_at = unixepoch()",
                 SQL_VALUES(sql_text(name->text), sql_text(text.bytes), sql_integer(live)));
    buffer_free(&text);
}

bool job_rows_load(Database *database, const Name *name, json_t **record, Error *error)
{
    Rows rows = database_select(database, "SELECT record FROM jobs WHERE name = ?",
                                SQL_VALUES(sql_text(name->text)));
    return !rows_next(&rows) || (*record = json_loads(row_text(&rows, 0), 0, NULL)) ||
           refuse(error, ERROR_STORAGE, NULL, "the stored record is damaged: it is not JSON");
}

void job_rows_add_live_names(Database *database, json_t *names)
{
    for (Rows rows = database_select(database, "SELECT name FROM jobs WHERE live", NULL);
         rows_next(&rows);)
        json_array_append_new(names, json_string(row_text(&rows, 0)));
}

int64_t job_rows_expire_some(Database *database, int64_t seconds, int64_t *after_row)
{
    int64_t first = *after_row;
    *after_row = database_select_integer(
        database,
        "SELECT max(rowid) FROM (SELECT rowid FROM jobs WHERE rowid > ? ORDER BY rowid LIMIT 256)",
        SQL_VALUES(sql_integer(first)));
    return database_run(
        database,
        "DELETE FROM jobs WHERE rowid > ? AND rowid <= ? AND saved_at < unixepoch() - ?"
        " AND NOT live",
        SQL_VALUES(sql_integer(first), sql_integer(*after_row), sql_integer(seconds)));
}
