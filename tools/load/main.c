// queenstone-load: an open-loop load generator. It fails if a well-behaved client is ever refused,
// dropped or left unanswered.

#include <err.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "tools/load/roles.h"

enum {
    SETTLING_MS = 100, // to make the clients before the first is due
    OVERTIME_SECONDS = 60,
    LONGEST_GAME_MOVES = 113,
};

static void raise_descriptor_limit(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

static void give_up(uv_timer_t *timer)
{
    Run *run = timer->data;
    fprintf(stderr, "fault: %d clients are still unanswered\n", run->unfinished);
    run->faults++;
    uv_stop(run->loop);
}

static void limit_time(Run *run)
{
    static uv_timer_t timer;
    const Settings *settings = &run->settings;
    uint64_t ms = (uint64_t)(settings->seconds + OVERTIME_SECONDS) * 1000 +
                  (uint64_t)settings->every_ms * (settings->to_the_end ? LONGEST_GAME_MOVES : 2);
    uv_timer_init(run->loop, &timer);
    timer.data = run;
    uv_timer_start(&timer, give_up, ms, 0);
}

static void play(Run *run)
{
    run->start = clock_now() + (Micros)(SETTLING_MS + run->settings.every_ms) * MICROS_PER_MS;
    run->end = run->start + (Micros)run->settings.seconds * MICROS_PER_SECOND;
    probes_start(run);
    players_start(run);
    rogues_start(run);
    greedy_start(run);
    uv_run(run->loop, UV_RUN_DEFAULT);
    rogues_report();
    greedy_report(run);
    probes_report();
    players_report(run);
}

int main(int argc, char **argv)
{
    static Run run;
    run = (Run){.loop = uv_default_loop(), .settings = settings_read(argc, argv)};
    if (run.settings.greedy && !greedy_is_known(run.settings.greedy))
        errx(2, "there are no greedy clients called \"%s\": see --help", run.settings.greedy);
    run.random.state = (uint64_t)run.settings.seed;
    signal(SIGPIPE, SIG_IGN);
    raise_descriptor_limit();
    limit_time(&run);
    if (run.settings.ping)
        pingers_measure(&run);
    else
        play(&run);
    printf("%" PRId64 " faults\n", run.faults);
    return run.faults ? EXIT_FAILURE : EXIT_SUCCESS;
}
