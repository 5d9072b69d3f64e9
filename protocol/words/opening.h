// A game's opening in plain words, from its state alone. Any thread.
#pragma once

#include "protocol/text/buffer.h"

// What the AI chose, as whole lines; `choice` may be NULL.
void describe_ai_choice(const json_t *choice, Buffer *text);

// The opening's name, and the fifths declared or offered. Whole lines.
void describe_opening(const json_t *state, Buffer *text);

// What to type for the state's `step`, or who is awaited, with no line end.
void describe_step(const json_t *state, Buffer *text);

// The command that makes it, with no line end.
void describe_choice_as_typed(const json_t *choice, Buffer *text);
