// Hands each checked request to the part of the server that answers it. Loop thread only.
#pragma once

#include "server/session/request.h"

// Call it once, before any request. It ends the process if an op has nothing to answer it.
void handlers_prepare(void);

void dispatch(Request *request);
