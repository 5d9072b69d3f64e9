#include "tools/match/process.h"

#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SLICE_MS = 50, END_PATIENCE_MS = 1000 };

void process_start(Process *process, const char *command)
{
    int to_child[2];
    int from_child[2];
    char *script;
    // With exec, the process that we may have to kill is the brain and not its shell.
    if (pipe2(to_child, O_CLOEXEC) != 0 || pipe2(from_child, O_CLOEXEC) != 0 ||
        asprintf(&script, "exec %s", command) < 0)
        err(EXIT_FAILURE, "cannot start %s", command);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, to_child[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from_child[1], STDOUT_FILENO);
    *process = (Process){.input = fdopen(to_child[1], "w"), .output = from_child[0]};
    char *arguments[] = {"sh", "-c", script, NULL};
    if (process->input == NULL ||
        posix_spawn(&process->pid, "/bin/sh", &actions, NULL, arguments, environ) != 0)
        errx(EXIT_FAILURE, "cannot start %s", command);
    posix_spawn_file_actions_destroy(&actions);
    free(script);
    close(to_child[0]);
    close(from_child[1]);
}

static Heard fill(Process *process, Micros *patience)
{
    const Micros longest_slice = (Micros)2 * SLICE_MS * MICROS_PER_MS;
    while (*patience > 0) {
        Micros start = clock_now();
        struct pollfd output = {.fd = process->output, .events = POLLIN};
        int ready = poll(&output, 1, SLICE_MS);
        Micros waited = clock_now() - start + 1;
        *patience -= waited < longest_slice ? waited : longest_slice;
        if (ready <= 0)
            continue;
        ssize_t count = read(process->output, process->unread, sizeof process->unread);
        if (count <= 0)
            return HEARD_EXIT;
        process->unread_start = 0;
        process->unread_end = (size_t)count;
        return HEARD_LINE;
    }
    return HEARD_NOTHING;
}

Heard process_hear(Process *process, Micros *patience, char line[GOMOCUP_LINE_SIZE])
{
    fflush(process->input); // a brain that has gone shows in its output
    for (GomocupLine gathered = {0};;) {
        Heard heard =
            process->unread_start < process->unread_end ? HEARD_LINE : fill(process, patience);
        if (heard != HEARD_LINE)
            return heard;
        const char *whole = gomocup_line_add(&gathered, process->unread[process->unread_start++]);
        if (whole != NULL) {
            snprintf(line, GOMOCUP_LINE_SIZE, "%s", whole);
            return HEARD_LINE;
        }
    }
}

void process_end(Process *process)
{
    if (process->pid == 0)
        return;
    fputs("END\r\n", process->input);
    fclose(process->input);
    Micros patience = (Micros)END_PATIENCE_MS * MICROS_PER_MS;
    while (fill(process, &patience) == HEARD_LINE)
        continue;
    kill(process->pid, SIGKILL);
    waitpid(process->pid, NULL, 0);
    close(process->output);
    *process = (Process){0};
}
