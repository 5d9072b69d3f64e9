#include "protocol/wire/work.h"

Micros work_deadline_for(const Work *work, int64_t time_ms)
{
    Micros promised = work->arrival + time_ms * MICROS_PER_MS;
    Micros least = work->started + time_ms * MICROS_PER_MS / 2;
    return promised > least ? promised : least;
}

void work_limit_time(Work *work, int64_t time_ms)
{
    Micros deadline = work_deadline_for(work, time_ms);
    if (!work->control.deadline || deadline < work->control.deadline)
        work->control.deadline = deadline;
}

void work_report(Work *work, json_t *fields)
{
    if (work->on_progress)
        work->on_progress(work->context, fields);
    else
        json_decref(fields);
}

json_t *work_give_up(Work *work)
{
    if (control_stopped(&work->control))
        refuse(&work->error, ERROR_CANCELLED, NULL, "the job was cancelled");
    else
        refuse(&work->error, ERROR_TOO_LARGE, NULL,
               "the search ran past its time limit with nothing to show");
    return NULL;
}

void work_stream_columns(Work *work, const int32_t *columns, size_t count)
{
    result_add_columns(work->result, columns, count);
}
