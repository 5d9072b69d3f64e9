#include "engine/gomoku/prover/moves.h"

#include <math.h>

#include "engine/common/numbers.h"
#include "engine/gomoku/board/threats.h"
#include "engine/gomoku/eval/evaluation.h"

// Weights, in sixteenths. An attack's grows with its rank and with how far it scores below the
// best.
enum {
    BEST_ATTACK_WEIGHT = 18,
    WEIGHT_PER_RANK = 4,
    SCORE_PER_WEIGHT = 8,
    OTHER_WEIGHT_PER_RANK = 2 * WEIGHT_UNIT,
    SERIOUS_DEFENCE_WEIGHT = WEIGHT_UNIT,
};

enum {
    SERIOUS_DEFENCES = 4, // against a threatened win by fours
    SERIOUS_FREE_MOVES = 8,
    LEAD_THAT_HALVES_COST = 200,
    LARGEST_LEAD = 1000,
};

static const Cost EVEN_ATTACK_COST = 8;
static const Cost EVEN_QUIET_COST = 60;

typedef struct {
    Point point;
    int score;
} Ranked;

// Keeps the legal points, best first.
static int rank_points(const Board *board, const Point *points, int count, bool attacking,
                       Ranked *ranked)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (!board_is_legal(board, points[i]))
            continue;
        Ranked next = {points[i], pattern_attack(board, points[i]) +
                                      pattern_defence(board, points[i]) / (attacking ? 2 : 1)};
        int place = kept++;
        for (; place > 0 && ranked[place - 1].score < next.score; place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = next;
    }
    return kept;
}

static int list_empty_points(const Board *board, const PointSet *set, bool inside, Point *points)
{
    int count = 0;
    for (int y = 0; y < board->height; y++) {
        uint32_t row = board_empty_row(board, y) & (inside ? set->rows[y] : ~set->rows[y]);
        for (; row; row &= row - 1)
            points[count++] = point_at(__builtin_ctz(row), y);
    }
    return count;
}

int list_likely_attacks(const Board *board, Choice choices[MAX_CHOICES], bool *all)
{
    Point points[BOARD_MAX_POINTS];
    bool in_check = board_tally(board, color_other(board->turn))->fives > 0;
    int count = in_check ? threats_blocks(board, points) : threats_defences(board, points);
    *all = count != THREATS_NOT_FORCED;
    if (!*all)
        count = board_find_threats(board, board->turn, THREAT_LEAD, points);

    Ranked ranked[BOARD_MAX_POINTS];
    count = rank_points(board, points, count, true, ranked);
    for (int i = 0; i < count; i++) {
        int weight = in_check ? WEIGHT_UNIT
                              : BEST_ATTACK_WEIGHT + i * WEIGHT_PER_RANK +
                                    (ranked[0].score - ranked[i].score) / SCORE_PER_WEIGHT;
        choices[i] = (Choice){ranked[i].point, (uint16_t)int_min(weight, OTHER_ATTACK_WEIGHT)};
    }
    return count;
}

int list_other_attacks(const Board *board, Choice choices[MAX_CHOICES], int count)
{
    PointSet listed = {0};
    for (int i = 0; i < count; i++)
        point_set_add(&listed, choices[i].point);
    Point points[BOARD_MAX_POINTS];
    Ranked ranked[BOARD_MAX_POINTS];
    int others =
        rank_points(board, points, list_empty_points(board, &listed, false, points), true, ranked);
    for (int i = 0; i < others; i++)
        choices[count++] =
            (Choice){ranked[i].point, (uint16_t)(OTHER_ATTACK_WEIGHT + i * OTHER_WEIGHT_PER_RANK)};
    return count;
}

// The first `serious` of the points are expected to hold; the rest are only there to be sure.
static int add_defences(const Board *board, const Point *points, int count, int serious,
                        Choice *choices)
{
    Ranked ranked[BOARD_MAX_POINTS];
    count = rank_points(board, points, count, false, ranked);
    for (int i = 0; i < count; i++)
        choices[i] =
            (Choice){ranked[i].point, i < serious ? SERIOUS_DEFENCE_WEIGHT : IDLE_DEFENCE_WEIGHT};
    return count;
}

int list_blocks(const Board *board, Choice choices[MAX_CHOICES])
{
    Point points[BOARD_MAX_POINTS];
    int count = threats_blocks(board, points);
    return add_defences(board, points, count, count, choices);
}

int list_defences(const Board *board, const Zone *threat, Choice choices[MAX_CHOICES])
{
    Point points[BOARD_MAX_POINTS];
    int count = threats_defences(board, points);
    if (count != THREATS_NOT_FORCED)
        return add_defences(board, points, count, count, choices);

    count = list_empty_points(board, &threat->points, true, points);
    count = add_defences(board, points, count, SERIOUS_DEFENCES, choices);
    if (threat->unbounded)
        count +=
            add_defences(board, points, list_empty_points(board, &threat->points, false, points), 0,
                         choices + count);
    return count;
}

int list_free_moves(const Board *board, Choice choices[MAX_CHOICES])
{
    Point points[BOARD_MAX_POINTS];
    choices[0] = (Choice){POINT_PASS, SERIOUS_DEFENCE_WEIGHT};
    int count = list_empty_points(board, &(PointSet){0}, false, points);
    return 1 + add_defences(board, points, count, SERIOUS_FREE_MOVES, choices + 1);
}

static Cost cost_of_lead(int lead)
{
    return exp2f((float)int_clamp(-lead, -LARGEST_LEAD, LARGEST_LEAD) / LEAD_THAT_HALVES_COST);
}

static int lead_of_mover(const Board *board)
{
    return (board_tally(board, board->turn)->to_move +
            board_tally(board, color_other(board->turn))->waiting) /
           VALUE_PER_SCORE;
}

Cost guess_attack_cost(const Board *board)
{
    return EVEN_ATTACK_COST * cost_of_lead(lead_of_mover(board));
}

Cost guess_quiet_cost(const Board *board)
{
    return EVEN_QUIET_COST * cost_of_lead(-lead_of_mover(board));
}
