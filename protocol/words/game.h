// Games in plain words, from their JSON, as whole lines. Any thread.
#pragma once

#include "protocol/text/buffer.h"

// Begins the line that a reader gets with each seat.
#define WAY_BACK "To come back later: resume "

// What just happened, the board, and what the reader can do next.
void describe_game(const json_t *state, Buffer *text);

// The same after who is playing, and how to come back or invite.
void describe_seat(const json_t *state, Buffer *text);

void describe_game_event(const json_t *state, Buffer *text);
void describe_presence(const json_t *event, Buffer *text);
void describe_closed(const json_t *state, Buffer *text);
void describe_unwatched(const json_t *state, Buffer *text);
void describe_game_list(const json_t *reply, Buffer *text);
