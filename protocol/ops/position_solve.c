#include <inttypes.h>

#include "engine/gomoku/prover/prover.h"
#include "protocol/gomoku/points.h"
#include "protocol/gomoku/position.h"
#include "protocol/gomoku/settings.h"
#include "protocol/ops/game_specs.h"
#include "protocol/ops/job.h"
#include "protocol/ops/position.h"
#include "protocol/text/fields.h"
#include "protocol/words/gomoku.h"

enum { USUAL_TIME_MS = 5000, QUICK_NODES = 5000, QUICK_TIME_MS = 20 };

// In the order of ProofMethod, ProofOutcome and ProofLimit.
static const char *const METHOD_NAMES[] = {"vcf", "vct", "full", NULL};
static const char *const OUTCOME_NAMES[] = {"unknown", "win", "none"};
static const char *const LIMIT_NAMES[] = {"time", "nodes", "depth", NULL};

static const ArgSpec SOLVE_ARGS[] = {
    {"method", ARG_CHOICE, "win by fours alone, by threats, or by any moves",
     .choices = METHOD_NAMES, .fallback = "full"},
    {"time_ms", ARG_INTEGER, "the most time, from the request's arrival", .min = 1,
     .max = SETTINGS_MAX_TIME_MS},
    {"nodes", ARG_INTEGER, "the most nodes", .min = 1, .max = INT64_MAX},
    {0},
};

static bool is_at_most(const Args *args, const char *name, int64_t most)
{
    return args_has(args, name) && args_integer(args, name) <= most;
}

// 0 for none.
static int64_t time_limit_ms(const Args *args)
{
    bool has_limit = args_has(args, "time_ms") || args_has(args, "nodes");
    return has_limit ? args_integer(args, "time_ms") : USUAL_TIME_MS;
}

static Cost cost_of_solve(const Args *args)
{
    if (is_at_most(args, "nodes", QUICK_NODES) || is_at_most(args, "time_ms", QUICK_TIME_MS))
        return (Cost){.quick = true, .bytes = PROVER_SHORT_BYTES};
    return (Cost){.most_ms = time_limit_ms(args), .bytes = PROVER_MAX_BYTES};
}

static json_t *proof_to_json(const Proof *proof, ProofMethod method, Color attacker)
{
    json_t *reply = json_object();
    field_set_string(reply, "result", OUTCOME_NAMES[proof->outcome]);
    field_set_string(reply, "method", METHOD_NAMES[method]);
    field_set(reply, "color", color_to_json(attacker));
    if (proof->outcome == PROOF_WIN) {
        field_set(reply, "move", point_to_json(proof->pv[0]));
        field_set_integer(reply, "win_in", proof->win_in);
        field_set(reply, "pv", points_to_json(proof->pv, proof->length));
    }
    if (proof->outcome == PROOF_UNKNOWN)
        field_set_string(reply, "limit", LIMIT_NAMES[proof->limit]);
    field_set_integer(reply, "nodes", (int64_t)proof->nodes);
    return reply;
}

static json_t *run_solve(Work *work)
{
    const Args *args = work->args;
    Position position;
    if (!position_to_search(work, &position))
        return NULL;
    if (time_limit_ms(args) > 0)
        work_limit_time(work, time_limit_ms(args));

    ProofLimits limits = {.method = (ProofMethod)args_choice(args, "method"),
                          .nodes = (uint64_t)args_integer(args, "nodes"),
                          .control = work->control,
                          .shortening_nodes = PROVER_USUAL_SHORTENING_NODES};
    Proof proof;
    if (!prover_run(&position, &limits, &proof)) {
        refuse(&work->error, ERROR_BUSY, NULL, "there is not enough memory for a proof now");
        return NULL;
    }
    if (control_stopped(&work->control))
        return work_give_up(work);
    return proof_to_json(&proof, limits.method, position_turn(&position));
}

static const char *explain_limit(const json_t *reply)
{
    if (field_is(reply, "limit", "depth"))
        return "Some lines are longer than the prover can follow.";
    return field_is(reply, "limit", "nodes") ? "The nodes ran out: \"solve 30s\" looks for longer."
                                             : "The time ran out: \"solve 30s\" looks for longer.";
}

static void describe_solve(const json_t *reply, Buffer *text)
{
    const char *color = field_string(reply, "color");
    const char *manner = field_is(reply, "method", "vcf")   ? " by fours"
                         : field_is(reply, "method", "vct") ? " by threats"
                                                            : "";
    if (field_is(reply, "result", "win")) {
        int64_t plies = field_integer(reply, "win_in");
        buffer_printf(text, "A forced win%s for %s: %s wins within %" PRId64 " %s, as in", manner,
                      color, field_string(reply, "move"), plies, plies == 1 ? "ply" : "plies");
        describe_points(json_object_get(reply, "pv"), text);
        buffer_add_char(text, '\n');
    } else if (field_is(reply, "result", "none")) {
        buffer_printf(text, "There is no forced win%s for %s.\n", manner, color);
    } else {
        buffer_printf(text, "Unknown: no forced win%s for %s was found in %" PRId64 " nodes. %s\n",
                      manner, color, field_integer(reply, "nodes"), explain_limit(reply));
    }
}

static const FieldSpec SOLVE_REPLY[] = {
    {"result", ALWAYS, ONE_OF("win", "none", "unknown"), "none is said only when proven"},
    {"method", ALWAYS, CHOICE_OF(METHOD_NAMES), "as asked"},
    {"color", ALWAYS, &COLOR_SPEC, "the side that was to win"},
    {"move", SOMETIMES, &POINT_SPEC, "with a win: its first move"},
    {"win_in", SOMETIMES, &INTEGER, "with a win: plies to the five, at most"},
    {"pv", SOMETIMES, &POINTS_SPEC, "with a win: one line of it"},
    {"limit", SOMETIMES, CHOICE_OF(LIMIT_NAMES), "with unknown: what ran out"},
    {"nodes", ALWAYS, &INTEGER, "positions visited"},
    {0},
};

const Op POSITION_SOLVE_OPS[] = {
    {
        .name = "position.solve",
        .summary = "Prove a forced win for the side to move; 5000 ms by default.",
        .args = {{SOLVE_ARGS, POSITION_ARGS, GAME_POSITION_ARGS, JOB_ARGS}},
        .reply = {.fields = SOLVE_REPLY},
        .errors = {POSITION_ERRORS, GAME_ERRORS, JOB_ERRORS},
        .repeatable = true,
        .is_job = true,
        .game_position = GAME_POSITION_IF_NAMED,
        .phrases = {{.words = "solve"}},
        .examples = {{"solve", "prove a forced win; add vcf or vct for a quicker search"}},
        .cost = cost_of_solve,
        .run = run_solve,
        .describe = describe_solve,
    },
    {0},
};
