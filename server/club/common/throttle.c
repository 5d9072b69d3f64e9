#include "server/club/common/throttle.h"

#include <stdlib.h>
#include <string.h>

#include "engine/common/random.h"
#include "protocol/text/memory.h"

enum { TICK_MS = 25, LONGEST_WAIT_MS = 5000 };

typedef struct {
    Link link;
    Request *request;
    void (*answer)(Request *request);
    Micros due;
} Queued;

void throttle_start(Throttle *throttle, uv_loop_t *loop, int64_t burst, Micros interval)
{
    throttle->interval = interval;
    throttle->burst = burst;
    throttle->salt = secret_random();
    uv_timer_init(loop, &throttle->timer);
}

static Micros *bucket_of(Throttle *throttle, const Address *address)
{
    uint64_t halves[2];
    Network network = address_network(address);
    memcpy(halves, network.bytes, sizeof halves);
    uint64_t hash = random_mix(random_mix(halves[0] ^ throttle->salt) ^ halves[1]);
    return &throttle->empty_at[hash % THROTTLE_BUCKETS];
}

// Counts one if it need wait no longer than `patience`. Returns how long that is.
static Micros take_within(Throttle *throttle, const Address *address, Micros patience)
{
    Micros now = clock_now();
    Micros *empty_at = bucket_of(throttle, address);
    Micros level = (*empty_at > now ? *empty_at - now : 0) + throttle->interval;
    Micros wait = level - throttle->burst * throttle->interval;
    if (wait <= patience)
        *empty_at = now + level;
    return wait;
}

bool throttle_take(Throttle *throttle, const Address *address)
{
    return take_within(throttle, address, 0) <= 0;
}

void throttle_give_back(Throttle *throttle, const Address *address)
{
    *bucket_of(throttle, address) -= throttle->interval;
}

static void refuse_as_busy(Request *request)
{
    Error error;
    refuse(&error, ERROR_BUSY, NULL,
           "too many wrong secrets have come from this address: try again in a few seconds");
    request_refuse(request, &error);
}

static void on_tick(uv_timer_t *timer)
{
    Throttle *throttle = OWNER_OF(timer, Throttle, timer);
    list_foreach (link, &throttle->waiting) {
        Queued queued = *OWNER_OF(link, Queued, link);
        if (queued.due > clock_now())
            continue;
        list_remove(link);
        free(OWNER_OF(link, Queued, link));
        if (queued.request->session)
            queued.answer(queued.request);
        else
            request_reply(queued.request, NULL);
    }
    if (throttle->waiting.count == 0)
        uv_timer_stop(timer);
}

void throttle_queue(Throttle *throttle, Request *request, void (*answer)(Request *request))
{
    Micros patience = LONGEST_WAIT_MS * MICROS_PER_MS;
    Micros wait = take_within(throttle, &request->session->peer, patience);
    if (wait <= 0) {
        answer(request);
    } else if (wait > patience) {
        refuse_as_busy(request);
    } else {
        Queued *queued = allocate(sizeof *queued);
        *queued = (Queued){.request = request, answer, clock_now() + wait};
        list_append(&throttle->waiting, &queued->link);
        if (throttle->waiting.count == 1)
            uv_timer_start(&throttle->timer, on_tick, TICK_MS, TICK_MS);
    }
}

void throttle_stop(Throttle *throttle)
{
    for (Link *link; (link = list_take_first(&throttle->waiting));) {
        refuse_as_busy(OWNER_OF(link, Queued, link)->request);
        free(OWNER_OF(link, Queued, link));
    }
    uv_close((uv_handle_t *)&throttle->timer, NULL);
}
