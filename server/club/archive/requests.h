// The archive's part in ops that are not its own. Loop thread only.
#pragma once

#include "server/session/request.h"

// For an op with a `run` that has been given `entry`: hands the request on to a job, with the
// entry's game among its arguments.
void archive_lend_entry(Request *request);
