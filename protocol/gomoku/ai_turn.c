#include "protocol/gomoku/ai_turn.h"

#include <assert.h>

#include "engine/gomoku/study/opening_choices.h"
#include "protocol/gomoku/opening.h"
#include "protocol/gomoku/search.h"

// The classic engine has no idea of balance, so the main one opens for it, at about its strength.
enum { CLASSIC_OPENING_LEVEL = 2 };

bool ai_turn_is_move(const AiTurn *turn)
{
    return opening_step(&turn->opening) == NULL;
}

static int opening_level(const SearchSettings *settings)
{
    return settings->engine == ENGINE_CLASSIC ? CLASSIC_OPENING_LEVEL : settings->level;
}

Micros ai_turn_longest(const AiTurn *turn)
{
    if (ai_turn_is_move(turn))
        return settings_longest(&turn->settings);
    int level = opening_level(&turn->settings);
    SearchSettings given = {.time_ms = turn->settings.time_ms, .nodes = turn->settings.nodes};
    SearchSettings by_level = {.nodes = level ? (int64_t)opening_node_budget(level) : 0};
    Micros limit = settings_longest(&given);
    return settings_longest(&by_level) < limit ? settings_longest(&by_level) : limit;
}

// A choice after which the AI may act again leaves half of the request's time for that.
static SearchLimits leave_time(SearchLimits limits, const Step *step)
{
    if (limits.control.deadline &&
        (step_allows(step, CHOICE_COLOR) || step_allows(step, CHOICE_PICK)))
        limits.control.deadline -= (limits.control.deadline - clock_now()) / 2;
    return limits;
}

static AiAnswer make_choices(Work *work, const AiTurn *turn, SearchLimits limits)
{
    AiAnswer answer = {.move = POINT_NONE, .report = json_object()};
    Opening opening = turn->opening;
    Position position = turn->position;
    Color held = opening_step(&opening)->actor;
    for (const Step *step; (step = opening_step(&opening)) && step->actor == held;) {
        SearchLimits share = leave_time(limits, step);
        Choice choice = opening_choose(work->searcher, &opening, &position, &share);
        assert(answer.choice_count < AI_MAX_CHOICES);
        answer.choices[answer.choice_count++] = choice;
        json_object_update_new(answer.report, choice_to_json(&choice));
        if (opening_play(&opening, &position, &choice).kind != FAULT_NONE)
            break; // the game will refuse it too, and say why
        held = choice.kind == CHOICE_COLOR ? choice.color : held;
    }
    return answer;
}

AiAnswer ai_turn_play(Work *work, const AiTurn *turn)
{
    SearchLimits limits = {.time_left = turn->time_left, .increment = turn->increment};
    if (ai_turn_is_move(turn)) {
        AiAnswer answer = {0};
        answer.report =
            search_to_json(work, &turn->position, &turn->settings, limits, &answer.move);
        return answer;
    }
    limits = search_limits_for(work, &turn->settings, limits);
    limits.level = opening_level(&turn->settings);
    return make_choices(work, turn, limits);
}

json_t *ai_answer_to_json(const AiAnswer *answer)
{
    return json_pack("{s:O}", answer->choice_count ? "ai_choice" : "ai", answer->report);
}
