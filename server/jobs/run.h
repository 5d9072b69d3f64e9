// Does a job as one task: the op's `run`, after which the same thread writes the result out.
// Loop thread only.
#pragma once

#include "server/jobs/job.h"

extern const Method RUN_METHOD;
