// What workers tell servers: how a task is going, and that they are there. Any thread.
#pragma once

#include "engine/common/control.h"
#include "protocol/text/error.h"
#include "protocol/text/text.h"
#include "server/cluster/terms.h"

typedef enum { REPORT_BEGUN, REPORT_WORKING, REPORT_DONE, REPORT_REFUSED } ReportStatus;

typedef struct {
    Name task;
    Name worker;
    ReportStatus status;
    json_t *answer;   // when done, or the best so far; answer.h checks it. May be NULL
    Micros took;      // so far
    char reason[272]; // for a refusal
} Report;

json_t *report_to_json(const Report *report);

// On success the caller owns the answer.
bool report_parse(Text body, Report *report, Error *error);

enum { WORKER_MAX_THREADS = 1024 };

// Its members never change meaning, so a server can list workers of any version.
typedef struct {
    Name worker;
    char host[65];
    char version[24];
    int64_t format;
    int64_t engine_version;
    int64_t threads; // 0 from a worker that is leaving
} Heartbeat;

json_t *heartbeat_to_json(const Heartbeat *heartbeat);
bool heartbeat_parse(Text body, Heartbeat *heartbeat, Error *error);
