// The one description of an op or an event. Checking, dispatch, `help`, plain words, the schema and
// the tests all read it. The ops themselves are rows in protocol/ops/. Constants; any thread.
#pragma once

#include "protocol/text/buffer.h"
#include "protocol/wire/args.h"
#include "protocol/wire/spec.h"
#include "protocol/wire/work.h"

enum {
    PROTOCOL_VERSION = 1,
    HANDLE_MAX_LENGTH = 256, // what a request may give as the name of a game, a job or an op
    SECRET_MAX_LENGTH = 256, // and as a token or a key
};

enum {
    OP_MAX_EVENTS = 6,
    OP_MAX_ERRORS = 16,
    OP_MAX_PHRASES = 10,
    OP_MAX_EXAMPLES = 4,
    PHRASE_MAX_POSITIONAL = 3,
};

// A message that answers no request. The ops that lead to it list it.
typedef struct {
    const char *name;
    const char *summary;
    ValueSpec body;
    void (*describe)(const json_t *fields, Buffer *text); // in plain words, as whole lines
} Event;

// What a person types for an op.
typedef struct {
    const char *words;
    const char *positional[PHRASE_MAX_POSITIONAL]; // arguments that need not be named, in order
    const char *implies;                           // more words, as if typed after these
} Phrase;

// A line of `help`.
typedef struct {
    const char *typed;
    const char *meaning;
} Example;

enum { COST_QUICK_MS = 20 };

// What running an op will take, judged from its arguments alone.
typedef struct {
    bool quick;      // sure to be over within about COST_QUICK_MS
    int64_t most_ms; // otherwise how long it can take, if that is known
    size_t bytes;    // working memory, the result included; 0 when under a megabyte
} Cost;

// Whether the server fills in the position's fields from a game, before `cost` and `run`.
typedef enum {
    GAME_POSITION_NEVER,
    GAME_POSITION_IF_NAMED,   // by `game`; plain words name the connection's latest
    GAME_POSITION_BY_DEFAULT, // also when a request has neither an id nor a position
} GamePosition;

// Any request may be refused with these, so no op lists them.
#define COMMON_ERRORS                                                                              \
    ERROR_BAD_JSON, ERROR_UNKNOWN_OP, ERROR_BAD_ARGUMENT, ERROR_NOT_ALLOWED, ERROR_TOO_LARGE,      \
        ERROR_BUSY, ERROR_INTERNAL

typedef struct Op {
    const char *name;
    const char *summary;
    ArgSpecs args;
    ValueSpec reply;                    // without what every reply, or every job's reply, has
    const ValueSpec *progress;          // what a job adds to its progress events, or NULL
    const Event *events[OP_MAX_EVENTS]; // those that it leads to, besides a job's progress
    ErrorCode errors[OP_MAX_ERRORS];    // besides COMMON_ERRORS; one may be given twice

    bool mutates;          // changes a game, a job or what is stored
    bool repeatable;       // a client that lost the reply may send it again, unless detached
    bool needs_seat;       // the caller holds a seat in the game, or gives its token
    bool before_key;       // allowed before the server's key is given
    bool ends_connection;  // nothing after it is read
    bool overtakes;        // acts as soon as it is read, even without an id
    bool needs_connection; // means nothing to a caller that makes one request and leaves

    bool is_job;                 // has a name, progress and cancel; its specs include JOB_ARGS
    bool answers_when_cancelled; // with its best so far, where other jobs give an error
    bool relays_result;          // its reply may go on with that of any job
    GamePosition game_position;

    Phrase phrases[OP_MAX_PHRASES];
    Example examples[OP_MAX_EXAMPLES];

    // What the specs cannot say, such as one field's limit depending on another. Optional, and
    // no slower than reading the arguments.
    bool (*check)(const Args *args, Error *error);

    // Optional: without it the op is quick.
    Cost (*cost)(const Args *args);

    // Does the work on a worker thread. Returns the reply's fields, or NULL with `work->error`
    // set. Ops that need the server's state have none.
    json_t *(*run)(Work *work);

    // The reply's fields in plain words, as whole lines. Any thread.
    void (*describe)(const json_t *reply, Buffer *text);

    // Optional: what a progress event adds to the share done, in plain words, with no line end.
    void (*describe_progress)(const json_t *progress, Buffer *text);
} Op;

static inline Cost op_cost(const Op *op, const Args *args)
{
    return op->cost ? op->cost(args) : (Cost){.quick = true};
}
