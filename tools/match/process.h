// A brain running as a child process, spoken to in lines. One thread owns it.
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "engine/common/control.h"
#include "protocol/gomocup/words.h"

typedef enum { HEARD_LINE, HEARD_NOTHING, HEARD_EXIT } Heard;

// All zeros is a process that is not running.
typedef struct {
    pid_t pid;
    FILE *input; // write commands here; process_hear flushes them
    int output;
    char unread[GOMOCUP_LINE_SIZE];
    size_t unread_start;
    size_t unread_end;
} Process;

// Runs `command` through the shell. Exits if no process can be made.
void process_start(Process *process, const char *command);

// Waits up to `patience` for a line. Time spent suspended does not count, so a match can be paused.
Heard process_hear(Process *process, Micros *patience, char line[GOMOCUP_LINE_SIZE]);

// Sends END, and kills the brain if it is still there a second later.
void process_end(Process *process);
