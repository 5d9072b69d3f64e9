// Turns self-play games into arrays for training, using the engine's own board so that what is
// learnt is what the search sees. samples.py reads the arrays, and describes them.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/gomoku/board/network_shapes.h"
#include "engine/gomoku/board/threats.h"
#include "engine/gomoku/eval/evaluation.h"
#include "engine/gomoku/eval/score.h"
#include "tools/train/games.h"
#include "tools/train/samples.h"

// How much of a position's target comes from what happened next, and not from its own score.
static const double HINDSIGHT = 0.75;

typedef struct {
    FILE *samples;
    FILE *points;
    FILE *candidates;
    FILE *counts; // NULL unless the pattern weights are to be fitted
} Output;

// Each target blends the search's score with the next target, back from the result (TD-lambda).
// What follows a lesser move says nothing about the position before it.
static void find_targets(const Game *game, double targets[GAME_MAX_PLIES])
{
    const Position *position = &game->position;
    Color next_mover = position_mover(position, position->move_count);
    double next = game->winner == NO_COLOR ? 0.5 : game->winner == next_mover;
    for (int i = position->move_count - 1; i >= 0; i--) {
        Label label = game->labels[i];
        bool stands_alone = position->moves[i] != label.best || score_is_proven(label.score);
        double hindsight = stands_alone ? 0 : HINDSIGHT;
        next = targets[i] = (1 - hindsight) * search_win_rate(label.score) + hindsight * (1 - next);
    }
}

// Lists the empty points: the best move, the other candidates, then the rest.
static void list_points(const Board *board, const Label *label, Sample *sample, Point *points)
{
    PointSet candidates = {0};
    int count = threats_defences(board, points);
    if (count == THREATS_NOT_FORCED)
        board_near_points(board, &candidates);
    for (int i = 0; i < count; i++)
        point_set_add(&candidates, points[i]);

    count = 0;
    if (label->best >= 0 && point_set_has(&candidates, label->best) &&
        !score_is_loss(label->score)) {
        points[count++] = label->best;
        for (int point = 0; point < POINT_LIMIT; point++)
            if (point != label->best && point_set_has(&candidates, (Point)point))
                points[count++] = (Point)point;
    } else {
        candidates = (PointSet){0};
    }
    sample->candidate_count = (int16_t)count;
    for (int y = 0; y < board->height; y++)
        for (uint32_t row = board_empty_row(board, y) & ~candidates.rows[y]; row; row &= row - 1)
            points[count++] = point_at(__builtin_ctz(row), y);
    sample->point_count = (int16_t)count;
}

static void count_terms(const Board *board, Color color, const Point *points, int point_count,
                        int16_t counts[TERM_COUNT])
{
    int16_t seen[COMBO_COUNT] = {0};
    for (int i = 0; i < point_count; i++)
        seen[board_combo(board, color, points[i])]++;
    for (int i = 0; i < point_count; i++) {
        int combo = board_combo(board, color, points[i]);
        if (!seen[combo])
            continue;
        int terms[TERMS_PER_COMBO];
        pattern_terms(board->patterns, color, combo, terms);
        for (int term = 0; term < TERMS_PER_COMBO; term++)
            counts[terms[term]] = (int16_t)(counts[terms[term]] + seen[combo]);
        seen[combo] = 0;
    }
}

static void write_sample(const Output *output, const Board *board, const Label *label,
                         double target)
{
    Color other = color_other(board->turn);
    Sample sample = {
        .board_side = (int16_t)board->width,
        .turn = (int16_t)board->turn,
        .mover = (int16_t)side_of(board->rule, board->turn),
        .waiter = (int16_t)side_of(board->rule, other),
        .pattern_score = (int16_t)pattern_score(board),
        .target = (float)target,
    };
    Point points[BOARD_MAX_POINTS];
    list_points(board, label, &sample, points);
    if (output->counts) {
        int16_t counts[2][TERM_COUNT] = {0};
        count_terms(board, board->turn, points, sample.point_count, counts[0]);
        count_terms(board, other, points, sample.point_count, counts[1]);
        fwrite(counts, sizeof counts, 1, output->counts);
    }

    EmptyPoint empties[BOARD_MAX_POINTS];
    Candidate candidates[BOARD_MAX_POINTS];
    for (int i = 0; i < sample.point_count; i++)
        empties[i] = empty_point(points[i], &board->spots[points[i]]);
    for (int i = 0; i < sample.candidate_count; i++)
        candidates[i] = (Candidate){(int16_t)board_combo(board, board->turn, points[i]),
                                    (int16_t)board_combo(board, other, points[i]),
                                    (int16_t)pattern_move_score(board, points[i]),
                                    board_kinds(board, board->turn, points[i]),
                                    board_kinds(board, other, points[i])};
    fwrite(&sample, sizeof sample, 1, output->samples);
    fwrite(empties, sizeof *empties, (size_t)sample.point_count, output->points);
    fwrite(candidates, sizeof *candidates, (size_t)sample.candidate_count, output->candidates);
}

// The search never evaluates a position with a quick win, or with a four to block.
static void write_game(const Output *output, Board *board, const Game *game)
{
    const Position *position = &game->position;
    double targets[GAME_MAX_PLIES];
    find_targets(game, targets);
    Position start;
    position_init(&start, position->rule, position->width, position->height, BLACK);
    board_set(board, &start);
    for (int i = 0; i < position->move_count; i++) {
        if (game->labels[i].best != POINT_NONE && !threats_quick_win(board, NULL) &&
            !board_tally(board, color_other(board->turn))->fives)
            write_sample(output, board, &game->labels[i], targets[i]);
        board_play(board, position->moves[i]);
    }
}

static FILE *create(const char *name)
{
    FILE *file = fopen(name, "wb");
    if (!file) {
        perror(name);
        exit(EXIT_FAILURE);
    }
    return file;
}

static void finish(FILE *file)
{
    if (ferror(file) || fclose(file) != 0) {
        perror("samples");
        exit(EXIT_FAILURE);
    }
}

static void write_terms(void)
{
    FILE *file = create("terms.bin");
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Patterns *patterns = patterns_for(side == SIDE_RENJU_WHITE ? RULE_RENJU : (Rule)side);
        for (int combo = 0; combo < COMBO_COUNT; combo++) {
            int terms[TERMS_PER_COMBO];
            pattern_terms(patterns, side == SIDE_RENJU_WHITE ? WHITE : BLACK, combo, terms);
            fwrite(terms, sizeof terms, 1, file);
        }
    }
    finish(file);
}

static void write_lines(void)
{
    FILE *file = create("lines.bin");
    for (int shape = 0; shape < SHORT_SHAPE_COUNT; shape++) {
        Shape whole = long_shape((ShortShape)shape);
        Line line = shape_line(whole);
        fwrite(&line.cells[1], 1, 2 * SHORT_REACH + 1, file);
        fputc((int)shape_kind(patterns_for(RULE_FREESTYLE), whole, BLACK), file);
        fputc((int)shape_kind(patterns_for(RULE_FREESTYLE), whole, WHITE), file);
    }
    finish(file);
}

// Every point of each board without stones, from the smallest board up.
static void write_bare_boards(Board *board)
{
    FILE *file = create("bare.bin");
    for (int side = BOARD_MIN_SIDE; side <= BOARD_MAX_SIDE; side++) {
        Position position;
        position_init(&position, RULE_FREESTYLE, side, side, BLACK);
        board_set(board, &position);
        for (int i = 0; i < side * side; i++) {
            Point point = point_at(i % side, i / side);
            EmptyPoint empty = empty_point(point, &board->spots[point]);
            fwrite(&empty, sizeof empty, 1, file);
        }
    }
    finish(file);
}

int main(int argc, char **argv)
{
    bool for_patterns = argc == 2 && !strcmp(argv[1], "patterns");
    if (!for_patterns && (argc != 2 || strcmp(argv[1], "network") != 0)) {
        fputs("usage: samples patterns|network < games.txt (writes *.bin here)\n", stderr);
        return EXIT_FAILURE;
    }
    static Board board;
    static Game game;
    Output output = {create("samples.bin"), create("points.bin"), create("candidates.bin"),
                     for_patterns ? create("counts.bin") : NULL};
    char *text = NULL;
    size_t capacity = 0;
    while (getline(&text, &capacity, stdin) > 0) {
        if (game_parse(text, &game))
            write_game(&output, &board, &game);
        else
            fputs("skipped a line that is not a game from selfplay\n", stderr);
    }
    free(text);
    finish(output.samples);
    finish(output.points);
    finish(output.candidates);
    if (output.counts)
        finish(output.counts);
    write_terms();
    write_lines();
    write_bare_boards(&board);
    return EXIT_SUCCESS;
}
