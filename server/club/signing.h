// Signing sessions in and out, and what follows from it: who is online, whose challenges lapse, and
// who holds which seats. Loop thread only.
#pragma once

#include "server/club/common/club.h"

// Signs it out of any other player first.
void sign_in(Session *session, Player *player);

// Does nothing to a session that is not signed in.
void sign_out(Session *session);

// Tells each of the player's sessions why, but for `except`, which stays signed in and may be NULL.
void sign_out_everywhere(Player *player, const char *reason, const Session *except);

// For the log.
void note_wrong_guess(const Session *session, const char *what);
