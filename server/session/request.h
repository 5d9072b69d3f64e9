// One request, from its line to its reply. Whoever is handed one must answer it exactly once, with
// request_reply, request_refuse or request_deliver, even if its connection has gone; that frees it.
// Loop thread only.
#pragma once

#include "protocol/command.h"
#include "server/session/session.h"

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
    Session *session; // NULL once the client has gone
    Micros arrival;
    size_t bytes;   // of memory, roughly
    bool cancelled; // by a job.cancel that overtook it

    // For whoever has it now: a game or a job.
    Link in_queue;
    void *holder;
    const struct Route *route; // for a game: what the table of handlers says that it does there
    int interest;              // for a job: what it waits for
    Digest as_sent; // with a `retry_key`: its arguments, before a game lent them its position
    void (*on_abandoned)(struct Request *request); // the client has gone; may answer it

    // For a game that waits while a job has the request.
    void (*on_answered)(void *context);
    void *answered_context;

    // The rest is for request.c alone.
    Link in_session;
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

// The same, for a result that is the whole reply. Takes it over.
void request_deliver_result(Request *request, Result *result);

// Writes a reply's fields into a result, in the forms that the command may need, and frees them.
// Any thread.
void result_write(Result *result, const Command *command, json_t *fields);

// Takes over `result`; the caller is the one holder.
HeldResult *held_result_new(Server *server, Result *result, const Name *job);
void held_result_release(Server *server, HeldResult *held);

// For session/. Takes over the command, and begins it now or in its turn.
void request_admit(Session *session, Command *command, size_t parsed_bytes);

// Each does one step, if there is one to do.
bool requests_begin_next(Session *session);
bool requests_deliver_next(Session *session);

void requests_abandon(Session *session);

// The first request that waits its turn, and that `matches`; or NULL.
Request *requests_find_waiting(Session *session, bool (*matches)(const Request *));
