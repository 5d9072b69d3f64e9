// The connection to NATS, as the loop sees it: letters out, letters in, up or down. Every libnats
// call can block, so all are made on a thread of its own, which also reconnects for ever.
// Call these on the loop thread, where the callbacks run too.
#pragma once

#include <uv.h>

#include "protocol/text/error.h"
#include "protocol/text/text.h"
#include "server/base/options.h"
#include "server/cluster/terms.h"

// The statuses that the broker itself may send, in a letter with no body.
enum { STATUS_PULL_EXPIRED = 408, STATUS_NOBODY_LISTENS = 503 };

typedef struct {
    const char *subject;
    const char *reply; // empty for none
    Text body;
    int status; // 0 for a letter from a peer
} Letter;

typedef struct {
    Name name;             // whose inbox to read
    const char *broadcast; // another subject to read
    void (*on_letter)(void *context, const Letter *letter);
    void (*on_change)(void *context, bool up); // up is connected, with the queues ready
    void *context;
} Reader;

typedef struct Broker Broker;

// Connects nowhere yet. NULL if the options cannot be used. One to a process.
Broker *broker_new(const NatsOptions *options, Error *error);
void broker_start(Broker *broker, uv_loop_t *loop, const Reader *reader);

bool broker_is_up(const Broker *broker);

// Any letter may be lost. `reply` may be NULL. The second takes the reference.
void broker_send(Broker *broker, const char *subject, const char *reply, const char *body);
void broker_send_json(Broker *broker, const char *subject, const char *reply, json_t *body);

// A queue did not answer as it should: makes it again if it is gone, or else goes down.
void broker_check_queues(Broker *broker);

// Sends what is waiting and hangs up, with no more callbacks. Once it has stopped, or if it was
// never started, broker_close frees it.
void broker_stop(Broker *broker);
bool broker_has_stopped(const Broker *broker);
void broker_close(Broker *broker);
