#include <math.h>
#include <stdlib.h>

#include "engine/gomoku/prover/prover.h"
#include "engine/gomoku/rules/balanced.h"
#include "engine/gomoku/rules/openings.h"
#include "engine/gomoku/study/review.h"
#include "protocol/gomoku/points.h"
#include "protocol/gomoku/position.h"
#include "protocol/gomoku/settings.h"
#include "protocol/ops/game_specs.h"
#include "protocol/ops/job.h"
#include "protocol/ops/position.h"
#include "protocol/records/record.h"
#include "protocol/text/fields.h"
#include "protocol/words/records.h"

enum { NODES_WITH_DEPTH_ALONE = 200000, RATE_STEPS = 1000 };

static const SearchSettings USUAL_REVIEW = {.time_ms = 100};

// In the order of Mark.
static const char *const VERDICT_NAMES[] = {"best", "good", "mistake", "blunder", "missed_win"};

static const ArgSpec REVIEW_ARGS[] = {
    {"result", ARG_CHOICE, "how it ended, where the board does not show it",
     .choices = OUTCOME_NAMES},
    {"opening", ARG_CHOICE, "the opening rule, whose stones are not judged",
     .choices = OPENING_RULE_NAMES + 1},
    {"placed", ARG_INTEGER, "how many stones the opening placed; by default its fewest", .min = 0,
     .max = POSITION_MAX_MOVES},
    {0},
};

static bool check_review(const Args *args, Error *error)
{
    if (args_choice(args, "engine") == ENGINE_CLASSIC)
        return refuse(error, ERROR_BAD_ARGUMENT, "engine", "only the main engine reviews games");
    return settings_check(args, error);
}

static Cost cost_of_review(const Args *args)
{
    (void)args;
    return (Cost){.bytes = PROVER_MAX_BYTES};
}

static void report_share(void *context, double done)
{
    work_report(context, json_pack("{s:f}", "done", done));
}

static int stones_placed(const Args *args, const Position *game)
{
    if (args_has(args, "placed"))
        return (int)args_integer(args, "placed");
    OpeningRule rule = (OpeningRule)(args_choice(args, "opening") + 1);
    return rule == OPENING_BALANCED ? balanced_length(game) : opening_fewest_stones(rule);
}

// A level lends its budget, but not its errors.
static ReviewLimits limits_for(Work *work)
{
    SearchSettings settings = settings_from_args(work->args, USUAL_REVIEW);
    uint64_t nodes = (uint64_t)settings.nodes;
    if (settings.level && (nodes == 0 || level_node_budget(settings.level) < nodes))
        nodes = level_node_budget(settings.level);
    Outcome result = (Outcome)args_choice(work->args, "result");
    return (ReviewLimits){
        .has_result = result != OUTCOME_UNSTATED,
        .winner = result == OUTCOME_BLACK || result == OUTCOME_WHITE ? (Color)result : NO_COLOR,
        .nodes = nodes || settings.time_ms ? nodes : NODES_WITH_DEPTH_ALONE,
        .time = settings.time_ms * MICROS_PER_MS,
        .search = {.depth = settings.depth,
                   .seed = (uint64_t)settings.seed,
                   .max_hash_bytes = work->allowance.hash_bytes,
                   .control = work->control},
        .on_progress = report_share,
        .context = work,
    };
}

static json_t *rate_to_json(const SearchLine *line)
{
    return json_real(round(review_win_rate(line) * RATE_STEPS) / RATE_STEPS);
}

static json_t *ply_to_json(const Position *game, int index, const ReviewedMove *move)
{
    json_t *ply = json_object();
    field_set_integer(ply, "ply", index + 1);
    field_set(ply, "color", color_to_json(position_mover(game, index)));
    field_set(ply, "move", point_to_json(game->moves[index]));
    field_set_string(ply, "verdict", VERDICT_NAMES[move->mark]);
    field_set_integer(ply, "score", move->played.score);
    field_set(ply, "win_rate", rate_to_json(&move->played));
    if (move->played.win_in)
        field_set_integer(ply, "win_in", move->played.win_in);
    field_set(ply, "best", point_to_json(move->best.pv[0]));
    field_set_integer(ply, "best_score", move->best.score);
    field_set(ply, "best_win_rate", rate_to_json(&move->best));
    if (move->best.win_in)
        field_set_integer(ply, "best_win_in", move->best.win_in);
    field_set(ply, "pv", points_to_json(move->best.pv, move->best.length));
    return ply;
}

static json_t *run_review(Work *work)
{
    Position game;
    if (!position_from_args(work->args, &game, &work->error))
        return NULL;
    ReviewLimits limits = limits_for(work);
    limits.placed = stones_placed(work->args, &game);
    Review review;
    if (!review_run(work->searcher, &game, &limits, &review)) {
        if (control_expired(&work->control))
            return work_give_up(work);
        refuse(&work->error, ERROR_BUSY, NULL, "there is not enough memory for a review now");
        return NULL;
    }

    json_t *plies = json_array();
    for (int i = 0; i < game.move_count; i++)
        json_array_append_new(plies, ply_to_json(&game, i, &review.moves[i]));
    for (int i = 0; i < game.move_count && i < limits.placed; i++)
        field_set_boolean(json_array_get(plies, i), "placed", true);
    free(review.moves);
    return json_pack("{s:o, s:o, s:o, s:s?}", "plies", plies, "loser", color_to_json(review.loser),
                     "lost_at", review.lost_at < 0 ? json_null() : json_integer(review.lost_at + 1),
                     "decided",
                     game.ending != ENDING_NONE ? "board"
                     : limits.has_result        ? "off_board"
                                                : NULL);
}

static const FieldSpec PLY_FIELDS[] = {
    {"ply", ALWAYS, &INTEGER, "the move's number, from 1"},
    {"color", ALWAYS, &COLOR_SPEC, "who played it"},
    {"move", ALWAYS, &POINT_SPEC, "the move played"},
    {"verdict", ALWAYS, ONE_OF("best", "good", "mistake", "blunder", "missed_win"),
     "how it was judged"},
    {"placed", SOMETIMES, &BOOLEAN,
     "the opening placed it, so it is not judged and counts as good"},
    {"score", ALWAYS, &INTEGER, "its score, for the side that played it"},
    {"win_rate", ALWAYS, &REAL, "what that side could then expect, from 0 to 1"},
    {"win_in", SOMETIMES, &INTEGER, "if proven: plies to the five; negative for a loss"},
    {"best", ALWAYS, &POINT_SPEC, "the best move"},
    {"best_score", ALWAYS, &INTEGER, "the best move's score"},
    {"best_win_rate", ALWAYS, &REAL, "the best move's win rate"},
    {"best_win_in", SOMETIMES, &INTEGER, "the best move's win_in"},
    {"pv", ALWAYS, &POINTS_SPEC, "the best line"},
    {0},
};

static const ValueSpec PLY_SPEC = {"ReviewedPly", "A move, judged.", .fields = PLY_FIELDS};

static const FieldSpec REVIEW_REPLY[] = {
    {"plies", ALWAYS, ARRAY_OF(&PLY_SPEC), "every move, in order"},
    {"loser", ALWAYS, OR_NULL(&COLOR_SPEC), "the side that has lost"},
    {"lost_at", ALWAYS, OR_NULL(&INTEGER), "the ply that lost the game"},
    {"decided", ALWAYS, OR_NULL(ONE_OF("board", "off_board")), "null if the game has no result"},
    {0},
};

const Op RECORD_REVIEW_OPS[] = {
    {
        .name = "record.review",
        .summary = "Judge every move of a game; the limits are per move, 100 ms by default.",
        .args = {{POSITION_ARGS, GAME_OR_ENTRY_ARGS, SEARCH_ARGS, REVIEW_ARGS, JOB_ARGS}},
        .reply = {.fields = REVIEW_REPLY},
        .errors = {POSITION_ERRORS, GAME_ERRORS, JOB_ERRORS},
        .repeatable = true,
        .is_job = true,
        .game_position = GAME_POSITION_BY_DEFAULT,
        .phrases = {{.words = "review"}},
        .examples = {{"review", "mark each move of your game, or of h8 i9 j8"}},
        .check = check_review,
        .cost = cost_of_review,
        .run = run_review,
        .describe = describe_review,
    },
    {0},
};
