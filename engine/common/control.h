// How a caller ends a search early: a flag that another thread may raise, and a deadline.
// The caller owns the flag, which must outlive the search. Any thread.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

// Microseconds on the monotonic clock.
typedef int64_t Micros;

enum { MICROS_PER_MS = 1000 };

// All zeros means "run to the end".
typedef struct {
    const atomic_bool *stop; // may be NULL
    Micros deadline;         // 0 for none
} Control;

Micros clock_now(void);

bool control_stopped(const Control *control);

// Stopped, or past the deadline. Reads the clock, so poll it about once a millisecond.
bool control_expired(const Control *control);
