// The reply to `stats`, in Prometheus's text format. Any thread.
#pragma once

#include "protocol/text/buffer.h"

void metrics_write(Buffer *out, const json_t *stats);
