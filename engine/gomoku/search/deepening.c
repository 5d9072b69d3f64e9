#include "engine/gomoku/search/deepening.h"

#include "engine/common/numbers.h"
#include "engine/gomoku/search/lines.h"

// An ordinary search is content with a large lead. One that must beat every estimate is not.
static void hunt_for_proof(SearchWorker *worker, int depth, SearchLine *line)
{
    search_root(worker, SCORE_PROVEN - 1, SCORE_PROVEN, depth + worker->settings->proof_hunt_plies,
                line->pv[0]);
    if (worker->root_line.length) {
        *line = worker->root_line;
        line->win_in = score_plies(line->score);
    }
}

// The best line of the last depth that no better line of this depth has taken.
static SearchLine former_line(const SearchWorker *worker, const SearchResult *former)
{
    for (int i = 0; i < former->line_count; i++)
        if (!worker_has_taken(worker, former->lines[i].pv[0]))
            return former->lines[i];
    return (SearchLine){0};
}

static void insert_by_score(SearchResult *result, const SearchLine *line)
{
    int place = result->line_count++;
    for (; place > 0 && result->lines[place - 1].score < line->score; place--)
        result->lines[place] = result->lines[place - 1];
    result->lines[place] = *line;
}

// Searches every line to one depth. Of a depth left unfinished, only a sole line is of use.
static void search_depth(SearchWorker *worker, int depth, int lines, SearchResult *result)
{
    SearchResult fresh;
    fresh.line_count = 0;
    for (worker->taken_count = 0; worker->taken_count < lines; worker->taken_count++) {
        SearchLine line = former_line(worker, result);
        bool finished = search_line(worker, depth, &line);
        if (finished && line.score >= worker->settings->proof_hunt_score && !line.win_in)
            hunt_for_proof(worker, depth, &line);
        if (!finished && (result->line_count > 1 || line.length == 0))
            break;
        insert_by_score(&fresh, &line);
        if (!finished)
            break;
        worker->taken[worker->taken_count] = line.pv[0];
    }
    worker->taken_count = 0;
    if (fresh.line_count < result->line_count)
        return;
    result->depth = worker->counter.stopped ? result->depth : depth;
    result->line_count = fresh.line_count;
    for (int i = 0; i < fresh.line_count; i++) {
        result->lines[i] = fresh.lines[i];
        complete_line(worker, &result->lines[i], depth);
    }
}

static int count_root_moves(const SearchWorker *worker, int most)
{
    if (worker->root.restricted)
        return int_min(point_set_count(&worker->root.allowed), most);
    const Board *board = &worker->board;
    int count = 0;
    for (int y = 0; y < board->height; y++)
        for (uint32_t row = board_empty_row(board, y); row && count < most; row &= row - 1)
            count += board_is_legal(board, point_at(__builtin_ctz(row), y));
    return count;
}

static bool all_proven(const SearchResult *result)
{
    for (int i = 0; i < result->line_count; i++)
        if (!result->lines[i].win_in)
            return false;
    return true;
}

void deepen(SearchWorker *worker, const Deepening *plan, SearchResult *result)
{
    result_of_move(worker, likeliest_root_move(worker), result);
    const SearchLine *best = &result->lines[0];
    if (best->pv[0] == POINT_PASS)
        return;

    int lines = count_root_moves(worker, plan->lines);
    int stable_depths = 0;
    int proven_depths = 0;
    for (int depth = plan->first_depth; depth <= plan->last_depth; depth++) {
        Point last_move = best->pv[0];
        Score last_score = best->score;
        search_depth(worker, depth, lines, result);
        if (worker->counter.stopped)
            break;
        if (plan->on_depth)
            plan->on_depth(plan->context, result);

        stable_depths = best->pv[0] == last_move ? stable_depths + 1 : 0;
        // A shorter win starts the count again.
        proven_depths = all_proven(result) && best->score == last_score ? proven_depths + 1 : 0;
        if (proven_depths > int_min(plan->depths_after_proof, 2 * abs(best->win_in)) ||
            !budget_allows_deepening(plan->budget, stable_depths, last_score - best->score))
            break;
    }
}
