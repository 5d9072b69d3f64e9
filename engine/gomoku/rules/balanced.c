#include "engine/gomoku/rules/balanced.h"

#include <assert.h>

#include "engine/common/random.h"
#include "engine/gomoku/rules/symmetry.h"

static const char *const *book_for(Rule rule)
{
    // Whether an overline wins makes no difference to caro this early.
    return BALANCED_BOOK[rule < RULE_CARO ? rule : RULE_CARO];
}

// `move` is two of the book's characters.
static Point on_board(const char *move, Symmetry symmetry, const Position *position)
{
    int corner = position_centre(position) - point_at(BALANCED_REACH, BALANCED_REACH);
    Point point = point_at(move[0] - 'a', move[1] - '1');
    return (Point)(corner + symmetry_map(symmetry, BALANCED_SIDE, BALANCED_SIDE, point));
}

void balanced_draw(Position *position, uint64_t seed)
{
    assert(position->stone_count == 0 && position->first == BLACK);
    Random random = {random_mix(seed)};
    const char *moves = book_for(position->rule)[random_below(&random, BALANCED_POSITIONS)];
    Symmetry symmetry = (Symmetry)random_below(&random, SYMMETRY_COUNT);
    for (; *moves; moves += 2)
        position_play(position, on_board(moves, symmetry, position));
}

int balanced_length(const Position *game)
{
    for (int i = 0; i < BALANCED_POSITIONS; i++) {
        for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
            const char *move = book_for(game->rule)[i];
            int ply = 0;
            for (; *move && ply < game->move_count &&
                   game->moves[ply] == on_board(move, (Symmetry)symmetry, game);
                 move += 2)
                ply++;
            if (!*move)
                return ply;
        }
    }
    return 0;
}
