// The books of a count: which shards are handed out, and the sum of those finished. Each shard is
// added exactly once, in whatever order they finish. A plain structure for one thread.
#pragma once

#include <jansson.h>

#include "engine/queens/counting/count.h"
#include "server/base/list.h"

// Consecutive shards, handed out together. The holder embeds it.
typedef struct {
    Link link;
    uint64_t first;
    uint64_t count;
    bool finished;
    Tally tally;
} Span;

typedef struct {
    uint64_t shards;
    uint64_t cursor; // every shard below it is in the subtotal
    Tally subtotal;
    uint64_t next;     // the first never handed out
    uint64_t finished; // those above the cursor included
    List window;       // the spans from the cursor to `next`, in order
} Ledger;

// Goes on from a checkpoint, if there is one of the plan's own scheme; else starts from nothing.
// False if a checkpoint had to be ignored.
bool ledger_open(Ledger *ledger, const CountPlan *plan, const json_t *checkpoint);

json_t *ledger_checkpoint(const Ledger *ledger, const CountPlan *plan);

// Gives `span` up to `most` of the shards not yet handed out; there must be some.
void ledger_hand_out(Ledger *ledger, Span *span, uint64_t most);

// Does nothing to a span that is finished already.
void ledger_finish(Ledger *ledger, Span *span, const Tally *tally);

// Moves the cursor over the first span if that is finished, and returns it for its holder to free.
Span *ledger_settle_next(Ledger *ledger);
