#include "engine/gomoku/prover/moves.h"

#include <math.h>

#include "engine/common/numbers.h"
#include "engine/gomoku/board/threats.h"

// An attack's weight grows with its rank and with how far it scores below the best.
static const struct {
    int best_attack_weight;
    int weight_per_rank;
    int score_per_weight;
    int lead_that_halves_cost;
    int largest_lead;
    Cost persistence;
} STYLES[] = {
    [STYLE_NARROW] = {18, 4, 8, 200, 1000, 1.5F},
    [STYLE_BROAD] = {16, 1, 16, 280, 3000, 2},
};

enum {
    OTHER_WEIGHT_PER_RANK = 2 * WEIGHT_UNIT,
    SERIOUS_DEFENCE_WEIGHT = WEIGHT_UNIT,
    SERIOUS_DEFENCES = 4, // against a threatened win by fours
    SERIOUS_FREE_MOVES = 8,
    USUAL_LEAD_AFTER_A_THREAT = 600,
};

static const Cost EVEN_ATTACK_COST = 8;
static const Cost EVEN_QUIET_COST = 60;

typedef struct {
    Point point;
    int score;
} Ranked;

void guide_begin(Guide *guide, const Board *board, Style style)
{
    guide->style = style;
    evaluator_begin(&guide->evaluator, board, style == STYLE_BROAD, 0, 0);
}

Cost guide_persistence(const Guide *guide)
{
    return STYLES[guide->style].persistence;
}

// Keeps the legal points, best first.
static int rank_points(Guide *guide, const Board *board, const Point *points, int count,
                       bool attacking, Ranked *ranked)
{
    int scores[BOARD_MAX_POINTS];
    scores[0] = 0;
    if (count > 1)
        evaluate_moves(&guide->evaluator, board, points, count, scores);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (!board_is_legal(board, points[i]))
            continue;
        Ranked next = {points[i], scores[i]};
        if (attacking) // which has less need to take points from the opponent
            next.score -= pattern_defence(board, points[i]) / 2;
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

int list_likely_attacks(Guide *guide, const Board *board, Choice choices[MAX_CHOICES], bool *all)
{
    Point points[BOARD_MAX_POINTS];
    bool in_check = board_tally(board, color_other(board->turn))->fives > 0;
    int count = in_check ? threats_blocks(board, points) : threats_defences(board, points);
    *all = count != THREATS_NOT_FORCED;
    if (!*all)
        count = board_find_threats(board, board->turn, THREAT_LEAD, points);

    Ranked ranked[BOARD_MAX_POINTS];
    count = rank_points(guide, board, points, count, true, ranked);
    for (int i = 0; i < count; i++) {
        int weight = in_check ? WEIGHT_UNIT
                              : STYLES[guide->style].best_attack_weight +
                                    i * STYLES[guide->style].weight_per_rank +
                                    (ranked[0].score - ranked[i].score) /
                                        STYLES[guide->style].score_per_weight;
        choices[i] = (Choice){ranked[i].point, (uint16_t)int_min(weight, OTHER_ATTACK_WEIGHT)};
    }
    return count;
}

int list_other_attacks(Guide *guide, const Board *board, Choice choices[MAX_CHOICES], int count)
{
    PointSet listed = {0};
    for (int i = 0; i < count; i++)
        point_set_add(&listed, choices[i].point);
    Point points[BOARD_MAX_POINTS];
    Ranked ranked[BOARD_MAX_POINTS];
    int others = rank_points(guide, board, points, list_empty_points(board, &listed, false, points),
                             true, ranked);
    for (int i = 0; i < others; i++)
        choices[count++] =
            (Choice){ranked[i].point, (uint16_t)(OTHER_ATTACK_WEIGHT + i * OTHER_WEIGHT_PER_RANK)};
    return count;
}

// The first `serious` of the points are expected to hold; the rest are only there to be sure.
static int add_defences(Guide *guide, const Board *board, const Point *points, int count,
                        int serious, Choice *choices)
{
    Ranked ranked[BOARD_MAX_POINTS];
    count = rank_points(guide, board, points, count, false, ranked);
    for (int i = 0; i < count; i++)
        choices[i] =
            (Choice){ranked[i].point, i < serious ? SERIOUS_DEFENCE_WEIGHT : IDLE_DEFENCE_WEIGHT};
    return count;
}

int list_blocks(Guide *guide, const Board *board, Choice choices[MAX_CHOICES])
{
    Point points[BOARD_MAX_POINTS];
    int count = threats_blocks(board, points);
    return add_defences(guide, board, points, count, count, choices);
}

int list_defences(Guide *guide, const Board *board, const Zone *threat, Choice choices[MAX_CHOICES])
{
    Point points[BOARD_MAX_POINTS];
    int count = threats_defences(board, points);
    if (count != THREATS_NOT_FORCED)
        return add_defences(guide, board, points, count, count, choices);

    count = list_empty_points(board, &threat->points, true, points);
    count = add_defences(guide, board, points, count, SERIOUS_DEFENCES, choices);
    if (threat->unbounded)
        count += add_defences(guide, board, points,
                              list_empty_points(board, &threat->points, false, points), 0,
                              choices + count);
    return count;
}

int list_free_moves(Guide *guide, const Board *board, Choice choices[MAX_CHOICES])
{
    Point points[BOARD_MAX_POINTS];
    choices[0] = (Choice){POINT_PASS, SERIOUS_DEFENCE_WEIGHT};
    int count = list_empty_points(board, &(PointSet){0}, false, points);
    return 1 + add_defences(guide, board, points, count, SERIOUS_FREE_MOVES, choices + 1);
}

static Cost cost_of_lead(const Guide *guide, int lead)
{
    int largest = STYLES[guide->style].largest_lead;
    return exp2f((float)int_clamp(-lead, -largest, largest) /
                 (float)STYLES[guide->style].lead_that_halves_cost);
}

static int lead_of_mover(Guide *guide, const Board *board)
{
    return guide->style == STYLE_BROAD ? evaluate(&guide->evaluator, board)
                                       : pattern_score(board) - board->values->tempo[board->turn];
}

Cost guess_attack_cost(Guide *guide, const Board *board)
{
    return EVEN_ATTACK_COST * cost_of_lead(guide, lead_of_mover(guide, board));
}

Cost guess_defence_cost(Guide *guide, const Board *board, const Choice *choices, int count)
{
    int weight = 0;
    for (int i = 0; i < count; i++)
        weight += choices[i].weight;
    Cost cost = (Cost)weight / WEIGHT_UNIT;
    if (guide->style == STYLE_NARROW)
        return cost;
    return cost * cost_of_lead(guide, -lead_of_mover(guide, board) - USUAL_LEAD_AFTER_A_THREAT);
}

Cost guess_quiet_cost(Guide *guide, const Board *board)
{
    return EVEN_QUIET_COST * cost_of_lead(guide, -lead_of_mover(guide, board));
}
