#include "engine/gomoku/search/levels.h"

#include <stdlib.h>

#include "engine/common/numbers.h"
#include "engine/common/random.h"
#include "engine/gomoku/search/search.h"

enum {
    PERCENT = 100,
    HIDDEN_PERCENT = 140, // people miss a diagonal this much more often than a row or column
    STRAY_COST = 6,       // in appeal, for each point away from the last move
    WHIM = 40,            // the most that chance adds to a move's appeal
};

static const Level LEVELS[LEVEL_MAX + 1] = {
    [0] = {.nodes = UINT64_MAX,
           .weights = &NETWORK_WEIGHTS,
           .is_tuned = true,
           .max_fours = 20,
           .noise = 2},
    [1] = {.nodes = 12, .noise = 300, .miss_four = 20, .miss_three = 60, .haste = 90},
    [2] = {.nodes = 32, .noise = 200, .miss_four = 1, .miss_three = 7, .haste = 24},
    [3] = {.nodes = 100, .max_fours = 1, .noise = 150, .miss_three = 1, .haste = 7},
    [4] = {.nodes = 280, .max_fours = 2, .noise = 110, .haste = 1},
    [5] = {.nodes = 850, .max_fours = 5, .noise = 72},
    [6] = {.nodes = 3000, .max_fours = 10, .noise = 40},
    [7] = {.nodes = 13000, .max_fours = 20, .noise = 16},
    [8] = {.nodes = 45000, .max_fours = 20, .noise = 8},
    [9] = {.nodes = 150000, .weights = &STEADY_WEIGHTS, .max_fours = 20, .noise = 4},
    [10] = {.nodes = 1000000,
            .weights = &NETWORK_WEIGHTS,
            .is_tuned = true,
            .max_fours = 20,
            .noise = 2},
};

const Level *level_get(int level)
{
    return &LEVELS[int_clamp(level, 0, LEVEL_MAX)];
}

uint64_t level_node_budget(int level)
{
    return level_get(level)->nodes;
}

// The chance, in percent, of overlooking the opponent's threats of this size.
static int chance_to_miss(const Board *board, Threat threat, int percent)
{
    Color rival = color_other(board->turn);
    Point points[BOARD_MAX_POINTS];
    board_find_threats(board, rival, threat, points);
    Kinds kinds = board_kinds(board, rival, points[0]);
    bool is_straight = kinds_get(kinds, 0) >= KIND_FOUR || kinds_get(kinds, 1) >= KIND_FOUR;
    return is_straight ? percent : percent * HIDDEN_PERCENT / PERCENT;
}

static int chance_of_lapse(const Level *level, const Board *board)
{
    const Tally *rival = board_tally(board, color_other(board->turn));
    if (rival->fives)
        return chance_to_miss(board, THREAT_FIVE, level->miss_four);
    if (rival->open_fours)
        return chance_to_miss(board, THREAT_OPEN_FOUR, level->miss_three);
    return level->haste;
}

// How a point strikes a beginner: long lines attract, their own twice as much as the opponent's,
// and the opponent's threes and fours go unseen. These are not fitted, so that levels stay put.
static int appeal(const Board *board, Point point)
{
    static const int BY_KIND[KIND_COUNT] = {
        [KIND_OPEN_ONE] = 2,      [KIND_TWO] = 10,        [KIND_NARROW_TWO] = 16,
        [KIND_OPEN_TWO] = 22,     [KIND_WIDE_TWO] = 28,   [KIND_THREE] = 36,
        [KIND_NARROW_THREE] = 56, [KIND_OPEN_THREE] = 80, [KIND_FOUR] = 72,
        [KIND_OPEN_FOUR] = 400,   [KIND_FIVE] = 4000,
    };
    int sum = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Kind own = kinds_get(board_kinds(board, board->turn, point), direction);
        Kind rival = kinds_get(board_kinds(board, color_other(board->turn), point), direction);
        sum += BY_KIND[own] + (rival < KIND_FOUR ? BY_KIND[rival] / 2 : 0);
    }
    Point last = board_state(board)->move;
    if (last >= 0)
        sum -= STRAY_COST *
               int_max(abs(point_x(point) - point_x(last)), abs(point_y(point) - point_y(last)));
    return sum;
}

Point level_lapse(const Level *level, const Board *board, uint64_t seed)
{
    Random random = {random_mix(seed) ^ board_state(board)->hash};
    if (board_tally(board, board->turn)->fives ||
        (int)random_below(&random, PERCENT) >= chance_of_lapse(level, board))
        return POINT_NONE;

    PointSet near;
    board_near_points(board, &near);
    Point best = POINT_NONE;
    int best_appeal = INT32_MIN;
    for (int y = 0; y < board->height; y++) {
        for (uint32_t row = near.rows[y]; row; row &= row - 1) {
            Point point = point_at(__builtin_ctz(row), y);
            int value = appeal(board, point) + (int)random_below(&random, WHIM);
            if (value > best_appeal && board_is_legal(board, point)) {
                best_appeal = value;
                best = point;
            }
        }
    }
    return best;
}
