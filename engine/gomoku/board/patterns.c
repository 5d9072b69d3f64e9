#include "engine/gomoku/board/patterns.h"

#include <string.h>

#include "engine/common/once.h"

enum { KIND_UNKNOWN = KIND_MASK, STONE_STATES = 3 };

// Where the halves with each amount of room before the edge begin.
static const int HALF_BASE[LINE_REACH + 1] = {363, 360, 351, 324, 243, 0};

static int half_empty(int room)
{
    return HALF_BASE[room < LINE_REACH ? room : LINE_REACH];
}

Shape shape_empty(int room_before, int room_after)
{
    return (Shape)(half_empty(room_before) * HALF_SHAPES + half_empty(room_after));
}

// Writes a half's cells outwards from `cell`, one `step` at a time.
static void spell_half(int half, uint8_t *cell, int step)
{
    static const uint8_t CONTENT[STONE_STATES] = {NO_COLOR, BLACK, WHITE};
    int room = 0;
    while (half < HALF_BASE[room])
        room++;
    int digits = half - HALF_BASE[room];
    for (int i = 0; i < LINE_REACH; i++, cell += step, digits /= STONE_STATES)
        *cell = i < room ? CONTENT[digits % STONE_STATES] : CELL_WALL;
}

Line shape_line(Shape shape)
{
    Line line = {.cells[LINE_REACH] = NO_COLOR};
    spell_half((int)(shape / HALF_SHAPES), &line.cells[LINE_REACH - 1], -1);
    spell_half((int)(shape % HALF_SHAPES), &line.cells[LINE_REACH + 1], 1);
    return line;
}

// Works out one colour's kinds, each from the kinds that one more stone would give.
typedef struct {
    Rule rule;
    Color color;
    int plain_halves[HALF_SHAPES]; // each half less all that lies behind an opposing stone
    uint8_t *kinds;                // in the patterns, at `shift`
    int shift;
} Classifier;

static int plain_half(int half, Color color)
{
    uint8_t cells[LINE_REACH];
    spell_half(half, cells, 1);
    int digits = 0;
    for (int i = 0; i < LINE_REACH && cells[i] != CELL_WALL; i++) {
        if (cells[i] != NO_COLOR)
            digits += (int)shape_stone((Color)cells[i], i + 1);
        if (cells[i] == color_other(color))
            return digits;
    }
    return half;
}

static Kind classify(Classifier *classifier, Shape shape);

// Counts the kinds that a further stone of `color` can turn this line into.
static void count_successors(Classifier *classifier, Shape shape, const Line *line, Color color,
                             int counts[KIND_COUNT])
{
    for (int step = -1; step <= 1; step += 2) {
        for (int i = 1; i <= LINE_REACH; i++) {
            int cell = line->cells[LINE_REACH + i * step];
            if (cell == NO_COLOR)
                counts[classify(classifier, shape + shape_stone(color, i * step))]++;
            else if (cell != (int)classifier->color)
                break;
        }
    }
}

static Kind classify_four(Classifier *classifier, Shape shape, const Line *line)
{
    int blocked[KIND_COUNT] = {0};
    count_successors(classifier, shape, line, color_other(classifier->color), blocked);
    for (Kind kind = KIND_DEAD; kind < KIND_FOUR; kind++)
        if (blocked[kind])
            return KIND_FOUR;
    return KIND_OPEN_FOUR;
}

static Kind classify_afresh(Classifier *classifier, Shape shape)
{
    Line line = shape_line(shape);
    if (line_is_five(&line, classifier->rule, classifier->color))
        return KIND_FIVE;
    if (classifier->rule == RULE_RENJU && classifier->color == BLACK &&
        (run_length(line_run(&line, BLACK)) > FIVE || line_fours(&line, RULE_RENJU, BLACK) > 1))
        return KIND_FOUL;

    int next[KIND_COUNT] = {0};
    count_successors(classifier, shape, &line, classifier->color, next);
    if (next[KIND_FIVE])
        return next[KIND_FIVE] == 1 ? KIND_FOUR : classify_four(classifier, shape, &line);
    if (next[KIND_OPEN_FOUR])
        return next[KIND_OPEN_FOUR] == 1 ? KIND_NARROW_THREE : KIND_OPEN_THREE;
    if (next[KIND_FOUR])
        return KIND_THREE;
    int threes = next[KIND_NARROW_THREE] + next[KIND_OPEN_THREE];
    if (threes)
        return threes > 3 ? KIND_WIDE_TWO : threes == 3 ? KIND_OPEN_TWO : KIND_NARROW_TWO;
    if (next[KIND_THREE])
        return KIND_TWO;
    if (next[KIND_NARROW_TWO] + next[KIND_OPEN_TWO] + next[KIND_WIDE_TWO])
        return KIND_OPEN_ONE;
    return next[KIND_TWO] ? KIND_ONE : KIND_DEAD;
}

static void remember(Classifier *classifier, Shape shape, Kind kind)
{
    int others = classifier->kinds[shape] & ~(KIND_MASK << classifier->shift);
    classifier->kinds[shape] = (uint8_t)(others | kind << classifier->shift);
}

static Kind classify(Classifier *classifier, Shape shape)
{
    Shape plain = (Shape)(classifier->plain_halves[shape / HALF_SHAPES] * HALF_SHAPES +
                          classifier->plain_halves[shape % HALF_SHAPES]);
    int kind = classifier->kinds[plain] >> classifier->shift & KIND_MASK;
    if (kind == KIND_UNKNOWN) {
        kind = (int)classify_afresh(classifier, plain);
        remember(classifier, plain, (Kind)kind);
    }
    return (Kind)kind;
}

static void fill_kinds(Patterns *patterns, Rule rule, Color color)
{
    Classifier classifier = {rule, color, .kinds = patterns->kinds,
                             .shift = (int)color * KIND_BITS};
    for (int half = 0; half < HALF_SHAPES; half++)
        classifier.plain_halves[half] = plain_half(half, color);
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
        remember(&classifier, shape, classify(&classifier, shape));
}

static Threat threat_of(Kinds kinds, bool has_fouls)
{
    int open_fours = kinds_count(kinds, KIND_OPEN_FOUR, KIND_OPEN_FOUR);
    int fours = kinds_count(kinds, KIND_FOUR, KIND_OPEN_FOUR);
    int threes = kinds_count(kinds, KIND_NARROW_THREE, KIND_OPEN_THREE);
    int leads = kinds_count(kinds, KIND_NARROW_TWO, KIND_THREE);
    if (kinds_count(kinds, KIND_FIVE, KIND_FIVE))
        return THREAT_FIVE;
    if (has_fouls && (fours > 1 || kinds_count(kinds, KIND_FOUL, KIND_FOUL)))
        return THREAT_FOUL;
    if (open_fours || fours > 1)
        return THREAT_OPEN_FOUR;
    if (fours)
        return threes ? THREAT_FOUR_THREE : leads ? THREAT_FOUR_LEAD : THREAT_FOUR;
    if (threes)
        return threes > 1 ? THREAT_DOUBLE_THREE : leads ? THREAT_THREE_LEAD : THREAT_THREE;
    return leads > 1 ? THREAT_DOUBLE_LEAD : leads ? THREAT_LEAD : THREAT_NONE;
}

// Gives every arrangement of these kinds the same combination.
static void add_combo(Patterns *patterns, Rule rule, int index, const int kinds[DIRECTION_COUNT])
{
    enum { DIRECTION_SUM = 0 + 1 + 2 + 3 };
    Kinds sorted = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        sorted = kinds_with(sorted, direction, (Kind)kinds[direction]);
    patterns->combo_kinds[index] = sorted;
    Combo black = (Combo)(threat_of(sorted, rule == RULE_RENJU) << COMBO_INDEX_BITS | index);
    Combo white = (Combo)(threat_of(sorted, false) << COMBO_INDEX_BITS | index);

    for (int a = 0; a < DIRECTION_COUNT; a++) {
        for (int b = 0; b < DIRECTION_COUNT; b++) {
            for (int c = 0; c < DIRECTION_COUNT; c++) {
                if (a == b || a == c || b == c)
                    continue;
                int arranged = kinds[a] | kinds[b] << KIND_BITS | kinds[c] << 2 * KIND_BITS |
                               kinds[DIRECTION_SUM - a - b - c] << 3 * KIND_BITS;
                patterns->combo_tables[BLACK][arranged] = black;
                patterns->combo_tables[WHITE][arranged] = white;
            }
        }
    }
}

static void fill_combos(Patterns *patterns, Rule rule)
{
    patterns->combos[BLACK] = patterns->combo_tables[BLACK];
    patterns->combos[WHITE] = patterns->combo_tables[rule == RULE_RENJU ? WHITE : BLACK];
    int index = 0;
    for (int a = 0; a < KIND_COUNT; a++)
        for (int b = 0; b <= a; b++)
            for (int c = 0; c <= b; c++)
                for (int d = 0; d <= c; d++)
                    add_combo(patterns, rule, index++, (const int[]){a, b, c, d});
}

const Patterns *patterns_for(Rule rule)
{
    static Once filled[RULE_COUNT];
    static Patterns tables[RULE_COUNT];
    Patterns *patterns = &tables[rule];
    if (once_begin(&filled[rule])) {
        // The fifth point matters only where it can make an overline or close a five.
        patterns->reach = rule == RULE_FREESTYLE ? LINE_REACH - 1 : LINE_REACH;
        memset(patterns->kinds, KIND_UNKNOWN << KIND_BITS | KIND_UNKNOWN, sizeof patterns->kinds);
        fill_kinds(patterns, rule, BLACK);
        fill_kinds(patterns, rule, WHITE);
        fill_combos(patterns, rule);
        once_end(&filled[rule]);
    }
    return patterns;
}
