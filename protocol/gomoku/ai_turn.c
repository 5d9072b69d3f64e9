#include "protocol/gomoku/ai_turn.h"

#include <string.h>

#include "protocol/gomoku/points.h"
#include "protocol/gomoku/position.h"
#include "protocol/gomoku/search.h"

// The classic engine has no idea of balance, so the main one opens for it, at about its strength.
enum { CLASSIC_OPENING_LEVEL = 2 };

const char *const PHASE_NAMES[] = {"play", "place", "choose_or_place", "choose", NULL};

AiAnswer ai_turn_play(Work *work, const AiTurn *turn)
{
    AiAnswer answer = {.color = NO_COLOR};
    SearchLimits limits = {.time_left = turn->time_left, .increment = turn->increment};
    if (turn->phase == PHASE_PLAY) {
        answer.move_count = 1;
        answer.report =
            search_to_json(work, &turn->position, &turn->settings, limits, answer.moves);
        return answer;
    }

    limits = search_limits_for(work, &turn->settings, limits);
    if (turn->settings.engine == ENGINE_CLASSIC)
        limits.level = CLASSIC_OPENING_LEVEL;
    if (turn->phase == PHASE_PLACE) {
        Position position = turn->position;
        swap2_add_stones(work->searcher, &position, SWAP2_FIRST_STONES, &limits);
        answer.move_count = SWAP2_FIRST_STONES;
        memcpy(answer.moves, position.moves, sizeof answer.moves);
        answer.report =
            json_pack("{s:o}", "moves", points_to_json(answer.moves, answer.move_count));
    } else {
        SearchResult result;
        answer.color = swap2_choose(work->searcher, &turn->position, &limits, &result);
        answer.report = json_pack("{s:o}", "color", color_to_json(answer.color));
    }
    return answer;
}
