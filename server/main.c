// The command line: which command, and its help.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "engine/gomoku/search/bench.h"
#include "protocol/schema/openapi.h"
#include "protocol/text/memory.h"
#include "server/backup.h"
#include "server/base/elapsed.h"
#include "server/cluster/worker.h"
#include "server/serve.h"

enum { EXIT_USAGE = 2 };

static int run_serve(char **arguments)
{
    Options options;
    switch (options_parse(&options, arguments)) {
    case OPTIONS_READ:
        return serve(&options);
    case OPTIONS_HELP:
        printf("Usage: queenstone serve [OPTION]...\n\n"
               "Serves gomoku games and N-queens jobs as JSON Lines or plain words.\n\n"
               "Options:\n");
        options_print_help(&options, stdout);
        return EXIT_SUCCESS;
    default:
        return EXIT_USAGE;
    }
}

static int run_worker(char **arguments)
{
    Options options;
    switch (options_parse_worker(&options, arguments)) {
    case OPTIONS_READ:
        return work_for_cluster(&options);
    case OPTIONS_HELP:
        printf("Usage: queenstone worker --nats URL [OPTION]...\n\n"
               "Counts queens and searches gomoku moves for the servers on a NATS broker.\n\n"
               "Options:\n");
        options_print_help(&options, stdout);
        return EXIT_SUCCESS;
    default:
        return EXIT_USAGE;
    }
}

// For a command that takes no arguments, and was given one.
static int explain(const char *argument, const char *usage)
{
    bool asked = strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
    fputs(usage, asked ? stdout : stderr);
    return asked ? EXIT_SUCCESS : EXIT_USAGE;
}

static int run_schema(char **arguments)
{
    if (*arguments)
        return explain(*arguments,
                       "Usage: queenstone schema\n\n"
                       "Prints every request, reply, event and error as an OpenAPI document.\n");
    json_t *document = openapi_document();
    bool written =
        json_dumpf(document, stdout, JSON_INDENT(2)) == 0 && puts("") >= 0 && fflush(stdout) == 0;
    json_decref(document);
    if (!written)
        perror("queenstone: cannot write the schema");
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run_bench(char **arguments)
{
    if (*arguments)
        return explain(
            *arguments,
            "Usage: queenstone bench\n\n"
            "Runs a fixed set of searches on one thread. The node count is the engine's\n"
            "signature: it is the same on every machine.\n");
    BenchResult result;
    if (!bench_run(BENCH_DEFAULT_DEPTH, &result)) {
        fprintf(stderr, "queenstone: out of memory\n");
        return EXIT_FAILURE;
    }
    double seconds = (double)result.time / (MICROS_PER_MS * MS_PER_SECOND);
    printf("%d positions in %.2f s\n%" PRIu64 " nodes %.0f nps\n", result.positions, seconds,
           result.nodes, (double)result.nodes / seconds);
    return EXIT_SUCCESS;
}

static const struct {
    const char *name;
    const char *summary;
    int (*run)(char **arguments);
} COMMANDS[] = {
    {"serve", "run the server", run_serve},
    {"worker", "lend this machine to the servers on a NATS broker", run_worker},
    {"backup", "copy the database, even while the server runs", backup_command},
    {"schema", "print the protocol as an OpenAPI document", run_schema},
    {"bench", "print the gomoku engine's signature and speed", run_bench},
};

static void print_usage(FILE *out)
{
    fprintf(out, "Usage: queenstone COMMAND [OPTION]...\n\nCommands:\n");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        fprintf(out, "  %-8s %s\n", COMMANDS[i].name, COMMANDS[i].summary);
    fprintf(out, "\n\"queenstone COMMAND --help\" lists a command's options, and \"queenstone "
                 "--version\"\nprints the version.\n");
}

int main(int count, char **arguments)
{
    const char *command = count > 1 ? arguments[1] : "";
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--version") == 0) {
            printf("queenstone %s\n", QUEENSTONE_VERSION);
            return EXIT_SUCCESS;
        }
    }
    if (strcmp(command, "--help") == 0 || strcmp(command, "-h") == 0 ||
        strcmp(command, "help") == 0) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(command, COMMANDS[i].name) == 0)
            return COMMANDS[i].run(arguments + 2);
    if (*command)
        fprintf(stderr, "queenstone: there is no command \"%s\"\n\n", command);
    print_usage(stderr);
    return EXIT_USAGE;
}
