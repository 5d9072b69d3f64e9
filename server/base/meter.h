// Counts what one thread really allocates. The server's program sends every call of malloc and its
// kin through here (see server/allocator.c), the engine's and jansson's too. Hash tables, which are
// mapped, are not counted.
#pragma once

#include <stddef.h>

// Its holder embeds it. It belongs to the thread that it counts.
typedef struct Meter {
    ptrdiff_t used; // allocated, less freed, since it was started
    ptrdiff_t allowed;
    void (*on_overdraft)(struct Meter *meter); // `used` is past `allowed`; must not allocate
} Meter;

// Counts the calling thread from here on. NULL stops.
void meter_use(Meter *meter);

// A block has been allocated, or is about to be freed. Each takes NULL.
void meter_add_block(void *block);
void meter_remove_block(void *block);
