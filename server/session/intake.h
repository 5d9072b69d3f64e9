// Turns a connection's input into requests, a line at a time. A large line is parsed on a worker
// while its connection waits. Loop thread only.
#pragma once

#include "server/net/connection.h"

// False if there is no whole line, or the connection must wait before it takes another.
bool intake_take_line(Connection *connection);

// Answers the half-sent line with `busy`, and drops it.
void intake_refuse_half_line(Connection *connection);

// The connection is closing.
void intake_abandon(Connection *connection);
