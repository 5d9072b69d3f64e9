// The ops on the server itself and on jobs, by name, for the server's handlers.
#pragma once

#include "protocol/wire/op.h"

extern const Op SERVER_OPS[];
extern const Op STATS_OPS[];
extern const Op JOB_OPS[];

#define OP_PING SERVER_OPS[0]
#define OP_HELLO SERVER_OPS[1]
#define OP_QUIT SERVER_OPS[2]
#define OP_STATS STATS_OPS[0]
#define OP_JOB_GET JOB_OPS[0]
#define OP_JOB_WAIT JOB_OPS[1]
#define OP_JOB_CANCEL JOB_OPS[2]
#define OP_JOB_LIST JOB_OPS[3]
