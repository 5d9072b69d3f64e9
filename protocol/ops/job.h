// What every job shares, and the ops that follow one. The server runs them.
#pragma once

#include "protocol/wire/op.h"

#define JOB_ERRORS ERROR_CANCELLED, ERROR_CONFLICT, ERROR_STORAGE

// `detach` and `retry_key`.
extern const ArgSpec JOB_ARGS[];

extern const ValueSpec JOB_SPEC; // a job as it stands, which is all of a detached job's reply
extern const ValueSpec JOB_ENDING_SPEC; // what an attached job's reply has besides its op's

// These two are written with the id of the request that they lead up to: see protocol/reply.h.
extern const Event EVENT_PROGRESS;
extern const Event EVENT_PART;
