// Hands each checked request to the part of the server that answers it. Loop thread only.
#pragma once

#include "server/session/request.h"

void dispatch(Request *request);
