#include "engine/gomoku/rules/referee.h"

#include <string.h>

Run line_run(const Line *line, Color color)
{
    Run run = {LINE_REACH - 1, LINE_REACH + 1};
    while (run.before >= 0 && line->cells[run.before] == color)
        run.before--;
    while (run.after < LINE_CELLS && line->cells[run.after] == color)
        run.after++;
    return run;
}

static bool overline_wins(Rule rule, Color color)
{
    return rule == RULE_FREESTYLE || rule == RULE_CARO_OVERLINE ||
           (rule == RULE_RENJU && color == WHITE);
}

bool line_is_five(const Line *line, Rule rule, Color color)
{
    Run run = line_run(line, color);
    if (run_length(run) != FIVE)
        return run_length(run) > FIVE && overline_wins(rule, color);
    Color rival = color_other(color);
    return !rule_is_caro(rule) || line->cells[run.before] != rival ||
           line->cells[run.after] != rival;
}

typedef bool LineTest(const Line *line, Rule rule, Color color);

// Tries a stone at each end of the middle run, and lists the ends where `test` then holds.
static int ends_that_make(LineTest *test, const Line *line, Rule rule, Color color, int offsets[2])
{
    Run run = line_run(line, color);
    if (run_length(run) >= FIVE)
        return 0;
    const int ends[] = {run.before, run.after};
    int count = 0;
    for (int i = 0; i < 2; i++) {
        if (line->cells[ends[i]] != NO_COLOR)
            continue;
        Line longer = *line;
        longer.cells[ends[i]] = (uint8_t)color;
        if (test(&longer, rule, color))
            offsets[count++] = ends[i] - LINE_REACH;
    }
    return count;
}

int line_five_points(const Line *line, Rule rule, Color color, int offsets[2])
{
    return ends_that_make(line_is_five, line, rule, color, offsets);
}

static bool line_is_straight_four(const Line *line, Rule rule, Color color)
{
    int offsets[2];
    return run_length(line_run(line, color)) == FIVE - 1 &&
           line_five_points(line, rule, color, offsets) == 2;
}

int line_fours(const Line *line, Rule rule, Color color)
{
    int offsets[2];
    int count = line_five_points(line, rule, color, offsets);
    return count == 2 && offsets[1] - offsets[0] == FIVE ? 1 : count;
}

int line_straight_four_points(const Line *line, Rule rule, Color color, int offsets[2])
{
    return ends_that_make(line_is_straight_four, line, rule, color, offsets);
}

Line grid_line(const Grid *grid, Point point, int direction)
{
    int dx = direction_dx(direction);
    int dy = direction_dy(direction);
    int x = point_x(point) - LINE_REACH * dx;
    int y = point_y(point) - LINE_REACH * dy;
    Line line;
    for (int i = 0; i < LINE_CELLS; i++, x += dx, y += dy) {
        bool inside = x >= 0 && x < grid->width && y >= 0 && y < grid->height;
        line.cells[i] = inside ? grid->cells[point_at(x, y)] : CELL_WALL;
    }
    return line;
}

bool rules_makes_five(const Grid *grid, Rule rule, Point point, Color color)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Line line = grid_line(grid, point, direction);
        if (line_is_five(&line, rule, color))
            return true;
    }
    return false;
}

// A line that looks like a three, with the points that would make it a straight four.
typedef struct {
    int count;
    Point points[2];
} Three;

// What a black stone makes on its four lines, before any three is examined.
typedef struct {
    bool five;
    bool overline;
    int fours;
    int three_count;
    Three threes[DIRECTION_COUNT];
} Shapes;

static Shapes black_shapes(const Grid *grid, Point point)
{
    Shapes shapes = {0};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Line line = grid_line(grid, point, direction);
        shapes.five |= line_is_five(&line, RULE_RENJU, BLACK);
        shapes.overline |= run_length(line_run(&line, BLACK)) > FIVE;
        shapes.fours += line_fours(&line, RULE_RENJU, BLACK);

        int offsets[2];
        Three three = {.count = line_straight_four_points(&line, RULE_RENJU, BLACK, offsets)};
        for (int i = 0; i < three.count; i++)
            three.points[i] = (Point)(point + offsets[i] * direction_step(direction));
        if (three.count > 0)
            shapes.threes[shapes.three_count++] = three;
    }
    return shapes;
}

static Forbidden judge(const Grid *grid, Point point, const Shapes *shapes);

// A three is real if a legal move that is not also a five makes it a straight four.
static bool three_is_real(const Grid *grid, const Three *three)
{
    for (int i = 0; i < three->count; i++) {
        Shapes shapes = black_shapes(grid, three->points[i]);
        if (!shapes.five && judge(grid, three->points[i], &shapes) == FORBIDDEN_NO)
            return true;
    }
    return false;
}

static bool has_two_real_threes(const Grid *grid, Point point, const Shapes *shapes)
{
    uint8_t cells[POINT_LIMIT];
    memcpy(cells, grid->cells, sizeof cells);
    cells[point] = BLACK;
    Grid after = {grid->width, grid->height, cells};

    int needed = 2;
    for (int i = 0; needed > 0 && shapes->three_count - i >= needed; i++)
        needed -= three_is_real(&after, &shapes->threes[i]);
    return needed == 0;
}

static Forbidden judge(const Grid *grid, Point point, const Shapes *shapes)
{
    if (shapes->five)
        return FORBIDDEN_NO;
    if (shapes->overline)
        return FORBIDDEN_OVERLINE;
    if (shapes->fours >= 2)
        return FORBIDDEN_DOUBLE_FOUR;
    if (shapes->three_count >= 2 && has_two_real_threes(grid, point, shapes))
        return FORBIDDEN_DOUBLE_THREE;
    return FORBIDDEN_NO;
}

Forbidden rules_forbidden(const Grid *grid, Point point)
{
    Shapes shapes = black_shapes(grid, point);
    return judge(grid, point, &shapes);
}
