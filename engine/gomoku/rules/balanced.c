#include "engine/gomoku/rules/balanced.h"

#include <assert.h>

#include "engine/common/random.h"
#include "engine/gomoku/rules/symmetry.h"

void balanced_draw(Position *position, uint64_t seed)
{
    assert(position->stone_count == 0 && position->first == BLACK);
    // Whether an overline wins makes no difference to caro this early.
    Rule rule = position->rule < RULE_CARO ? position->rule : RULE_CARO;
    Random random = {random_mix(seed)};
    const char *moves = BALANCED_BOOK[rule][random_below(&random, BALANCED_POSITIONS)];
    Symmetry symmetry = (Symmetry)random_below(&random, SYMMETRY_COUNT);
    int corner = position_centre(position) - point_at(BALANCED_REACH, BALANCED_REACH);
    for (; *moves; moves += 2) {
        Point point = point_at(moves[0] - 'a', moves[1] - '1');
        point = symmetry_map(symmetry, BALANCED_SIDE, BALANCED_SIDE, point);
        position_play(position, (Point)(corner + point));
    }
}
