// What a count expects of itself: its total and its time left, from a sample at its start and from
// its progress since. All zeros is an outlook with no sample. One thread at a time.
#pragma once

#include "engine/queens/counting/estimate.h"
#include "server/jobs/ledger.h"
#include "server/jobs/pace.h"

enum { OUTLOOK_SAMPLE_MS = 200 }; // at the start of a long count

typedef struct {
    ShardStatus status; // of the sample
    Forecast forecast;
    double prior_ms; // for a shard, with all threads at work; 0 if there was no sample
    Micros began;
    double began_at_shard;
    double done; // as last reported
} Outlook;

// Off the loop.
void outlook_sample(Outlook *outlook, CountPlan *plan, const Control *control);

// Samples for the forecast, in a small part of the time that some counting took. Any thread.
Samples outlook_sample_more(const CountPlan *plan, Micros took, const atomic_bool *stop);

// Counting starts now. Tells the pace what the sample found.
void outlook_begin(Outlook *outlook, const Ledger *ledger, int64_t threads, Pace *pace);

// The share done, which never falls. `under_way` is in shards.
double outlook_done(Outlook *outlook, const Ledger *ledger, double under_way);

// A job's progress: `done`, and `eta_ms` and `estimate` when they are known.
json_t *outlook_report(Outlook *outlook, CountPlan *plan, const Ledger *ledger);
