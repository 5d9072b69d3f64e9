// The AI's turn in a game, as a value that holds all that it depends on. For worker threads.
#pragma once

#include "engine/gomoku/rules/openings.h"
#include "protocol/gomoku/settings.h"

// A swap or a keep may leave the same player to place or to offer.
enum { AI_MAX_CHOICES = 2 };

typedef struct {
    Position position;
    SearchSettings settings;
    Opening opening;
    Micros time_left; // 0 without a clock
    Micros increment;
} AiTurn;

// An ordinary move, or else the AI's choices up to the opponent's next step or the opening's end.
typedef struct {
    Point move;
    int choice_count;
    Choice choices[AI_MAX_CHOICES];
    json_t *report; // a search result, or the choices' fields together; the holder frees it
} AiAnswer;

// Whether it is an ordinary move: one search, which depends on no opening.
bool ai_turn_is_move(const AiTurn *turn);

// As settings_longest.
Micros ai_turn_longest(const AiTurn *turn);

// Uses all of `work` but its arguments and result.
AiAnswer ai_turn_play(Work *work, const AiTurn *turn);

// What a reply gains by the answer: `ai` or `ai_choice`.
json_t *ai_answer_to_json(const AiAnswer *answer);
