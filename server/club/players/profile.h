// A player as others see it. Loop thread only.
#pragma once

#include <jansson.h>

#include "server/session/players.h"

// `player` and `bot`.
json_t *player_identity(const Player *player);

// Those, `online`, and any `level`.
json_t *player_presence(const Player *player);
