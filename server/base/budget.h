// A count of bytes against a limit. It belongs to the loop thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t used;
    size_t limit;
} Budget;

static inline bool budget_has_room(const Budget *budget, size_t bytes)
{
    return budget->used + bytes <= budget->limit;
}

// Changes one holder's charge, which it keeps in `charged`, to `bytes`.
static inline void budget_charge(Budget *budget, size_t *charged, size_t bytes)
{
    budget->used = budget->used - *charged + bytes;
    *charged = bytes;
}

// Over three quarters used: time to let go of what can be spared.
static inline bool budget_is_tight(const Budget *budget)
{
    return !budget_has_room(budget, budget->limit / 4);
}
