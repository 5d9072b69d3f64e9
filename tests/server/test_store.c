#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "protocol/text/buffer.h"
#include "server/store/store.h"
#include "tests/unit.h"

static const Migration WORDS = {1, .sql = "CREATE TABLE words (word TEXT PRIMARY KEY)"};

static uv_loop_t loop;
static Store *store;
static char folder[64];
static uv_sem_t writer_is_held;
static uv_sem_t writer_may_go;

typedef struct {
    const char *words[2];
    bool refuses;
    ErrorCode outcome;
} Writing;

static bool add_words(Database *database, void *context, Error *error)
{
    const Writing *writing = context;
    for (int i = 0; i < 2; i++)
        database_run(database, "INSERT INTO words VALUES (?)",
                     SQL_VALUES(sql_text(writing->words[i])));
    return !writing->refuses || refuse(error, ERROR_CONFLICT, NULL, "no");
}

static void note_outcome(void *context, const Error *error)
{
    ((Writing *)context)->outcome = error ? error->code : ERROR_NONE;
}

static bool hold_writer(Database *database, void *context, Error *error)
{
    bool added = add_words(database, context, error);
    uv_sem_post(&writer_is_held);
    uv_sem_wait(&writer_may_go);
    return added;
}

static bool list_words(Database *database, void *context, Error *error)
{
    (void)error;
    for (Rows rows = database_select(database, "SELECT word FROM words ORDER BY word", NULL);
         rows_next(&rows);)
        buffer_add_text(context, row_text(&rows, 0));
    return true;
}

static void assert_words(const char *expected)
{
    Buffer words = {0};
    Error error;
    assert_true(store_read(store, list_words, &words, &error));
    assert_string_equal(buffer_text(&words), expected);
    buffer_free(&words);
}

static void finish_writing(void)
{
    uv_sem_post(&writer_may_go);
    while (store_pending(store) > 0)
        uv_run(&loop, UV_RUN_ONCE);
}

static int open_store(void **state)
{
    snprintf(folder, sizeof folder, "/tmp/queenstone-test-XXXXXX");
    uv_loop_init(&loop);
    uv_sem_init(&writer_is_held, 0);
    uv_sem_init(&writer_may_go, 0);
    StoreSetup setup = {mkdtemp(folder), .in_memory = *state != NULL,
                        .migrations = (const Migration *[]){&WORDS, NULL}};
    Error error;
    store = store_open(&loop, &setup, &error);
    return store == NULL;
}

static int close_store(void **state)
{
    (void)state;
    store_close(store);
    uv_run(&loop, UV_RUN_DEFAULT);
    char path[sizeof folder + sizeof "/queenstone.db"];
    snprintf(path, sizeof path, "%s/queenstone.db", folder);
    unlink(path);
    return rmdir(folder) || uv_loop_close(&loop);
}

static void one_refused_transaction_in_a_batch_fails_no_other(void **state)
{
    (void)state;
    store_write(store, hold_writer, NULL, &(Writing){.words = {"a", "b"}});
    uv_sem_wait(&writer_is_held); // so that the rest queue up as one batch
    Writing batch[] = {
        {.words = {"c", "d"}}, {.words = {"X", "Y"}, .refuses = true},
        {.words = {"e", "f"}}, {.words = {"Z", "c"}}, // breaks a constraint, half-way
        {.words = {"g", "h"}},
    };
    const ErrorCode expected[] = {ERROR_NONE, ERROR_CONFLICT, ERROR_NONE, ERROR_STORAGE,
                                  ERROR_NONE};
    for (int i = 0; i < 5; i++) {
        batch[i].outcome = ERROR_INTERNAL;
        store_write(store, add_words, note_outcome, &batch[i]);
    }
    finish_writing();
    for (int i = 0; i < 5; i++)
        assert_int_equal(batch[i].outcome, expected[i]);
    assert_words("abcdefgh");
}

static void a_query_waits_for_no_write_and_sees_none_unfinished(void **state)
{
    (void)state;
    store_write(store, hold_writer, NULL, &(Writing){.words = {"a", "b"}});
    uv_sem_wait(&writer_is_held);
    assert_words("");
    finish_writing();
    assert_words("ab");
}

static void a_query_cannot_write(void **state)
{
    (void)state;
    Error error;
    assert_false(store_read(store, add_words, &(Writing){.words = {"a", "b"}}, &error));
    assert_int_equal(error.code, ERROR_STORAGE);
    assert_words("");
}

int main(void)
{
    static bool in_memory = true;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(one_refused_transaction_in_a_batch_fails_no_other,
                                        open_store, close_store),
        cmocka_unit_test_prestate_setup_teardown(one_refused_transaction_in_a_batch_fails_no_other,
                                                 open_store, close_store, &in_memory),
        cmocka_unit_test_setup_teardown(a_query_waits_for_no_write_and_sees_none_unfinished,
                                        open_store, close_store),
        cmocka_unit_test_setup_teardown(a_query_cannot_write, open_store, close_store),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
