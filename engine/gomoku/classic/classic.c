#include "engine/gomoku/classic/classic.h"

#include <string.h>

enum {
    FIVE_SCORE = 10000000,
    CANDIDATE_DISTANCE = 2,
    NODES_PER_POLL = 256,
    NODES_PER_REPORT = 1 << 18,
};

// By the length of the run.
static const Score open_scores[FIVE] = {1, 1, 300, 5000, 40000};
static const Score blocked_scores[FIVE] = {1, 1, 10, 300, 5000};

static Score line_score(const Line *line, Rule rule, Color color)
{
    if (line_is_five(line, rule, color))
        return FIVE_SCORE;
    Run run = line_run(line, color);
    if (run_length(run) >= FIVE)
        return 1;
    bool open = line->cells[run.before] == NO_COLOR && line->cells[run.after] == NO_COLOR;
    return (open ? open_scores : blocked_scores)[run_length(run)];
}

Score classic_stone_score(const Position *position, Point point, Color color)
{
    if (point == POINT_PASS)
        return 0;
    Grid grid = position_grid(position);
    Score score = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Line line = grid_line(&grid, point, direction);
        score += line_score(&line, position->rule, color);
    }
    return score;
}

typedef struct {
    int length;
    Point moves[CLASSIC_MAX_DEPTH];
} Variation;

typedef struct {
    Position position;
    uint8_t stones_near[POINT_LIMIT];
    ClassicLimits limits;
    uint64_t nodes;
    bool stopped;
    const SearchResult *so_far; // of the search before this one
    bool is_last;
    double done;                         // the part of this search that lies behind
    double share[CLASSIC_MAX_DEPTH + 1]; // of the whole, for one move at each ply of this line
} Minimax;

static void count_stone_near(Minimax *search, Point stone, int change)
{
    for (int dx = -CANDIDATE_DISTANCE; dx <= CANDIDATE_DISTANCE; dx++) {
        for (int dy = -CANDIDATE_DISTANCE; dy <= CANDIDATE_DISTANCE; dy++) {
            int x = point_x(stone) + dx;
            int y = point_y(stone) + dy;
            if (position_contains(&search->position, x, y))
                search->stones_near[point_at(x, y)] += change;
        }
    }
}

// By column and then by row, which is how ties are broken.
static int list_candidates(const Minimax *search, Point points[BOARD_MAX_POINTS])
{
    const Position *position = &search->position;
    if (position->stone_count == 0) {
        points[0] = position_centre(position);
        return 1;
    }
    int count = 0;
    for (int x = 0; x < position->width; x++) {
        for (int y = 0; y < position->height; y++) {
            Point point = point_at(x, y);
            if (search->stones_near[point] > 0 && position_check(position, point) == MOVE_LEGAL)
                points[count++] = point;
        }
    }
    return count;
}

static bool must_stop(Minimax *search)
{
    if (search->limits.nodes > 0 && search->nodes >= search->limits.nodes)
        search->stopped = true;
    if (search->nodes % NODES_PER_POLL == 0 && control_expired(&search->limits.control))
        search->stopped = true;
    return search->stopped;
}

// Where the next step is recorded: in the trace while it has room, else in `spare`.
static ClassicStep *next_step(ClassicTrace *trace, ClassicStep *spare)
{
    if (trace == NULL)
        return spare;
    trace->truncated = trace->count == trace->capacity;
    return trace->truncated ? spare : &trace->steps[trace->count++];
}

// A bound on a move's value, as a bound on the value of the reply.
static Score reply_bound(Score stone_score, Score bound)
{
    return bound == CLASSIC_INFINITY || bound == -CLASSIC_INFINITY ? -bound : stone_score - bound;
}

static Score best_value(Minimax *search, int ply, Score alpha, Score beta, Variation *best_line);

// Places the step's stone, and fills in its score and value.
static void try_move(Minimax *search, ClassicStep *step, Variation *replies)
{
    Position *position = &search->position;
    if (++search->nodes % NODES_PER_REPORT == 0 && search->limits.on_progress)
        search->limits.on_progress(search->limits.context, search->so_far,
                                   search->is_last ? search->done : 0);
    step->stone_score = classic_stone_score(position, step->move, position_turn(position));
    step->value = step->stone_score;
    if (step->ply == search->limits.depth || step->stone_score >= FIVE_SCORE)
        return;

    position_play(position, step->move);
    count_stone_near(search, step->move, 1);
    step->value -= best_value(search, step->ply + 1, reply_bound(step->stone_score, step->beta),
                              reply_bound(step->stone_score, step->alpha), replies);
    count_stone_near(search, step->move, -1);
    position_undo(position);
}

static Score best_value(Minimax *search, int ply, Score alpha, Score beta, Variation *best_line)
{
    Point candidates[BOARD_MAX_POINTS];
    int count = list_candidates(search, candidates);
    Score best = 0;
    double done_before = search->done;
    for (int i = 0; i < count && !must_stop(search); i++) {
        search->share[ply] = search->share[ply - 1] / count;
        search->done = done_before + i * search->share[ply];
        ClassicStep spare;
        ClassicStep *step = next_step(search->limits.trace, &spare);
        *step = (ClassicStep){.move = candidates[i], .ply = ply, .alpha = alpha, .beta = beta};
        Variation replies = {0};
        try_move(search, step, &replies);

        if (i == 0 || step->value > best) {
            best = step->value;
            best_line->moves[0] = step->move;
            memcpy(best_line->moves + 1, replies.moves, (size_t)replies.length * sizeof(Point));
            best_line->length = replies.length + 1;
        }
        if (search->limits.no_pruning)
            continue;
        if (best >= beta) {
            step->cutoff = true;
            break;
        }
        if (best > alpha)
            alpha = best;
    }
    return best;
}

// For when renju forbids every candidate.
static Point any_legal_move(const Position *position)
{
    for (int x = 0; x < position->width; x++)
        for (int y = 0; y < position->height; y++)
            if (position_check(position, point_at(x, y)) == MOVE_LEGAL)
                return point_at(x, y);
    return POINT_PASS;
}

// False, with `result` unchanged, when a limit is reached first.
static bool search_once(const Position *position, ClassicLimits limits, bool is_last,
                        SearchResult *result)
{
    Minimax search = {.position = *position,
                      .limits = limits,
                      .so_far = result,
                      .is_last = is_last,
                      .share = {1}};
    for (int point = 0; point < POINT_LIMIT; point++)
        if (position_stone(position, (Point)point) != NO_COLOR)
            count_stone_near(&search, (Point)point, 1);
    if (limits.trace != NULL) {
        limits.trace->count = 0;
        limits.trace->truncated = false;
    }

    Variation best = {0};
    Score score = best_value(&search, 1, -CLASSIC_INFINITY, CLASSIC_INFINITY, &best);
    if (search.stopped) {
        if (limits.trace != NULL)
            limits.trace->truncated = true;
        return false;
    }
    if (best.length == 0)
        best = (Variation){1, {any_legal_move(position)}};

    bool wins = classic_stone_score(position, best.moves[0], position_turn(position)) >= FIVE_SCORE;
    *result = (SearchResult){.depth = limits.depth, .nodes = search.nodes, .line_count = 1};
    result->lines[0] = (SearchLine){.score = score, .win_in = wins, .length = best.length};
    memcpy(result->lines[0].pv, best.moves, (size_t)best.length * sizeof(Point));
    return true;
}

// The shallower searches are only there to fall back on. They teach the deeper ones nothing, so
// node counts are the textbook's.
void classic_search(const Position *position, const ClassicLimits *limits, SearchResult *result)
{
    int depth = limits->depth > 0 ? limits->depth : CLASSIC_DEFAULT_DEPTH;
    if (depth > CLASSIC_MAX_DEPTH)
        depth = CLASSIC_MAX_DEPTH;

    ClassicLimits pass = {.depth = 1, .no_pruning = limits->no_pruning, .trace = limits->trace};
    search_once(position, pass, depth == 1, result);
    pass = *limits;
    for (pass.depth = 2; pass.depth <= depth; pass.depth++)
        if (!search_once(position, pass, pass.depth == depth, result))
            break;
}
