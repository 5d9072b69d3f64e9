#include "engine/common/control.h"

#include <time.h>

Micros clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (Micros)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

bool control_stopped(const Control *control)
{
    return control->stop && atomic_load_explicit(control->stop, memory_order_relaxed);
}

bool control_expired(const Control *control)
{
    return control_stopped(control) || (control->deadline && clock_now() >= control->deadline);
}
