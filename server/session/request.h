// One request, from its line to its reply. Whoever is handed one must answer it exactly once, with
// request_reply, request_refuse or request_deliver, even if its connection has gone; that frees it.
// Loop thread only.
#pragma once

#include "server/net/connection.h"

// A worker's result, kept for as long as a job or a request needs it, and charged to the budget.
typedef struct {
    Result result;
    Name job;
    size_t holders;
    size_t charged;
} HeldResult;

typedef struct Request {
    Command command;
    Server *server;
    Connection *connection; // NULL once the client has gone
    Micros arrival;
    size_t bytes;   // of memory, roughly
    bool cancelled; // by a job.cancel that overtook it

    // For whoever has it now: a game or a job.
    Link in_queue;
    void *holder;
    void (*on_abandoned)(struct Request *request); // the client has gone; may answer it

    // For a game that waits while a job has the request.
    void (*on_answered)(void *context);
    void *answered_context;

    // The rest is for request.c alone.
    Link in_connection;
    bool begun;
    Buffer early_reply; // made ahead of its turn
    json_t *fields;
    HeldResult *delivery;
    size_t parts_sent;
} Request;

// Each takes the reference to `fields`, which may be NULL.
void request_reply(Request *request, json_t *fields);
void request_refuse(Request *request, const Error *error);

// Replies with `fields` and a result, after the result's parts, as fast as the client reads.
void request_deliver(Request *request, json_t *fields, HeldResult *held);

// Takes over `result`; the caller is the one holder.
HeldResult *held_result_new(Server *server, Result *result, const Name *job);
void held_result_release(Server *server, HeldResult *held);

// For net/. Takes over the command, and begins it now or in its turn.
void request_admit(Connection *connection, Command *command, size_t parsed_bytes);

// Each does one step, if there is one to do.
bool requests_begin_next(Connection *connection);
bool requests_deliver_next(Connection *connection);

void requests_abandon(Connection *connection);

// The first request that waits its turn, and that `matches`; or NULL.
Request *requests_find_waiting(Connection *connection, bool (*matches)(const Request *));
