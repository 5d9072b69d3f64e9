// Moves tournaments on from the loop: takes each through the steps in rounds.h, has its rounds
// paired on a thread, and has its games made. A tournament has a director only while there is
// something to do. Loop thread only.
#pragma once

#include "server/club/common/call.h"

// The tournament has changed in the store, or the server has just started. `call` may be NULL;
// else its `then` is called once all that was due has been done, or has failed for now.
void director_wake(Club *club, const Name *tournament, ClubCall *call);

// Once the executor and the store are idle after this, there is no director left.
void directors_stop(Club *club);
