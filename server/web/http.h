// Answers the requests of the web port, whose headers the library has read. Loop thread only.
#pragma once

#include "server/web/peer.h"

// False if the socket is to be closed.
bool http_answer(Peer *peer);

// As the library reads them.
typedef enum { UPGRADE_HANG_UP = -1, UPGRADE_GO_ON = 0, UPGRADE_ANSWERED = 1 } UpgradeVerdict;

UpgradeVerdict http_judge_upgrade(Peer *peer);
