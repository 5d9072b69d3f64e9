#include "engine/gomoku/study/review.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/common/numbers.h"
#include "engine/gomoku/eval/score.h"
#include "engine/gomoku/prover/prover.h"

// Budgets, in moves' worth.
static const double FIRST_LOOK = 0.4;
static const double SECOND_LOOK = 10;
static const double SEARCH_SHARE_OF_FIRST_LOOK = 0.7; // the prover gets the rest
static const double SEARCH_SHARE_OF_SECOND_LOOK = 0.25;

// Win rates, and losses of win rate.
static const double SUSPECT_LOSS = 0.06;
static const double MISTAKE_LOSS = 0.12;
static const double BLUNDER_LOSS = 0.3;
static const double LOST_RATE = 0.1;
static const double PLAYABLE_RATE = 0.3;
static const double PROMISING_RATE = 0.75;
static const double CRUSHING_RATE = 0.97;

enum {
    SHORT_WIN_PLIES = 15, // beside such a win, a rival that also won would have been proven too
    OBVIOUS_PLIES = 4,    // a loss to a four or an open three left alone
};

// What is known of one position, for its side to move.
typedef struct {
    SearchLine best;
    SearchLine runner_up; // its length is 0 unless the move played was in doubt as the best
    bool settled;         // it gets no further look
} Look;

typedef struct {
    Searcher *searcher;
    const Position *game;
    const ReviewLimits *limits;
    Position position;
    Look *looks; // before each move, and after the last
    Micros started;
    uint64_t nodes;
} Reviewer;

double review_win_rate(const SearchLine *line)
{
    return line->win_in != 0 ? line->win_in > 0 : search_win_rate(line->score);
}

static bool loses_within(const SearchLine *line, int plies)
{
    return line->win_in < 0 && -line->win_in <= plies;
}

static void set_proven(SearchLine *line, int win_in)
{
    line->win_in = win_in;
    line->score = win_in > 0 ? score_win_in(win_in) : score_loss_in(-win_in);
}

static void set_moves(SearchLine *line, int from, const Point *moves, int count)
{
    line->length = int_min(from + count, SEARCH_MAX_PV);
    memcpy(line->pv + from, moves, (size_t)(line->length - from) * sizeof *moves);
}

static void go_to(Reviewer *reviewer, int index)
{
    Position *position = &reviewer->position;
    while (position->move_count > index)
        position_undo(position);
    while (position->move_count < index)
        position_play(position, reviewer->game->moves[position->move_count]);
}

// In moves' worth, by whichever limit runs out first.
static double spent(const Reviewer *reviewer)
{
    const ReviewLimits *limits = reviewer->limits;
    double time = (double)(clock_now() - reviewer->started);
    return fmax(limits->nodes ? (double)reviewer->nodes / (double)limits->nodes : 0,
                limits->time ? time / (double)limits->time : 0);
}

static SearchLimits limits_worth(const Reviewer *reviewer, double moves)
{
    static const double MOST_NODES = 1e18;
    const ReviewLimits *whole = reviewer->limits;
    SearchLimits limits = whole->search;
    limits.analysis = true;
    limits.nodes = (uint64_t)fmin(ceil((double)whole->nodes * moves), MOST_NODES);
    Micros deadline = clock_now() + (Micros)((double)whole->time * moves);
    if (whole->time && (limits.control.deadline == 0 || deadline < limits.control.deadline))
        limits.control.deadline = deadline;
    return limits;
}

static void search_position(Reviewer *reviewer, double budget, int lines, Look *look)
{
    SearchLimits limits = limits_worth(reviewer, budget);
    limits.lines = lines;
    SearchResult result;
    search_run(reviewer->searcher, &reviewer->position, &limits, &result);
    reviewer->nodes += result.nodes;
    look->best = result.lines[0];
    if (result.line_count > 1)
        look->runner_up = result.lines[1];
}

// Tries to prove what the search only suspects: a win if the mover stands well, or else a loss.
static void prove_position(Reviewer *reviewer, double budget, SearchLine *best)
{
    const Position *position = &reviewer->position;
    SearchLimits share = limits_worth(reviewer, budget);
    bool losing = review_win_rate(best) < PLAYABLE_RATE && position->move_count > 0 &&
                  position->moves[position->move_count - 1] != POINT_PASS;
    ProofLimits limits = {PROVE_FULL, share.nodes, share.control, .for_last_mover = losing};
    Proof proof;
    if (!prover_run(position, &limits, &proof))
        return;
    reviewer->nodes += proof.nodes;
    if (proof.outcome == PROOF_WIN) {
        set_proven(best, losing ? -proof.win_in : proof.win_in);
        set_moves(best, 0, proof.pv, proof.length);
    }
}

// Once a winning move is played, the opponent is lost whatever a search there could see.
static void carry_win_forward(Reviewer *reviewer, int index)
{
    const SearchLine *win = &reviewer->looks[index].best;
    if (index == reviewer->game->move_count || win->win_in <= 1 ||
        win->pv[0] != reviewer->game->moves[index])
        return;
    Look *next = &reviewer->looks[index + 1];
    if (loses_within(&next->best, win->win_in - 1))
        return;
    set_proven(&next->best, 1 - win->win_in);
    if (win->length > 1)
        set_moves(&next->best, 0, win->pv + 1, win->length - 1);
    next->settled = true;
}

static void look_at(Reviewer *reviewer, int index, double budget, bool again)
{
    Look *look = &reviewer->looks[index];
    go_to(reviewer, index);
    look->settled = again || reviewer->position.ending != ENDING_NONE;
    if (reviewer->position.ending != ENDING_NONE)
        return;
    bool doubted = again && index < reviewer->game->move_count &&
                   look->best.pv[0] == reviewer->game->moves[index];
    double share = again ? SEARCH_SHARE_OF_SECOND_LOOK : SEARCH_SHARE_OF_FIRST_LOOK;
    search_position(reviewer, budget * share, doubted ? 2 : 1, look);
    if (look->best.win_in == 0)
        prove_position(reviewer, budget * (1 - share), &look->best);
    look->settled |= look->best.win_in != 0;
    carry_win_forward(reviewer, index);

    const ReviewLimits *limits = reviewer->limits;
    if (limits->on_progress)
        limits->on_progress(limits->context, fmin(spent(reviewer) / reviewer->game->move_count, 1));
}

// The move played, and the best line after it.
static SearchLine played_line(const Reviewer *reviewer, int index)
{
    const Position *game = reviewer->game;
    const SearchLine *reply = &reviewer->looks[index + 1].best;
    SearchLine line = {.score = -reply->score, .pv = {game->moves[index]}};
    set_moves(&line, 1, reply->pv, reply->length);
    if (reply->win_in != 0)
        set_proven(&line, reply->win_in > 0 ? -reply->win_in - 1 : 1 - reply->win_in);
    if (index + 1 == game->move_count && game->ending == ENDING_FIVE)
        set_proven(&line, 1);
    return line;
}

// How much a second look at this move might matter.
static double suspicion(const Reviewer *reviewer, int index)
{
    const Look *look = &reviewer->looks[index];
    SearchLine played = played_line(reviewer, index);
    if ((look[0].settled && look[1].settled) || played.win_in > 0)
        return 0;
    double loss = review_win_rate(&look->best) - review_win_rate(&played);
    bool may_miss_a_win =
        review_win_rate(&look->best) > PROMISING_RATE && look->best.pv[0] != played.pv[0];
    return may_miss_a_win ? loss + BLUNDER_LOSS : loss;
}

static void look_again(Reviewer *reviewer)
{
    int count = reviewer->game->move_count;
    while (!control_expired(&reviewer->limits->search.control)) {
        int worst = -1;
        double most = SUSPECT_LOSS;
        for (int i = reviewer->limits->placed; i < count; i++) {
            double next = suspicion(reviewer, i);
            worst = next > most ? i : worst;
            most = fmax(most, next);
        }
        double budget = fmin(SECOND_LOOK, (count - spent(reviewer)) / 2);
        if (worst < 0 || budget < 2 * FIRST_LOOK)
            return;
        look_at(reviewer, reviewer->looks[worst].settled ? worst + 1 : worst, budget, true);
    }
}

static double loss_of(const ReviewedMove *move)
{
    return review_win_rate(&move->best) - review_win_rate(&move->played);
}

static Mark mark_for(const ReviewedMove *move)
{
    if (move->best.win_in > 0 && move->played.win_in <= 0 &&
        (move->best.win_in <= SHORT_WIN_PLIES || review_win_rate(&move->played) < CRUSHING_RATE))
        return MARK_MISSED_WIN;
    if (move->best.win_in == 0 && move->played.win_in < 0 &&
        (review_win_rate(&move->best) >= LOST_RATE || loses_within(&move->played, OBVIOUS_PLIES)))
        return MARK_BLUNDER;
    double loss = loss_of(move);
    return loss >= BLUNDER_LOSS ? MARK_BLUNDER : loss >= MISTAKE_LOSS ? MARK_MISTAKE : MARK_GOOD;
}

static ReviewedMove judge(const Reviewer *reviewer, int index)
{
    const Look *look = &reviewer->looks[index];
    ReviewedMove move = {.played = played_line(reviewer, index), .best = look->best};
    if (index < reviewer->limits->placed)
        return (ReviewedMove){MARK_GOOD, move.played, move.played};

    // The search may have liked the move only until it looked from the other side.
    bool was_choice = look->best.pv[0] == move.played.pv[0];
    if (was_choice && look->runner_up.length > 0 && look->runner_up.pv[0] != move.played.pv[0]) {
        move.best = look->runner_up;
        was_choice = loss_of(&move) < MISTAKE_LOSS;
    }
    // Where every move loses, a score that has yet to see it is no merit.
    if (look->best.win_in < 0 && !loses_within(&move.played, -look->best.win_in))
        set_proven(&move.played, look->best.win_in);
    if (was_choice || move.played.score >= move.best.score)
        move.best = move.played;
    else
        move.mark = mark_for(&move);
    return move;
}

static Color find_loser(const Position *game, const ReviewedMove *moves)
{
    int last = game->move_count - 1;
    if (last < 0)
        return NO_COLOR;
    double rate = review_win_rate(&moves[last].played);
    Color mover = position_mover(game, last);
    return rate < LOST_RATE ? mover : rate > 1 - LOST_RATE ? color_other(mover) : NO_COLOR;
}

// The loser's costliest move since the position was last playable.
static int find_losing_move(const Position *game, const Review *review)
{
    int worst = -1;
    for (int i = game->move_count - 1; i >= 0; i--) {
        const ReviewedMove *move = &review->moves[i];
        if (position_mover(game, i) != review->loser)
            continue;
        if (loss_of(move) > (worst < 0 ? 0 : loss_of(&review->moves[worst])))
            worst = i;
        if (worst >= 0 && review_win_rate(&move->best) >= PLAYABLE_RATE)
            break;
    }
    return worst;
}

// A game can slip away in steps too small to be mistakes. The largest of them is one all the same.
static void conclude(const Position *game, const ReviewLimits *limits, Review *review)
{
    Color standing_lost = find_loser(game, review->moves);
    Color winner = game->ending != ENDING_NONE ? game->winner : limits->winner;
    if (game->ending == ENDING_NONE && !limits->has_result)
        review->loser = standing_lost;
    else
        review->loser =
            winner == NO_COLOR || game->move_count == 0 ? NO_COLOR : color_other(winner);
    review->lost_at = review->loser == standing_lost ? find_losing_move(game, review) : -1;
    if (review->lost_at >= 0 && review->moves[review->lost_at].mark < MARK_MISTAKE)
        review->moves[review->lost_at].mark = MARK_MISTAKE;
}

bool review_run(Searcher *searcher, const Position *game, const ReviewLimits *limits,
                Review *review)
{
    int count = game->move_count;
    const Control *control = &limits->search.control;
    Reviewer reviewer = {searcher, game, limits, *game, .started = clock_now()};
    reviewer.looks = calloc((size_t)count + 1, sizeof *reviewer.looks);
    review->moves = calloc((size_t)count + 1, sizeof *review->moves);
    bool good = reviewer.looks != NULL && review->moves != NULL;

    for (int i = count; good && count > 0 && i >= 0 && !control_expired(control); i--)
        look_at(&reviewer, i, FIRST_LOOK, false);
    if (good)
        look_again(&reviewer);
    good = good && !control_expired(control);
    if (good) {
        for (int i = 0; i < count; i++)
            review->moves[i] = judge(&reviewer, i);
        conclude(game, limits, review);
    } else {
        free(review->moves);
    }
    free(reviewer.looks);
    return good;
}
