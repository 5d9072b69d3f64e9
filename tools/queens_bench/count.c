// Counts one empty board on one thread and prints the total, so that each method and kernel can be
// timed as a process, as a peer is.
#include "engine/queens/counting/count.h"

#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/queens_bench/plain.h"

enum { EXIT_USAGE = 2 };

typedef struct {
    const char *name;
    CountMethod method;
    CountKernel kernel;
} Way;

static const Way WAYS[] = {
    {"join-avx512", COUNT_BY_JOIN, KERNEL_AVX512},
    {"join-avx2", COUNT_BY_JOIN, KERNEL_AVX2},
    {"join-scalar", COUNT_BY_JOIN, KERNEL_SCALAR},
    {"search-avx2", COUNT_BY_SEARCH, KERNEL_AVX2},
    {"search-scalar", COUNT_BY_SEARCH, KERNEL_SCALAR},
};

static _Noreturn void exit_with_usage(void)
{
    fprintf(stderr,
            "Usage: queens-count WAY N\n"
            "Prints the number of solutions of an empty board, for N from 1 to %d.\n"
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

static uint64_t count_by(Way way, int n)
{
    if (way.kernel > count_best_kernel())
        errx(EXIT_FAILURE, "this processor cannot run %s", way.name);
    CountPlan *plan = count_plan_with(&(QueensBoard){.n = n}, way.method, way.kernel);
    Tally tally = {0};
    bool counted = plan != NULL;
    for (uint64_t shard = 0; counted && shard < count_plan_shards(plan); shard++)
        counted = count_shard(plan, shard, &(Control){0}, &tally);
    if (!counted)
        errx(EXIT_FAILURE, "out of memory");
    uint64_t count = count_total(plan, &tally).count;
    count_plan_free(plan);
    return count;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        exit_with_usage();
    char *end;
    long n = strtol(argv[2], &end, 10);
    if (*end != '\0' || n < 1 || n > COUNT_MAX_N)
        exit_with_usage();
    bool plain = strcmp(argv[1], "plain") == 0;
    printf("%" PRIu64 "\n", plain ? plain_count((int)n) : count_by(way_named(argv[1]), (int)n));
    return EXIT_SUCCESS;
}
