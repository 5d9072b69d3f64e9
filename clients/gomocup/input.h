// The manager's lines, read on a thread of their own so that YXSTOP and END can end a search.
// One other thread takes the lines. An Input lasts until the process exits.
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "engine/common/control.h"
#include "protocol/gomocup/words.h"

enum { INPUT_QUEUE_LINES = 1024 };

typedef struct {
    char text[GOMOCUP_LINE_SIZE];
    bool stops;
} InputLine;

typedef struct {
    atomic_bool stop;     // raised while a waiting line wants the search to end
    atomic_bool has_news; // raised while any line waits, and once the input has ended

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t changed;
    InputLine lines[INPUT_QUEUE_LINES];
    size_t added;
    size_t taken;
    Micros taken_at;
    bool is_yixin;
    int stops_waiting;
    bool closed;
} Input;

// Starts reading standard input. `input` must be all zeros.
bool input_start(Input *input);

// Waits for the next line. False at the end of the input.
bool input_take(Input *input, char line[GOMOCUP_LINE_SIZE]);
