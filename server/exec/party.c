#include "server/exec/party.h"

#include <assert.h>
#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text/memory.h"

enum { RECENT_MICROS = 1000000, EAGER_MICROS = RECENT_MICROS / 4 };

typedef struct Site Site;

// Processor time, fading with age.
typedef struct {
    double micros;
    Micros as_of;
} RecentWork;

struct Party {
    Site *site;
    size_t references;
    bool has_left;
    Holdings holdings;
    RecentWork own_work;
    RecentWork inherited_work;
    Flow *flows[LANE_COUNT]; // made when first needed, since most connections use one lane or none
};

// All the connections from one address.
struct Site {
    Network network; // first, for the tree
    Parties *parties;
    size_t references;
    Flow *flows[LANE_COUNT];
    Party heir;
};

static int compare_networks(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Network));
}

static Site *site_of(Parties *parties, Network network)
{
    Site **found = tfind(&network, &parties->by_address, compare_networks);
    if (found)
        return *found;
    Site *site = allocate(sizeof *site);
    *site = (Site){network, parties, .heir.site = site};
    if (!tsearch(site, &parties->by_address, compare_networks))
        abort(); // out of memory, as in allocate()
    return site;
}

Party *party_new(Parties *parties, const Address *address)
{
    Party *party = allocate(sizeof *party);
    party->site = site_of(parties, address ? address_network(address) : (Network){{0}});
    party->site->references++;
    party->inherited_work = party->site->heir.own_work;
    return party_hold(party);
}

static Flow *begun(Flow **flow, Flow *parent)
{
    if (!*flow) {
        *flow = allocate(sizeof **flow);
        flow_begin(*flow, parent);
    }
    return *flow;
}

static Party *account_of(Party *party)
{
    return party->has_left ? &party->site->heir : party;
}

Flow *party_flow(Party *party, Lane lane)
{
    Site *site = party->site;
    return begun(&account_of(party)->flows[lane],
                 begun(&site->flows[lane], &site->parties->lanes[lane]));
}

Holdings *party_holdings(Party *party)
{
    return &account_of(party)->holdings;
}

static double faded(RecentWork work, Micros now)
{
    return work.micros * exp((double)(work.as_of - now) / RECENT_MICROS);
}

void party_note_work(Party *party, Micros took)
{
    RecentWork *work = &account_of(party)->own_work;
    Micros now = clock_now();
    *work = (RecentWork){faded(*work, now) + (double)took, now};
}

bool party_is_eager(Party *party, Lane lane)
{
    const Party *account = account_of(party);
    const Flow *flow = account->flows[lane];
    Micros now = clock_now();
    return (flow && (flow->running > 0 || flow->turns.first)) ||
           faded(account->own_work, now) + faded(account->inherited_work, now) > EAGER_MICROS;
}

const Holdings *party_legacy(const Party *party)
{
    return &party->site->heir.holdings;
}

void party_leave(Party *party)
{
    assert(!party->has_left);
    party->has_left = true;
    party_note_work(party, (Micros)faded(party->own_work, clock_now()));
    Holdings *inherited = party_holdings(party);
    inherited->jobs += party->holdings.jobs;
    inherited->promised_bytes += party->holdings.promised_bytes;
    inherited->held_bytes += party->holdings.held_bytes;
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        if (party->flows[lane]) {
            flow_end(party->flows[lane]);
            flow_merge(party->flows[lane], party_flow(party, lane));
        }
    }
}

Party *party_hold(Party *party)
{
    party->references++;
    return party;
}

static void end_flows(Flow *flows[LANE_COUNT])
{
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        if (flows[lane]) {
            assert(!flows[lane]->in_parent.place && flows[lane]->running == 0);
            flow_end(flows[lane]);
            free(flows[lane]);
        }
    }
}

void party_release(Party *party)
{
    if (!party || --party->references > 0)
        return;
    Site *site = party->site;
    end_flows(party->flows);
    free(party);
    if (--site->references > 0)
        return;
    end_flows(site->heir.flows);
    end_flows(site->flows);
    tdelete(site, &site->parties->by_address, compare_networks);
    free(site);
}
