// A gomoku board drawn in ASCII: X for black, O for white, ! for a point forbidden to black, and
// brackets around the last stone. Any thread.
#pragma once

#include <jansson.h>

#include "engine/gomoku/rules/point_set.h"
#include "engine/gomoku/rules/position.h"

json_t *diagram_of(const Position *position);

// The same, with * on these points.
json_t *diagram_with_stars(const Position *position, const PointSet *starred);
