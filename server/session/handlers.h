// Declares the functions that handlers.def names. Each answers its request exactly once, now or
// later. Loop thread only.
#pragma once

#include "server/session/request.h"

#define ANSWER(op, function) void function(Request *request);
#define ACT(...)
#define VISIT(...)
#include "server/session/handlers.def"
#undef ANSWER
#undef ACT
#undef VISIT
