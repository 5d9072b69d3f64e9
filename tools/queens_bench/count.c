// Counts one empty board on one thread and prints the total, so that each method and kernel can be
// timed as a process, as a peer is. Or it samples the count, as `queens.count` does with
// `estimate`.
#include "engine/queens/counting/estimate.h"

#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/queens/split/counter.h"
#include "tools/queens_bench/plain.h"

enum { EXIT_USAGE = 2 };

typedef struct {
    const char *name;
    CountMethod method;
    CountKernel kernel;
} Way;

static const Way WAYS[] = {
    {"split-avx512", COUNT_BY_SPLIT, KERNEL_AVX512},
    {"split-avx2", COUNT_BY_SPLIT, KERNEL_AVX2},
    {"split-scalar", COUNT_BY_SPLIT, KERNEL_SCALAR},
    {"search-avx2", COUNT_BY_SEARCH, KERNEL_AVX2},
    {"search-scalar", COUNT_BY_SEARCH, KERNEL_SCALAR},
};

static _Noreturn void exit_with_usage(void)
{
    fprintf(stderr,
            "Usage: queens-count WAY N [SECONDS [TIMES]]\n"
            "Prints the number of solutions of an empty board, for N from 1 to %d.\n"
            "With SECONDS, samples for that much CPU time, TIMES over, and prints lines of JSON.\n"
            "WAY is ours (what the server would choose), plain (the baseline), or one of:\n",
            COUNT_MAX_N);
    for (size_t i = 0; i < sizeof WAYS / sizeof *WAYS; i++)
        fprintf(stderr, "  %s\n", WAYS[i].name);
    exit(EXIT_USAGE);
}

static Way way_named(const char *name)
{
    if (strcmp(name, "ours") == 0)
        return (Way){name, COUNT_FASTEST, count_best_kernel()};
    for (size_t i = 0; i < sizeof WAYS / sizeof *WAYS; i++) {
        if (strcmp(WAYS[i].name, name) == 0)
            return WAYS[i];
    }
    exit_with_usage();
}

static CountPlan *plan_for(Way way, int n)
{
    if (way.kernel > count_best_kernel())
        errx(EXIT_FAILURE, "this processor cannot run %s", way.name);
    CountPlan *plan = count_plan_with(&(QueensBoard){.n = n}, way.method, way.kernel);
    if (!plan)
        errx(EXIT_FAILURE, "out of memory");
    return plan;
}

static void insist_on(ShardStatus status)
{
    if (status != SHARD_COUNTED)
        errx(EXIT_FAILURE, status == SHARD_OVERFLOW ? "a cell overflowed" : "out of memory");
}

static void print_count(CountPlan *plan)
{
    Tally tally = {0};
    insist_on(count_shards(plan, &(uint64_t){0}, count_plan_shards(plan), &(Control){0}, &tally));
    printf("%" PRIu64 "\n", count_total(plan, &tally).count);
}

static void print_forecast(CountPlan *plan, double seconds, Random *random)
{
    Forecast forecast = {0};
    // A deadline is by the clock, so on a busy machine it takes several.
    double until = thread_seconds() + seconds;
    do {
        Control control = {.deadline = clock_now() + (Micros)((until - thread_seconds()) * 1e6)};
        insist_on(count_forecast(plan, random, &control, &forecast));
    } while (thread_seconds() < until);
    Estimate total = estimate_from(&forecast.solutions);
    Estimate time = estimate_from(&forecast.seconds);
    printf("{\"count\": [%.17g, %.17g, %.17g], \"seconds\": [%g, %g, %g], \"bytes\": %zu}\n",
           total.low, total.value, total.high, time.low, time.value, time.high,
           count_plan_shard_bytes(plan).most);
}

static double number_from(const char *text, double least, double most)
{
    char *end;
    double number = strtod(text, &end);
    if (*end != '\0' || !(number >= least && number <= most))
        exit_with_usage();
    return number;
}

int main(int argc, char **argv)
{
    if (argc < 3 || argc > 5)
        exit_with_usage();
    int n = (int)number_from(argv[2], 1, COUNT_MAX_N);
    if (argc == 3 && strcmp(argv[1], "plain") == 0) {
        printf("%" PRIu64 "\n", plain_count(n));
        return EXIT_SUCCESS;
    }
    CountPlan *plan = plan_for(way_named(argv[1]), n);
    if (argc == 3) {
        print_count(plan);
    } else {
        Random random = {random_mix((uint64_t)clock_now())};
        double seconds = number_from(argv[3], 0, INT32_MAX);
        for (int left = argc == 5 ? (int)number_from(argv[4], 1, INT32_MAX) : 1; left > 0; left--)
            print_forecast(plan, seconds, &random);
    }
    count_plan_free(plan);
    return EXIT_SUCCESS;
}
