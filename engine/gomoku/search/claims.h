// The positions that a search's threads are at work on, so that another thread can take a different
// move first. Shared without locks: a claim that is lost or mistaken costs only time.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { CLAIM_SLOTS = 2048 };

// All zeros is no claims.
typedef struct {
    _Atomic uint32_t slots[CLAIM_SLOTS];
} Claims;

static inline uint32_t claim_mark(uint64_t hash)
{
    return (uint32_t)(hash >> 32) | 1;
}

// False if the position is claimed already.
static inline bool claims_take(Claims *claims, uint64_t hash)
{
    return atomic_exchange_explicit(&claims->slots[hash % CLAIM_SLOTS], claim_mark(hash),
                                    memory_order_relaxed) != claim_mark(hash);
}

static inline void claims_release(Claims *claims, uint64_t hash)
{
    atomic_store_explicit(&claims->slots[hash % CLAIM_SLOTS], 0, memory_order_relaxed);
}
