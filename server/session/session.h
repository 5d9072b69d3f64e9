// Who a connection is, and what it has: its requests, its games and its jobs. It lasts as long as
// the connection. Loop thread only.
#pragma once

#include "protocol/command.h"
#include "protocol/words/topics.h"
#include "server/base/index.h"
#include "server/exec/executor.h"
#include "server/net/connection.h"

typedef struct Session {
    Server *server;
    Connection *connection;
    Address peer;
    Party *party;
    Style style;  // of its last line, which events follow
    bool trusted; // has given the key, or needs none

    // For club/, which signs it in and out.
    struct Player *player; // or NULL
    bool is_admin;
    Link in_player;
    Link in_club_watchers;
    List tournament_watches;

    // For games/.
    Index memberships;
    size_t games_held; // of those, the ones that count against its limit
    Name latest_game;  // empty until it has one

    // For jobs/.
    Buffer job_names; // the Names of its latest jobs

    // For session/ alone.
    List ordered;    // requests without an id; only the first may have begun
    List concurrent; // requests with one
    List deliveries; // answered requests whose results wait for room in the output
    List deferred;
    Explained explained; // in plain words
    size_t request_bytes;
    struct LargeLine *large_line; // on a thread, being parsed
} Session;

struct Request;

// What sessions ask of the layers above them.
typedef struct {
    void (*dispatch)(struct Request *request);
    void (*on_close)(Session *session); // its requests have been abandoned; it is then freed
} SessionHooks;

// What the sessions of one server share.
typedef struct Sessions {
    const SessionHooks *hooks;
    struct Stats *stats;
    size_t request_bytes; // of all their unanswered requests
} Sessions;

// Work that waits for a session's next turn on the loop in which its client is keeping up with its
// replies. The holder embeds it, and withdraws it with list_remove.
typedef struct Deferred {
    Link link;
    void (*resume)(struct Deferred *deferred);
} Deferred;

void session_defer(Session *session, Deferred *deferred);

// Where to write events, as whole lines.
Buffer *session_output(Session *session);

bool session_is_clogged(const Session *session);

// Its client has gone, though it may not have been closed yet.
bool session_is_lost(const Session *session);

// It has given the server's key.
void session_trust(Session *session);

// A connection's hooks: see net/connections.h.
void *session_open(Server *server, Connection *connection, const Address *peer);
bool session_step(void *reader);
bool session_owes_replies(const void *reader);
bool session_holds_results(const void *reader);
void session_on_line_dropped(void *reader);
void session_close(void *reader);
