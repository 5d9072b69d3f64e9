#include "engine/gomoku/board/pattern_values.h"

#include "engine/common/once.h"

static Threat threat_of(const Patterns *patterns, Color color, int index)
{
    return combo_threat(patterns->combos[color][patterns->combo_kinds[index]]);
}

static int pair_term(Kind a, Kind b)
{
    return a > b ? pair_term(b, a) : (int)(b * (b + 1) / 2 + a);
}

void pattern_terms(const Patterns *patterns, Color color, int index, int terms[TERMS_PER_COMBO])
{
    Kinds kinds = patterns->combo_kinds[index];
    int count = 0;
    for (int first = 0; first < DIRECTION_COUNT; first++)
        for (int second = first + 1; second < DIRECTION_COUNT; second++)
            terms[count++] = pair_term(kinds_get(kinds, first), kinds_get(kinds, second));
    terms[count] = KIND_PAIRS + (int)threat_of(patterns, color, index);
}

static int sum_terms(const int16_t weights[TERM_COUNT], const int terms[TERMS_PER_COMBO])
{
    int sum = 0;
    for (int i = 0; i < TERMS_PER_COMBO; i++)
        sum += weights[terms[i]];
    return sum;
}

static void fill_color(PatternValues *values, Rule rule, Color color)
{
    const Patterns *patterns = patterns_for(rule);
    const PatternWeights *weights = &PATTERN_WEIGHTS[side_of(rule, color)];
    values->tempo[color] = weights->tempo;
    values->tallies[color] = values->tally_tables[rule == RULE_RENJU ? color : BLACK];
    for (int index = 0; index < COMBO_COUNT; index++) {
        int terms[TERMS_PER_COMBO];
        pattern_terms(patterns, color, index, terms);
        Threat threat = threat_of(patterns, color, index);
        values->tally_tables[color][index] = (Tally){
            .to_move = sum_terms(weights->to_move, terms),
            .waiting = sum_terms(weights->waiting, terms),
            .fives = threat == THREAT_FIVE,
            .open_fours = threat == THREAT_OPEN_FOUR,
            .fours = threat >= THREAT_FOUR || threat == THREAT_FOUL,
            .forks = threat == THREAT_DOUBLE_THREE || threat == THREAT_FOUR_THREE,
        };
        values->attack[color][index] = (int16_t)sum_terms(weights->attack, terms);
        values->defence[color][index] = (int16_t)sum_terms(weights->defence, terms);
    }
}

const PatternValues *pattern_values_for(Rule rule)
{
    static Once filled[RULE_COUNT];
    static PatternValues values[RULE_COUNT];
    if (once_begin(&filled[rule])) {
        fill_color(&values[rule], rule, BLACK);
        fill_color(&values[rule], rule, WHITE);
        once_end(&filled[rule]);
    }
    return &values[rule];
}
