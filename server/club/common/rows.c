#include "server/club/common/rows.h"

#include <string.h>

static json_t *column_to_json(const Rows *rows, int column, bool is_boolean)
{
    switch (sqlite3_column_type(rows->statement, column)) {
    case SQLITE_INTEGER:
        return is_boolean ? json_boolean(row_integer(rows, column))
                          : json_integer(row_integer(rows, column));
    case SQLITE_TEXT:
        return json_string(row_text(rows, column));
    default:
        return json_null();
    }
}

json_t *row_to_json(const Rows *rows)
{
    json_t *object = json_object();
    for (int column = 0; column < sqlite3_column_count(rows->statement); column++) {
        const char *name = sqlite3_column_name(rows->statement, column);
        if (!row_is_null(rows, column) || !strchr(name, '~'))
            json_object_setn_new_nocheck(object, name, strcspn(name, "?~"),
                                         column_to_json(rows, column, strchr(name, '?')));
    }
    return object;
}

json_t *select_object(Database *database, const char *sql, const SqlValue *values)
{
    Rows rows = database_select(database, sql, values);
    return rows_next(&rows) ? row_to_json(&rows) : NULL;
}

json_t *select_objects(Database *database, const char *sql, const SqlValue *values)
{
    json_t *objects = json_array();
    for (Rows rows = database_select(database, sql, values); rows_next(&rows);)
        json_array_append_new(objects, row_to_json(&rows));
    return objects;
}

json_t *page_of(const char *field, json_t *items, int64_t limit)
{
    bool more = json_array_remove(items, limit) == 0;
    return json_pack("{s:o, s:b}", field, items, "more", more);
}
