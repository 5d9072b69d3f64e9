// What each combination of lines is worth, to the evaluation and to move ordering, worked out from
// the fitted weights. A rule's tables are filled on first use and never change; any thread.
#pragma once

#include "engine/gomoku/board/patterns.h"

enum {
    KIND_PAIRS = KIND_COUNT * (KIND_COUNT + 1) / 2,
    TERM_COUNT = KIND_PAIRS + THREAT_COUNT,
    TERMS_PER_COMBO = 7, // the six pairs among its four lines, and its threat

    SCORE_PER_LOGIT = 200,     // a lead of this much wins e times as often as it loses
    VALUE_PER_SCORE = 16,      // values are finer than scores, as hundreds of them are summed
    MOVE_SCORE_PER_LOGIT = 64, // a move this much higher is e times as likely to be the best
};

// One colour's weights under one rule.
typedef struct {
    int16_t tempo;               // the score for being the one to move
    int16_t to_move[TERM_COUNT]; // the value of an empty point on this colour's turn
    int16_t waiting[TERM_COUNT]; // and on the other's
    int16_t attack[TERM_COUNT];  // the move score for playing there
    int16_t defence[TERM_COUNT]; // the opponent's move score for taking the point away
} PatternWeights;

// Only renju treats the colours differently. The two kinds of caro share their weights.
typedef enum {
    SIDE_FREESTYLE,
    SIDE_STANDARD,
    SIDE_RENJU_BLACK,
    SIDE_CARO,
    SIDE_RENJU_WHITE,
    SIDE_COUNT,
} Side;

extern const PatternWeights PATTERN_WEIGHTS[SIDE_COUNT];

typedef uint32_t TallyLanes __attribute__((vector_size(16)));

// A sum over empty points for one colour. `lanes` adds every field at once.
typedef union {
    struct {
        int32_t to_move;
        int32_t waiting;
        uint16_t fives;
        uint16_t open_fours;
        uint16_t fours; // of any sort, and fouls, which an opposing stone can turn into fours
        uint16_t forks; // double threes and four-threes
    };
    TallyLanes lanes;
} Tally;

typedef struct {
    Score tempo[2];
    const Tally *tallies[2]; // one table where the colours are alike, to spare the cache
    Tally tally_tables[2][COMBO_COUNT];
    int16_t attack[2][COMBO_COUNT];
    int16_t defence[2][COMBO_COUNT];
} PatternValues;

const PatternValues *pattern_values_for(Rule rule);

// Which weights add up to the worth of a combination.
void pattern_terms(const Patterns *patterns, Color color, int index, int terms[TERMS_PER_COMBO]);

static inline Side side_of(Rule rule, Color color)
{
    if (rule_is_caro(rule))
        return SIDE_CARO;
    return rule == RULE_RENJU && color == WHITE ? SIDE_RENJU_WHITE : (Side)rule;
}
