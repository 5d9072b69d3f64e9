#include "tools/club_bench/bulk_index.h"

#include <stdlib.h>

#include "protocol/text/memory.h"

enum { ROWS_A_STATEMENT = 100, TERM_COLUMNS = 5 };

// A row of `terms`; or, for a tally, a scope and a result in place of the term and the entry.
typedef struct {
    int64_t key;
    int32_t value;
    Point move;
} Posting;

struct BulkIndex {
    Filing *filings; // by entry
    Posting *postings;
    size_t count;
    Posting *scoped; // of one position
};

BulkIndex *bulk_index_new(int64_t entries, int most_terms)
{
    BulkIndex *bulk = allocate(sizeof *bulk);
    bulk->filings = allocate((entries + 1) * sizeof(Filing));
    bulk->postings = allocate(entries * most_terms * sizeof(Posting));
    bulk->scoped = allocate(entries * FILING_MAX_SCOPES * sizeof(Posting));
    return bulk;
}

void bulk_index_add(BulkIndex *bulk, int64_t entry, const Filing *filing, const Trail *terms)
{
    bulk->filings[entry] = *filing;
    for (int i = 0; i < terms->count; i++)
        bulk->postings[bulk->count++] = (Posting){terms->steps[i].key, entry, terms->steps[i].move};
}

static int compare_by_entry(const void *first, const void *second)
{
    const Posting *a = first;
    const Posting *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->value - b->value;
}

static int compare_by_move(const void *first, const void *second)
{
    const Posting *a = first;
    const Posting *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->move - b->move;
}

static void write_tallies(BulkIndex *bulk, Database *database, const Posting *run, size_t length)
{
    Posting *end = bulk->scoped;
    for (size_t i = 0; i < length; i++) {
        const Filing *filing = &bulk->filings[run[i].value];
        int64_t scopes[FILING_MAX_SCOPES];
        for (int scope = filing_scopes(filing, scopes) - 1; scope >= 0; scope--)
            *end++ = (Posting){scopes[scope], filing->result, run[i].move};
    }
    qsort(bulk->scoped, end - bulk->scoped, sizeof(Posting), compare_by_move);
    for (const Posting *first = bulk->scoped, *next = first; first < end; first = next) {
        int64_t results[OUTCOME_DRAW + 1] = {0};
        for (; next < end && compare_by_move(first, next) == 0; next++)
            results[next->value]++;
        database_run(
            database, "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?)",
            SQL_VALUES(sql_integer(run->key), sql_integer(first->key), sql_integer(first->move),
                       sql_integer(next - first), sql_integer(results[OUTCOME_BLACK]),
                       sql_integer(results[OUTCOME_WHITE]), sql_integer(results[OUTCOME_DRAW])));
    }
}

static void write_terms(const BulkIndex *bulk, Database *database, const Posting *postings,
                        size_t count)
{
    Buffer sql = {0};
    SqlValue values[ROWS_A_STATEMENT * TERM_COLUMNS + 1] = {{0}};
    buffer_add_text(&sql, "INSERT INTO terms VALUES ");
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(&sql, i ? ",(?,?,?,?,?)" : "(?,?,?,?,?)");
        values[TERM_COLUMNS * i] = sql_integer(postings[i].key);
        values[TERM_COLUMNS * i + 1] = sql_integer(postings[i].value);
        values[TERM_COLUMNS * i + 2] = sql_integer(postings[i].move);
        values[TERM_COLUMNS * i + 3] = sql_integer(bulk->filings[postings[i].value].result);
        values[TERM_COLUMNS * i + 4] = sql_integer(bulk->filings[postings[i].value].listed);
    }
    database_run(database, sql.bytes, values);
    buffer_free(&sql);
}

void bulk_index_write(BulkIndex *bulk, Database *database)
{
    qsort(bulk->postings, bulk->count, sizeof(Posting), compare_by_entry);
    const Posting *end = bulk->postings + bulk->count;
    for (const Posting *first = bulk->postings; first < end; first += ROWS_A_STATEMENT)
        write_terms(bulk, database, first,
                    end - first < ROWS_A_STATEMENT ? end - first : ROWS_A_STATEMENT);
    for (const Posting *first = bulk->postings, *next = first; first < end; first = next) {
        while (next < end && next->key == first->key)
            next++;
        if (first->key < 0 && next - first >= TALLY_THRESHOLD)
            write_tallies(bulk, database, first, next - first);
    }
    free(bulk->scoped);
    free(bulk->postings);
    free(bulk->filings);
    free(bulk);
}
