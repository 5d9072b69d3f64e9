#include "protocol/ops/position.h"

#include "engine/gomoku/classic/classic.h"
#include "engine/gomoku/study/opening_choices.h"
#include "protocol/gomoku/first_moves.h"
#include "protocol/gomoku/opening.h"
#include "protocol/gomoku/position.h"
#include "protocol/gomoku/search.h"
#include "protocol/ops/game.h"
#include "protocol/ops/game_specs.h"
#include "protocol/ops/job.h"
#include "protocol/text/fields.h"
#include "protocol/words/gomoku.h"

const SearchSettings USUAL_HINT = {.time_ms = 300};
const SearchSettings USUAL_ANALYSIS = {.time_ms = 1000};

const ArgSpec GAME_OR_ENTRY_ARGS[] = {
    {"game", ARG_NAME, "a game whose position to take", .min = 1, .max = HANDLE_MAX_LENGTH},
    {"entry", ARG_NAME, "or a game in the archive", .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

const ArgSpec GAME_POSITION_ARGS[] = {
    {"game", ARG_NAME, "a game whose position to take", .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

bool position_to_search(Work *work, Position *position)
{
    if (!position_from_args(work->args, position, &work->error))
        return false;
    return position->ending == ENDING_NONE ||
           refuse(&work->error, ERROR_GAME_OVER, NULL, "the game is over in this position");
}

// Each as it was when the stone was placed. Takes the moves back to find out.
static json_t *stone_scores(Position *position)
{
    json_t *scores = json_array();
    while (position->move_count > 0) {
        Point move = position->moves[position->move_count - 1];
        Color mover = position_mover(position, position->move_count - 1);
        json_array_insert_new(scores, 0, json_integer(classic_stone_score(position, move, mover)));
        position_undo(position);
    }
    return scores;
}

static json_t *run_get(Work *work)
{
    Position position;
    if (!position_from_args(work->args, &position, &work->error))
        return NULL;
    json_t *state = state_to_json(&position, args_boolean(work->args, "diagram"));
    if (args_boolean(work->args, "stone_scores"))
        field_set(state, "stone_scores", stone_scores(&position));
    return state;
}

static const ArgSpec GET_ARGS[] = {
    {"stone_scores", ARG_BOOLEAN, "add each move's classic score", .fallback = "false"},
    {0},
};

static const FieldSpec GET_REPLY[] = {
    {"stone_scores", SOMETIMES, ARRAY_OF(&INTEGER), "if asked for: one for each of the moves"},
    {0},
};

static Cost cost_of_search(const Args *args)
{
    SearchSettings settings = settings_from_args(args, USUAL_ANALYSIS); // no shorter than a hint
    if (field_has(args->values, "choices")) // which weighs several positions
        return (Cost){.most_ms = settings.time_ms};
    return (Cost){.quick = settings_are_quick(&settings) && args_integer(args, "threads") <= 1,
                  .most_ms = settings_longest(&settings) / MICROS_PER_MS};
}

static bool check_search(const Args *args, Error *error)
{
    const char *field = first_moves_field_given(args);
    if (field && settings_from_args(args, USUAL_ANALYSIS).engine == ENGINE_CLASSIC)
        return refuse(error, ERROR_BAD_ARGUMENT, field, "%s is a setting of the main engine only",
                      field);
    return settings_check(args, error);
}

static json_t *search_first_moves(Work *work, const Position *position, SearchSettings usual,
                                  SearchLimits limits)
{
    FirstMoves moves;
    if (!first_moves_from_args(work->args, position, &moves, &work->error))
        return NULL;
    first_moves_apply(&moves, &limits);
    SearchSettings settings = settings_from_args(work->args, usual);
    return search_to_json(work, position, &settings, limits, NULL);
}

// In half of the time. NULL unless the server has filled in an opening whose step is due.
static json_t *advise_on_step(Work *work, const Position *position)
{
    const json_t *values = work->args->values;
    if (!field_has(values, "choices"))
        return NULL;
    int rule = text_find(text_of(field_string(values, "opening")), OPENING_RULE_NAMES);
    Opening opening = {.rule = (OpeningRule)rule};
    Position replayed;
    position_init(&replayed, position->rule, position->width, position->height, BLACK);
    if (!choices_from_json(json_object_get(values, "choices"), &opening, &replayed, &(Error){0}))
        return NULL;
    SearchSettings settings = settings_from_args(work->args, USUAL_HINT);
    SearchLimits limits = search_limits_for(work, &settings, (SearchLimits){0});
    if (limits.control.deadline)
        limits.control.deadline -= (limits.control.deadline - clock_now()) / 2;
    Choice choice = opening_choose(work->searcher, &opening, &replayed, &limits);
    return choice_to_json(&choice);
}

// A hint takes no position: the server has filled in its game's.
static json_t *run_hint(Work *work)
{
    Args args = {&(ArgSpecs){{POSITION_ARGS}}, work->args->values};
    Position position;
    if (!position_from_args(&args, &position, &work->error))
        return NULL;
    json_t *choice = advise_on_step(work, &position);
    json_t *hint =
        search_first_moves(work, &position, USUAL_HINT, (SearchLimits){.analysis = true});
    if (hint && choice)
        json_object_set(hint, "choice", choice);
    json_decref(choice);
    return hint;
}

static const FieldSpec HINT_REPLY[] = {
    {"choice", SOMETIMES, &CHOICE_SPEC, "in an opening, where game.choose is due: what to send"},
    {0},
};

static void report_best_so_far(void *context, const SearchResult *so_far)
{
    Work *work = context;
    work_report(work,
                search_result_to_json(so_far, ENGINE_MAIN, clock_now() - work->arrival, true));
}

static json_t *run_analyze(Work *work)
{
    Position position;
    if (!position_to_search(work, &position))
        return NULL;
    SearchLimits limits = {
        .lines = (int)args_integer(work->args, "lines"),
        .threads = (int)args_integer(work->args, "threads"),
        .analysis = true,
        .on_progress = report_best_so_far,
        .context = work,
    };
    return search_first_moves(work, &position, USUAL_ANALYSIS, limits);
}

static const ArgSpec ANALYZE_ARGS[] = {
    {"lines", ARG_INTEGER, "how many of the best moves to give", .min = 1, .max = SEARCH_MAX_LINES,
     .fallback = "1"},
    {"threads", ARG_INTEGER, "cores to use, as far as the server allows", .min = 1,
     .max = SEARCH_MAX_THREADS, .fallback = "1"},
    {0},
};

static const FieldSpec ANALYSIS_FIELDS[] = {
    {"lines", ALWAYS, ARRAY_OF(&SEARCH_LINE_SPEC), "best first, or with balance most even first"},
    {0},
};

static const ValueSpec ANALYSIS_SPEC = {.bases = {&SEARCH_RESULT_SPEC}, .fields = ANALYSIS_FIELDS};

const Op POSITION_OPS[] = {
    {
        .name = "position.get",
        .summary = "Referee a position: whose turn, who won, what is forbidden.",
        .args = {{POSITION_ARGS, STATE_ARGS, GET_ARGS}},
        .reply = {.bases = {&STATE_SPEC}, .fields = GET_REPLY},
        .errors = {POSITION_ERRORS},
        .repeatable = true,
        .phrases = {{.words = "position"}},
        .run = run_get,
        .describe = describe_state,
    },
    {
        .name = "game.hint",
        .summary = "Suggest a move for the side to move; 300 ms at full strength by default.",
        .args = {{SEAT_ARGS, SEARCH_ARGS, FIRST_MOVES_ARGS}},
        .reply = {.bases = {&SEARCH_RESULT_SPEC}, .fields = HINT_REPLY},
        .errors = {GAME_ERRORS, POSITION_ERRORS, ERROR_NOT_YOUR_TURN, ERROR_CANCELLED},
        .repeatable = true,
        .needs_seat = true,
        .answers_when_cancelled = true,
        .phrases = {{.words = "hint"}},
        .check = check_search,
        .cost = cost_of_search,
        .run = run_hint,
        .describe = describe_hint,
    },
    {
        .name = "position.analyze",
        .summary = "Find the best lines in a position; 1000 ms at full strength by default.",
        .args = {{ANALYZE_ARGS, POSITION_ARGS, GAME_POSITION_ARGS, SEARCH_ARGS, FIRST_MOVES_ARGS,
                  JOB_ARGS}},
        .reply = {.bases = {&ANALYSIS_SPEC}},
        .progress = &ANALYSIS_SPEC,
        .errors = {POSITION_ERRORS, GAME_ERRORS, JOB_ERRORS},
        .repeatable = true,
        .is_job = true,
        .answers_when_cancelled = true,
        .game_position = GAME_POSITION_IF_NAMED,
        .phrases = {{.words = "analyze"}, {.words = "analyse"}},
        .examples = {{"analyze lines 3 2s", "the best moves, in your game or after h8 i9"},
                     {"analyze only j8 j9 lines 2",
                      "compare moves; also exclude, distinct, balance"}},
        .check = check_search,
        .cost = cost_of_search,
        .run = run_analyze,
        .describe = describe_analysis,
        .describe_progress = describe_search_line,
    },
    {0},
};
