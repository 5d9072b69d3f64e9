#include "server/games/packed.h"

#include <string.h>

#include "protocol/text/memory.h"

struct PackedState {
    size_t front_bytes;
    size_t time_bytes;
    char bytes[]; // the one, then the other
};

PackedState *state_pack(const GameState *state)
{
    PackedState sizes = {state_front_bytes(state), state_time_bytes(state)};
    PackedState *packed = reallocate(NULL, sizeof sizes + sizes.front_bytes + sizes.time_bytes);
    *packed = sizes;
    memcpy(packed->bytes, state, sizes.front_bytes);
    memcpy(packed->bytes + sizes.front_bytes, state->move_ms, sizes.time_bytes);
    return packed;
}

void state_unpack(const PackedState *packed, GameState *state)
{
    memcpy(state, packed->bytes, packed->front_bytes);
    memcpy(state->move_ms, packed->bytes + packed->front_bytes, packed->time_bytes);
}

PackedState *packed_copy(const PackedState *packed)
{
    size_t size = sizeof *packed + packed->front_bytes + packed->time_bytes;
    return memcpy(reallocate(NULL, size), packed, size);
}

const Seat *packed_seats(const PackedState *packed)
{
    return (const Seat *)(packed->bytes + offsetof(GameState, seats));
}
