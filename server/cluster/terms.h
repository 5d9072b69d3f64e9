// What servers and workers agree on: the version of their messages, where those go, and how long
// each side waits for the other. Plain values; any thread.
#pragma once

#include "server/base/secret.h"

// Raise it with any change to a message that an older peer would misread.
enum { CLUSTER_FORMAT = 1 };

enum {
    MESSAGE_MAX_BYTES = 64 << 10, // four times the longest task or answer
    HEARTBEAT_MS = 1000,
    WORKER_SILENCE_MS = 4000, // after which a worker is taken to be gone
    LEASE_MS = 3000,          // after which NATS gives a batch of shards to another worker
    SHARDS_PULSE_MS = 500,    // between a worker's reports on a task; each renews the lease
    SEARCH_PULSE_MS = 50,     // the least for a search, whose task says how often
};

// Each kind has its own queue, so that a search never waits behind shards.
typedef enum { TASK_SHARDS, TASK_SEARCH, TASK_KINDS } TaskKind;

// Each kind's name, then NULL.
extern const char *const TASK_KIND_NAMES[];

// The first letters of their names.
enum { NAME_OF_SERVER = 's', NAME_OF_WORKER = 'w', NAME_OF_TASK = 't', NAME_OF_PULL = 'p' };

typedef struct {
    char text[128];
} Subject;

#define SUBJECT_HEARTBEATS "queenstone.heartbeats"
#define SUBJECT_ROLL_CALL "queenstone.roll-call" // asks every worker for a heartbeat
#define QUEUE_CONSUMER "workers"

// A queue's names hold the versions that its tasks need, so unlike versions never meet.
Subject queue_stream(TaskKind kind);
Subject queue_subject(TaskKind kind);

// Where a worker asks JetStream for a task.
Subject queue_pull_subject(TaskKind kind);

// A server or a worker reads every subject that begins with its name. The last part, the topic,
// says what a message is about.
Subject inbox_subject(const Name *owner, const char *topic);

// NULL if the subject is not in this inbox.
const char *inbox_topic(const Name *owner, const char *subject);

// A server's topics are this one, and a task's name for JetStream's receipt.
#define TOPIC_REPORT "report"

// A worker's topics are a pull's name for news of it, and a task's name for one of these.
#define ORDER_STOP "stop" // answer now, with the best so far
#define ORDER_DROP "drop" // the server has the answer, or no longer wants one
