// The `steps` of a textbook search, collected as JSON while it runs, and told in plain words.
// A trace belongs to the search's thread.
#pragma once

#include "engine/queens/textbook/best_first.h"
#include "engine/queens/textbook/min_conflicts.h"
#include "protocol/text/buffer.h"
#include "protocol/wire/spec.h"

enum {
    TRACE_MAX_STEPS = 10000, // of backtracking
    TRACE_MAX_ROWS = 50000,  // of best-first and min-conflicts: their steps, times n
    TRACE_MAX_REPAIRS = 2000,
    TRACE_MAX_BYTES = 32 << 20,
};

typedef struct {
    json_t *steps;       // an array
    Heuristic heuristic; // of best-first
    bool truncated;
} QueensTrace;

extern const ValueSpec QUEENS_STEP_SPEC;

// Min-conflicts has no end of its own, so it ends when its trace is full.
uint64_t trace_most_repairs(int32_t n);

// Callbacks for the searches; `context` is a QueensTrace.
void trace_backtrack_step(void *context, Square square, bool placed);
void trace_expansion(void *context, const Placement *state, const Expansion *expansion);
void trace_repair(void *context, const Repair *repair);

// Adds nothing for a reply without steps.
void describe_steps(const json_t *reply, Buffer *text);
