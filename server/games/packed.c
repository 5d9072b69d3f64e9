#include "server/games/packed.h"

#include <string.h>

#include "protocol/text/memory.h"

// A state ends with its moves and their times.
enum { HEAD_BYTES = offsetof(GameState, position.moves) };
_Static_assert(offsetof(GameState, move_ms) - HEAD_BYTES <
                       (POSITION_MAX_MOVES + 2) * sizeof(Point) &&
                   sizeof(GameState) - offsetof(GameState, move_ms) <
                       (TIMED_MOVES + 2) * sizeof(int32_t),
               "a field after the moves would be lost");

struct PackedState {
    size_t size;
    char head[HEAD_BYTES];
    char played[]; // the moves, then the times
};

static size_t move_bytes(const GameState *state)
{
    return (size_t)state->position.move_count * sizeof(Point);
}

static size_t time_bytes(const GameState *state)
{
    int moves = state->position.move_count;
    return (size_t)(moves < TIMED_MOVES ? moves : TIMED_MOVES) * sizeof(int32_t);
}

PackedState *state_pack(const GameState *state)
{
    size_t size = sizeof(PackedState) + move_bytes(state) + time_bytes(state);
    PackedState *packed = reallocate(NULL, size);
    packed->size = size;
    memcpy(packed->head, state, HEAD_BYTES);
    memcpy(packed->played, state->position.moves, move_bytes(state));
    memcpy(packed->played + move_bytes(state), state->move_ms, time_bytes(state));
    return packed;
}

void state_unpack(const PackedState *packed, GameState *state)
{
    memcpy(state, packed->head, HEAD_BYTES);
    memset((char *)state + HEAD_BYTES, 0, sizeof *state - HEAD_BYTES);
    memcpy(state->position.moves, packed->played, move_bytes(state));
    memcpy(state->move_ms, packed->played + move_bytes(state), time_bytes(state));
}

PackedState *packed_copy(const PackedState *packed)
{
    return memcpy(reallocate(NULL, packed->size), packed, packed->size);
}

const Seat *packed_seats(const PackedState *packed)
{
    return (const Seat *)(packed->head + offsetof(GameState, seats));
}
