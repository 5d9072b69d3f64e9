// A server's life: making its parts, running the loop, and stopping cleanly on a signal.
#pragma once

#include "server/base/options.h"

// Runs `queenstone serve` to its end, and returns the exit status.
int serve(const Options *options);
