// The op that proves a forced win. It runs on workers.
#pragma once

#include "protocol/wire/op.h"

extern const Op OP_POSITION_SOLVE;
