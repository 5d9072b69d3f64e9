// The `steps` of a textbook search, collected as JSON while it runs, and told in plain words.
// A trace belongs to the search's thread.
#pragma once

#include "engine/queens/textbook/best_first.h"
#include "protocol/text/buffer.h"

enum {
    TRACE_MAX_STEPS = 10000, // of backtracking
    TRACE_MAX_ROWS = 50000,  // of best-first: its steps, times n
    TRACE_MAX_BYTES = 24 << 20,
};

typedef struct {
    json_t *steps; // an array
    bool truncated;
} QueensTrace;

// Callbacks for the two searches; `context` is a QueensTrace.
void trace_backtrack_step(void *context, Square square, bool placed);
void trace_expansion(void *context, const Placement *state, const Expansion *expansion);

// Adds nothing for a reply without steps.
void describe_steps(const json_t *reply, Buffer *text);
