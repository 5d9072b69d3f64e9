// Does a job as one task: the op's `run` in the pool, which also writes the result out. A long
// hint or analysis may go to the cluster instead. Loop thread only.
#pragma once

#include "server/jobs/job.h"

extern const Method RUN_METHOD;

// What the server allows a task. The task's `run` adds the worker's searcher.
Work work_for_task(const Server *server, const Task *task, Micros arrival);

// Writes a reply's fields into a result, in the forms that the command may need, and frees them.
// Any thread.
void run_write_result(const Command *command, json_t *fields, Result *result);
