#include "engine/queens/counting/counters.h"

#include <stdlib.h>

void counters_init(Counters *counters, const SplitPlan *plan, const SplitKernel *kernel)
{
    *counters = (Counters){.plan = plan, .kernel = kernel, .bytes = SIZE_MAX};
    pthread_mutex_init(&counters->lock, NULL);
}

void counters_release(Counters *counters)
{
    for (Loan *loan; (loan = counters->loans);) {
        counters->loans = loan->next;
        split_counter_free(loan->counter);
        free(loan);
    }
    pthread_mutex_destroy(&counters->lock);
}

static Loan *add_loan(Counters *counters)
{
    Loan *loan = malloc(sizeof *loan);
    SplitCounter *counter = split_counter_new(counters->plan, counters->kernel, counters->bytes);
    if (!loan || !counter) {
        free(loan);
        split_counter_free(counter);
        return NULL;
    }
    *loan = (Loan){.next = counters->loans, .counter = counter};
    return counters->loans = loan;
}

static Loan *find_loan(Counters *counters, uint64_t shard)
{
    Loan *idle = NULL;
    for (Loan *loan = counters->loans; loan; loan = loan->next) {
        if (loan->state == LOAN_RESTING && loan->shard == shard)
            return loan;
        if (loan->state == LOAN_IDLE)
            idle = loan;
    }
    return idle ? idle : add_loan(counters);
}

Loan *counters_borrow(Counters *counters, uint64_t shard)
{
    pthread_mutex_lock(&counters->lock);
    Loan *loan = find_loan(counters, shard);
    bool fresh = loan && loan->state == LOAN_IDLE;
    if (loan) {
        loan->state = LOAN_RUNNING;
        loan->shard = shard;
    }
    pthread_mutex_unlock(&counters->lock);
    if (fresh)
        split_begin(loan->counter, shard);
    return loan;
}

void counters_return(Counters *counters, Loan *loan, bool resting)
{
    pthread_mutex_lock(&counters->lock);
    loan->state = resting ? LOAN_RESTING : LOAN_IDLE;
    if (!resting)
        loan->progress = 0;
    pthread_mutex_unlock(&counters->lock);
}

double counters_progress(Counters *counters)
{
    double progress = 0;
    pthread_mutex_lock(&counters->lock);
    for (const Loan *loan = counters->loans; loan; loan = loan->next)
        progress += loan->progress;
    pthread_mutex_unlock(&counters->lock);
    return progress;
}
