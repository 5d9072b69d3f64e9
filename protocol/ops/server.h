// The ops on the server itself and on jobs: their arguments and their words. The server runs them.
#pragma once

#include "protocol/wire/op.h"

extern const Op OP_PING;
extern const Op OP_HELLO;
extern const Op OP_HELP;
extern const Op OP_STATS;
extern const Op OP_QUIT;

extern const Op OP_JOB_GET;
extern const Op OP_JOB_WAIT;
extern const Op OP_JOB_CANCEL;
extern const Op OP_JOB_LIST;
