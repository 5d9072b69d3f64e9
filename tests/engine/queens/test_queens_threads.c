#include <pthread.h>

#include "engine/queens/counting/count.h"
#include "tests/unit.h"

enum { THREADS = 3 };

typedef struct {
    CountPlan *plan;
    uint64_t first_shard;
    Tally tally;
} Share;

static void *count_share(void *context)
{
    Share *share = context;
    for (uint64_t shard = share->first_shard; shard < count_plan_shards(share->plan);
         shard += THREADS)
        count_shards(share->plan, &(uint64_t){shard}, shard + 1, &(Control){0}, &share->tally);
    return NULL;
}

static void threads_share_one_plan(void **state)
{
    (void)state;
    for (CountMethod method = COUNT_BY_SEARCH; method <= COUNT_BY_SPLIT; method++) {
        CountPlan *plan = count_plan_with(&(QueensBoard){.n = 13}, method, count_best_kernel());
        pthread_t threads[THREADS];
        Share shares[THREADS];
        for (int i = 0; i < THREADS; i++) {
            shares[i] = (Share){plan, .first_shard = (uint64_t)i};
            assert_false(pthread_create(&threads[i], NULL, count_share, &shares[i]));
        }
        Tally sum = {0};
        for (int i = 0; i < THREADS; i++) {
            pthread_join(threads[i], NULL);
            tally_add(&sum, &shares[i].tally);
        }
        assert_int_equal(count_total(plan, &sum).count, 73712);
        assert_int_equal(count_total(plan, &sum).unique, 9233);
        count_plan_free(plan);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_share_one_plan)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
