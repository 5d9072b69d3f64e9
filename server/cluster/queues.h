// The JetStream work queues. Whoever comes first makes them, server or worker, and any that are
// there already are used as they are. It blocks: the broker's thread only.
#pragma once

#include <nats/nats.h>

#include "protocol/text/error.h"

// With 0 `replicas`, a new queue has three on a NATS cluster and one on a lone NATS server.
bool queues_ensure(natsConnection *connection, int replicas, Error *error);
