// One of the club's requests, on its way to the store and back. An op embeds a ClubCall at the
// start of a struct of its own if it has more to carry. The functions here are for the loop.
#pragma once

#include "server/club/common/club.h"
#include "server/store/store.h"

typedef struct ClubCall ClubCall;

// On one of the store's threads, so it may read the call and its arguments, but not its request's
// session or the club.
typedef bool CallWork(Database *database, ClubCall *call, Error *error);

// On the loop, if the work has succeeded. It must end the call or send it on.
typedef void CallStep(ClubCall *call);

struct ClubCall {
    Request *request;
    const Args *args;
    Club *club;
    int64_t date;    // of its arrival
    int64_t caller;  // the player who was signed in then, or NO_PLAYER
    bool is_admin;   // likewise
    int64_t subject; // the player that it is about, if any
    json_t *reply;
    void (*release)(ClubCall *call); // optional: frees what the op has added

    // For call.c, and for whoever keeps the call waiting.
    CallWork *work;
    CallStep *then;
    Result result;
    Error error;
    Link link;
};

// `size` is that of the struct that begins with the call. It is zeroed.
void *call_begin(Request *request, size_t size);

// Each of these ends the call and returns false, if the request does not meet it.
bool call_needs_player(ClubCall *call);
bool call_needs_admin(ClubCall *call);

// Likewise, for a request that everyone will hear of, from an address that has made too many.
bool call_may_announce(ClubCall *call);

// Sets `id` to the player that `field` names, or leaves it if the request has no such field.
bool call_finds_player(ClubCall *call, const char *field, int64_t *id);

// A query, or a transaction. With no `then`, the call is answered with its `reply`.
void call_read(ClubCall *call, CallWork *query, CallStep *then);
void call_write(ClubCall *call, CallWork *transaction, CallStep *then);

// Each of these ends the call.
void call_reply(ClubCall *call);
void call_fail(ClubCall *call); // with its `error`
#define call_refuse(call, ...) (refuse(&(call)->error, __VA_ARGS__), call_fail(call))

// The same, leaving its request unanswered.
Request *call_end(ClubCall *call);
