// The limits on jobs: how many there may be, and how much memory they may ask for, in all and from
// one party. Loop thread only.
#pragma once

#include "server/jobs/job.h"

// Counts a job, whose cost is known, against the limits; or refuses with `busy` or `too_large`.
// With no `error` it is let in anyway.
bool admission_grant(Job *job, size_t argument_bytes, Error *error);

// Lets a job that keeps its memory have up to `wanted` more: at most half of what others have left
// of a party's share. Returns how much that is.
size_t admission_widen(Job *job, size_t wanted);

// Gives it all back. Does nothing to a job that holds nothing.
void admission_release(Job *job);
