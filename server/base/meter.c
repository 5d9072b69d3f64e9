#include "server/base/meter.h"

#include <malloc.h>

static _Thread_local Meter *current;

void meter_use(Meter *meter)
{
    current = meter;
}

void meter_add_block(void *block)
{
    Meter *meter = current;
    if (meter && (meter->used += (ptrdiff_t)malloc_usable_size(block)) > meter->allowed)
        meter->on_overdraft(meter);
}

void meter_remove_block(void *block)
{
    if (current)
        current->used -= (ptrdiff_t)malloc_usable_size(block);
}
