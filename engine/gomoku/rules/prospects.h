// What can still happen in a position, however the players play. Pure functions; any thread.
#pragma once

#include "engine/gomoku/rules/position.h"

// Whether some row could still become a five of this colour, if the other side let it.
bool prospects_allow_five(const Position *position, Color color);
