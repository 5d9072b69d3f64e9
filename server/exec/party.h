// Whom work is counted to: a connection, within its address. What a connection leaves behind, such
// as a detached job, passes to one heir for its whole address, so reconnecting gains nobody
// anything. Whoever keeps a party holds a reference. Loop thread only.
#pragma once

#include "server/exec/fair_queue.h"
#include "server/exec/lanes.h"
#include "server/net/address.h"

// What a party has of the limits on jobs.
typedef struct {
    int64_t jobs;          // long ones, queued or running
    size_t promised_bytes; // of working memory, for its jobs' tasks, queued or running
    size_t held_bytes;     // by those that are running
} Holdings;

// All zeros, once each lane has had flow_begin.
typedef struct {
    Flow lanes[LANE_COUNT];
    void *by_address; // a tsearch tree
} Parties;

typedef struct Party Party;

// `address` is NULL for the server itself.
Party *party_new(Parties *parties, const Address *address);

// Its connection has closed.
void party_leave(Party *party);

Party *party_hold(Party *party);
void party_release(Party *party); // takes NULL

// Its own; or, once it has left, its heir's.
Flow *party_flow(Party *party, Lane lane);
Holdings *party_holdings(Party *party);

// A party is eager while it has a task in the lane already, or has lately kept a quarter of a core
// busy with short tasks, as told by party_note_work. A new one starts as eager as those that have
// just left its address.
bool party_is_eager(Party *party, Lane lane);
void party_note_work(Party *party, Micros took);

// Of what the connections of its address have left behind.
const Holdings *party_legacy(const Party *party);
