// Turns a session's input into requests, a line at a time. A large line is parsed on a thread while
// its session waits. Loop thread only.
#pragma once

#include "server/session/session.h"

// False if there is no whole line, or the session must wait before it takes another.
bool intake_take_line(Session *session);

// Takes one line, or with `op` the body of a request for it. The last must have been parsed.
void intake_take(Session *session, const Op *op, Text line);

// Answers a line that was never read with `busy`.
void intake_refuse_for_memory(Session *session);

// The session is closing.
void intake_abandon(Session *session);
