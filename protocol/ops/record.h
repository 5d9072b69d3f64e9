// The ops that read, write and review game records. They run on workers.
#pragma once

#include "protocol/wire/op.h"

extern const Op OP_RECORD_READ;
extern const Op OP_RECORD_WRITE;
extern const Op OP_RECORD_REVIEW;
