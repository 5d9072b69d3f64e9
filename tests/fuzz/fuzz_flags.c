// The command lines of the brain and the tools, one argument a line. Each reader gives settings
// that are within range, or ends the program with its usage status.

#include <getopt.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "clients/gomocup/flags.h"
#include "engine/gomoku/classic/classic.h"
#include "tests/fuzz/fuzz.h"
#include "tools/load/settings.h"
#include "tools/match/options.h"

// The readers are compiled to call these in place of exit and errx.
_Noreturn void fuzz_exit(int status);
_Noreturn void fuzz_errx(int status, const char *format, ...);

static jmp_buf program_ended;

void fuzz_exit(int status)
{
    REQUIRE(status == EXIT_SUCCESS || status == EXIT_USAGE);
    longjmp(program_ended, 1);
}

void fuzz_errx(int status, const char *format, ...)
{
    REQUIRE(status != EXIT_SUCCESS && format[0]);
    fuzz_exit(status);
}

static void check_brain(int argc, char **argv)
{
    Brain brain = {0};
    flags_read(argc, argv, &brain);
    int deepest = brain.classic ? CLASSIC_MAX_DEPTH : SEARCH_MAX_DEPTH;
    REQUIRE(brain.settings.depth >= 0 && brain.settings.depth <= deepest);
    REQUIRE(brain.settings.level >= 0 && brain.settings.level <= LEVEL_MAX);
    REQUIRE(brain.reserve_ms >= 0);
}

static void check_match(int argc, char **argv)
{
    Options options = options_read(argc, argv);
    REQUIRE(options.size >= BOARD_MIN_SIDE && options.size <= BOARD_MAX_SIDE);
    REQUIRE(options.games > 0 && options.count > 0 && options.rule < RULE_COUNT);
    REQUIRE(!options.sprt || options.sprt_elo[0] < options.sprt_elo[1]);
    for (const Side *side = options.sides; !options.make_openings && side < options.sides + SIDES;
         side++)
        REQUIRE(side->command && side->time_ms >= 0 && side->clock_ms >= 0 && side->nodes >= 0);
}

static void check_load(int argc, char **argv)
{
    Settings settings = settings_read(argc, argv);
    REQUIRE(settings.port > 0 && settings.port <= UINT16_MAX && settings.redis_port <= UINT16_MAX);
    REQUIRE(settings.connections > 0 && settings.seconds > 0 && settings.every_ms > 0);
}

static void run_reader(void (*check)(int, char **), const FuzzArguments *arguments)
{
    char *argv[FUZZ_MAX_ARGUMENTS + 2] = {"program"}; // a copy, since getopt reorders it
    memcpy((void *)(argv + 1), (const void *)arguments->each, sizeof arguments->each);
    optind = 0;
    if (setjmp(program_ended) == 0)
        check(arguments->count + 1, argv);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FuzzArguments arguments = fuzz_arguments(fuzz_text(data, size));
    run_reader(check_brain, &arguments);
    run_reader(check_match, &arguments);
    run_reader(check_load, &arguments);
    buffer_free(&arguments.text);
    return 0;
}
