#include "engine/queens/solving/solve.h"

#include <inttypes.h>

#include "engine/queens/solving/complete.h"
#include "engine/queens/textbook/backtrack.h"
#include "protocol/ops/job.h"
#include "protocol/queens/board.h"
#include "protocol/queens/trace.h"
#include "protocol/text/fields.h"

typedef enum {
    METHOD_AUTO,
    METHOD_BACKTRACK,
    METHOD_BEST_FIRST,
    METHOD_MIN_CONFLICTS,
    METHOD_COMPLETE,
} Method;

static const char *const METHOD_NAMES[] = {"auto",          "backtrack", "best-first",
                                           "min-conflicts", "complete",  NULL};
static const char *const HEURISTIC_NAMES[] = {"classic", "improved", NULL};
static const char *const SOLVER_NAMES[] = {[SOLVER_AUTO] = "auto",
                                           [SOLVER_FORMULA] = "formula",
                                           [SOLVER_MIN_CONFLICTS] = "min-conflicts",
                                           [SOLVER_COMPLETE] = "complete"};
static const char *const OUTCOME_NAMES[] = {
    [QUEENS_SOLVED] = "solved", [QUEENS_IMPOSSIBLE] = "impossible", [QUEENS_UNKNOWN] = "unknown"};

enum {
    TEXTBOOK_MAX_N = BEST_FIRST_MAX_N,
    QUICK_OPEN_ROWS = 10,    // whatever the method and the blocked squares
    QUICK_EMPTY_N = 10000,   // for the formula and local search
    BYTES_PER_ROW = 14,      // the placement, with the search's seats or, after them, the text
    BYTES_PER_JSON_ROW = 64, // when the solution is in the reply
};

static const ArgSpec SOLVE_ARGS[] = {
    {"n", ARG_INTEGER, "the board's size", .required = true, .min = 1, .max = SOLVE_MAX_N,
     .advice = "no method takes a larger board"},
    {"method", ARG_CHOICE, "how to search", .choices = METHOD_NAMES, .fallback = "auto"},
    {"seed", ARG_INTEGER, "picks the solution; backtrack and best-first ignore it", .min = 0,
     .max = INT64_MAX},
    {"time_ms", ARG_INTEGER, "answer `unknown` after this long", .min = 1, .max = INT32_MAX,
     .fallback = "30000"},
    {"diagram", ARG_BOOLEAN, "add `board`, a drawing", .fallback = "false"},
    {"max_nodes", ARG_INTEGER, "answer `unknown` after this many nodes", .min = 1,
     .max = INT64_MAX},
    {"trace", ARG_BOOLEAN, "for backtrack, best-first and min-conflicts: add `steps`",
     .fallback = "false"},
    {"heuristic", ARG_CHOICE, "for best-first: how children are valued", .choices = HEURISTIC_NAMES,
     .fallback = "classic"},
    {"backtrack", ARG_BOOLEAN, "for best-first: step back from a dead end", .fallback = "true"},
    {0},
};

static Method method_of(const Args *args)
{
    return (Method)args_choice(args, "method");
}

static bool is_textbook(Method method)
{
    return method == METHOD_BACKTRACK || method == METHOD_BEST_FIRST;
}

// A field that would change nothing is more likely a slip than a wish.
static bool check_fields_fit_method(const Args *args, Error *error)
{
    Method method = method_of(args);
    if (args_boolean(args, "trace") && !is_textbook(method) && method != METHOD_MIN_CONFLICTS)
        return refuse(error, ERROR_BAD_ARGUMENT, "trace",
                      "trace needs the method min-conflicts, backtrack or best-first, not %s",
                      METHOD_NAMES[method]);
    const char *stray = args_has(args, "heuristic")        ? "heuristic"
                        : !args_boolean(args, "backtrack") ? "backtrack"
                                                           : NULL;
    if (stray && method != METHOD_BEST_FIRST)
        return refuse(error, ERROR_BAD_ARGUMENT, stray,
                      "%s is a setting of the method best-first, not of %s", stray,
                      METHOD_NAMES[method]);
    return true;
}

static bool check_size_fits_method(const Args *args, Error *error)
{
    Method method = method_of(args);
    int64_t n = args_integer(args, "n");
    if (is_textbook(method) && n > TEXTBOOK_MAX_N)
        return refuse(error, ERROR_BAD_ARGUMENT, "n",
                      "%s takes n up to %d, not %" PRId64 "; use the method auto or min-conflicts",
                      METHOD_NAMES[method], TEXTBOOK_MAX_N, n);
    if (args_boolean(args, "trace") && n > MIN_CONFLICTS_MAX_N)
        return refuse(error, ERROR_BAD_ARGUMENT, "trace",
                      "searches are traced up to n=%d, not %" PRId64 "; leave out trace",
                      MIN_CONFLICTS_MAX_N, n);
    if (method == METHOD_COMPLETE && open_rows(args) > COMPLETE_MAX_ROWS)
        return refuse(error, ERROR_BAD_ARGUMENT, "n",
                      "complete takes up to %d rows with no fixed queen, not %d; use the method "
                      "auto or min-conflicts",
                      COMPLETE_MAX_ROWS, open_rows(args));
    if (args_boolean(args, "diagram") && n > DIAGRAM_MAX_N)
        return refuse(error, ERROR_BAD_ARGUMENT, "diagram",
                      "boards are drawn up to n=%d, not %" PRId64 "; leave out diagram",
                      DIAGRAM_MAX_N, n);
    return true;
}

static bool check_solve(const Args *args, Error *error)
{
    return check_squares(args, error) && check_fields_fit_method(args, error) &&
           check_size_fits_method(args, error);
}

static Cost solve_cost(const Args *args)
{
    Method method = method_of(args);
    size_t n = (size_t)args_integer(args, "n");
    int32_t rows = open_rows(args);
    bool is_easy =
        is_empty_board(args) && (method == METHOD_AUTO || method == METHOD_MIN_CONFLICTS);
    // Min-conflicts has no end of its own on a board with very few solutions.
    bool is_tiny = rows <= QUICK_OPEN_ROWS && method != METHOD_MIN_CONFLICTS;

    Cost cost = {.quick = n <= QUICK_EMPTY_N && (is_easy || is_tiny), .bytes = n * BYTES_PER_ROW};
    if (n <= WORK_MAX_INLINE_COLUMNS)
        cost.bytes += n * BYTES_PER_JSON_ROW;
    if (!is_easy && rows <= COMPLETE_MAX_ROWS)
        cost.bytes += complete_search_bytes(rows);
    if (args_boolean(args, "trace"))
        cost.bytes += TRACE_MAX_BYTES;
    return cost;
}

typedef struct {
    const Args *args;
    Placement placement;
    Effort effort;
    QueensTrace trace;
    const char *method; // the one that answered
} Attempt;

// The fast form keeps attacked queens off the board, and so has no conflicts to show.
static QueensOutcome show_min_conflicts(Attempt *attempt)
{
    uint64_t most = trace_most_repairs(attempt->placement.n);
    if (attempt->effort.max_nodes == 0 || attempt->effort.max_nodes > most)
        attempt->effort.max_nodes = most;
    Random random = {(uint64_t)args_integer(attempt->args, "seed")};
    return min_conflicts_solve(&attempt->placement, &attempt->effort, &random,
                               (RepairTrace){trace_repair, &attempt->trace});
}

static QueensOutcome search(Attempt *attempt)
{
    const Args *args = attempt->args;
    Method method = method_of(args);
    bool traced = attempt->trace.steps != NULL;
    if (method == METHOD_BACKTRACK) {
        BacktrackTrace trace = {traced ? trace_backtrack_step : NULL, &attempt->trace};
        return backtrack_solve(&attempt->placement, &attempt->effort, trace);
    }
    if (method == METHOD_BEST_FIRST) {
        attempt->trace.heuristic = (Heuristic)args_choice(args, "heuristic");
        BestFirst settings = {attempt->trace.heuristic, args_boolean(args, "backtrack"),
                              traced ? trace_expansion : NULL, &attempt->trace};
        return best_first_solve(&attempt->placement, &attempt->effort, &settings);
    }
    if (traced)
        return show_min_conflicts(attempt);
    Solving solving = {method == METHOD_AUTO       ? SOLVER_AUTO
                       : method == METHOD_COMPLETE ? SOLVER_COMPLETE
                                                   : SOLVER_MIN_CONFLICTS,
                       args_has(args, "seed"), (uint64_t)args_integer(args, "seed")};
    QueensOutcome outcome = queens_solve(&attempt->placement, &attempt->effort, &solving);
    attempt->method = SOLVER_NAMES[solving.solver];
    return outcome;
}

static void add_queens(Work *work, const Placement *placement, const char *field, json_t *reply)
{
    if (placement->n > WORK_MAX_INLINE_COLUMNS)
        work_stream_columns(work, placement->columns, (size_t)placement->n);
    else
        field_set(reply, field, columns_to_json(placement->columns, placement->n));
    if (args_boolean(work->args, "diagram"))
        field_set(reply, "board", draw_queens(placement->columns, placement->n));
}

static json_t *solve_reply(Work *work, const Attempt *attempt, QueensOutcome outcome)
{
    if (outcome == QUEENS_NO_MEMORY)
        return out_of_memory(work);
    if (outcome == QUEENS_UNKNOWN && control_stopped(&work->control))
        return work_give_up(work);

    json_t *reply = json_object();
    field_set_integer(reply, "n", attempt->placement.n);
    field_set_string(reply, "result", OUTCOME_NAMES[outcome]);
    field_set_string(reply, "method", attempt->method);
    field_set_integer(reply, "nodes", (int64_t)attempt->effort.nodes);
    if (outcome == QUEENS_SOLVED)
        add_queens(work, &attempt->placement, "solution", reply);
    else if (outcome == QUEENS_UNKNOWN && is_textbook(method_of(work->args)))
        add_queens(work, &attempt->placement, "partial", reply);
    if (attempt->trace.steps) {
        field_set(reply, "steps", json_incref(attempt->trace.steps));
        field_set_boolean(reply, "steps_truncated", attempt->trace.truncated);
    }
    return reply;
}

static json_t *run_solve(Work *work)
{
    const Args *args = work->args;
    // Time spent in the queue counts only against a limit that the caller set.
    int64_t waited_ms =
        args_has(args, "time_ms") ? 0 : (clock_now() - work->arrival) / MICROS_PER_MS;
    work_limit_time(work, args_integer(args, "time_ms") + waited_ms);

    Attempt attempt = {
        .args = args,
        .effort = {&work->control, .max_nodes = (uint64_t)args_integer(args, "max_nodes")},
        .trace = {.steps = args_boolean(args, "trace") ? json_array() : NULL},
        .method = METHOD_NAMES[method_of(args)]};
    QueensBoard board = board_from_args(args);
    PlacementStatus status = placement_init(&attempt.placement, &board);
    board_release(&board);

    QueensOutcome outcome = status == PLACEMENT_CLASH ? QUEENS_IMPOSSIBLE : QUEENS_NO_MEMORY;
    if (status == PLACEMENT_READY)
        outcome = search(&attempt);
    json_t *reply = solve_reply(work, &attempt, outcome);
    placement_release(&attempt.placement);
    json_decref(attempt.trace.steps);
    return reply;
}

static void describe_queens(const json_t *reply, const char *field, const char *label, Buffer *text)
{
    if (!field_has(reply, field))
        return;
    buffer_printf(text, "%s: ", label);
    describe_columns(json_object_get(reply, field), text);
    buffer_add_char(text, '\n');
}

static void describe_solve(const json_t *reply, Buffer *text)
{
    describe_steps(reply, text);
    const char *verdict = field_is(reply, "result", "solved") ? "solved"
                          : field_is(reply, "result", "impossible")
                              ? "impossible, there is no solution"
                              : "unknown, the search ended first";
    int64_t nodes = field_integer(reply, "nodes");
    buffer_printf(text, "n=%" PRId64 ": %s (%s, %" PRId64 " node%s).\n", field_integer(reply, "n"),
                  verdict, field_string(reply, "method"), nodes, nodes == 1 ? "" : "s");
    describe_queens(reply, "solution", "Columns", text);
    describe_queens(reply, "partial", "It stood at", text);
    if (field_has(reply, "board"))
        buffer_printf(text, "%s\n", field_string(reply, "board"));
}

static const FieldSpec SOLVE_REPLY[] = {
    {"n", ALWAYS, &INTEGER, "the board's size"},
    {"result", ALWAYS, ONE_OF("solved", "impossible", "unknown"),
     "impossible is said only when proven"},
    {"method", ALWAYS, &STRING, "the method that answered"},
    {"nodes", ALWAYS, &INTEGER, "what the search took"},
    {"solution", SOMETIMES, ARRAY_OF(&INTEGER), "each row's column, unless it came in parts"},
    {"partial", SOMETIMES, ARRAY_OF(OR_NULL(&INTEGER)),
     "where a textbook method stood when it ended"},
    {"board", SOMETIMES, &STRING, "with diagram: a drawing"},
    {"steps", SOMETIMES, ARRAY_OF(&QUEENS_STEP_SPEC), "with trace: the search"},
    {"steps_truncated", SOMETIMES, &BOOLEAN, "the search went on after the last step"},
    {0},
};

const Op QUEENS_SOLVE_OPS[] = {
    {
        .name = "queens.solve",
        .summary = "Finds one solution of an N-queens board, or proves that there is none.",
        .args = {{SOLVE_ARGS, QUEENS_SQUARE_ARGS, JOB_ARGS}},
        .reply = {.fields = SOLVE_REPLY},
        .events = {&EVENT_PART},
        .errors = {JOB_ERRORS},
        .repeatable = true,
        .is_job = true,
        .phrases = {{"queens solve", .positional = {"n"}}},
        .examples = {{"queens solve 30", "find one; also fixed 0,0 2,1 or blocked 3,3"},
                     {"queens solve 8 best-first", "by a textbook method; add improved or trace"}},
        .check = check_solve,
        .cost = solve_cost,
        .run = run_solve,
        .describe = describe_solve,
    },
    {0},
};
