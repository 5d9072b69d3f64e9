// The op table. Each op is a constant in the file that does its work, and a row in ops.c.
// Dispatch, checking, `help`, plain words and the test of docs/protocol.md all read it.
#pragma once

#include "protocol/text/buffer.h"
#include "protocol/wire/args.h"
#include "protocol/wire/work.h"

enum {
    PROTOCOL_VERSION = 1,
    HANDLE_MAX_LENGTH = 256, // what a request may give as the name of a game, a job or an op
    SECRET_MAX_LENGTH = 256, // and as a token or a key
};

// What running an op will take, judged from its arguments alone.
typedef struct {
    bool quick;   // sure to be over within about 20 ms
    size_t bytes; // working memory, the result included; 0 when under a megabyte
} Cost;

// Whether the server fills in the position's fields from a game, before `cost` and `run`.
typedef enum {
    GAME_POSITION_NEVER,
    GAME_POSITION_IF_NAMED,   // by `game`; plain words name the connection's latest
    GAME_POSITION_BY_DEFAULT, // also when a request has neither an id nor a position
} GamePosition;

typedef struct Op {
    const char *name;
    const char *summary;
    ArgSpecs args;

    bool mutates;          // changes a game, a job or what is stored
    bool repeatable;       // a client that lost the reply may send it again, unless detached
    bool needs_seat;       // the caller holds a seat in the game, or gives its token
    bool before_key;       // allowed before the server's key is given
    bool ends_connection;  // nothing after it is read
    bool overtakes;        // acts as soon as it is read, even without an id
    bool needs_connection; // means nothing to a caller that makes one request and leaves

    bool is_job;                 // has a name, progress and cancel; its specs include JOB_ARGS
    bool answers_when_cancelled; // with its best so far, where other jobs give an error
    GamePosition game_position;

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

// `detach` and `retry_key`.
extern const ArgSpec JOB_ARGS[];

// The ops in the order that `help` lists them; NULL past the last.
const Op *op_at(size_t index);

// Ignores letter case and surrounding spaces. NULL, with a suggestion in `error`, if there is none.
const Op *op_find(Text name, Error *error);

Cost op_cost(const Op *op, const Args *args);

// `op`, `summary` and `args`, as `help` gives them.
json_t *op_to_json(const Op *op);
