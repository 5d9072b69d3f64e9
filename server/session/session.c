#include "server/session/session.h"

#include <assert.h>
#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/session/intake.h"
#include "server/session/request.h"

enum { HELLO_MS = 60000 }; // time to give the key

void *session_open(Server *server, Connection *connection, const Address *peer)
{
    Session *session = allocate(sizeof *session);
    session->server = server;
    session->connection = connection;
    session->peer = *peer;
    session->party = executor_new_party(server->executor, peer);
    session->trusted = !server->options.key_file;
    if (!session->trusted)
        connection->close_at = clock_now() + (Micros)HELLO_MS * MICROS_PER_MS;
    return session;
}

void session_trust(Session *session)
{
    session->trusted = true;
    session->connection->close_at = 0;
}

void session_defer(Session *session, Deferred *deferred)
{
    list_append(&session->deferred, &deferred->link);
    connection_wake(session->connection);
}

static bool resume_next(Session *session)
{
    Link *link = list_take_first(&session->deferred);
    if (link)
        OWNER_OF(link, Deferred, link)->resume(OWNER_OF(link, Deferred, link));
    return link != NULL;
}

bool session_step(void *reader)
{
    Session *session = reader;
    return requests_deliver_next(session) || resume_next(session) || requests_begin_next(session) ||
           intake_take_line(session);
}

Buffer *session_output(Session *session)
{
    return connection_output(session->connection);
}

bool session_is_clogged(const Session *session)
{
    return connection_is_clogged(session->connection);
}

bool session_is_lost(const Session *session)
{
    return session->connection->lost;
}

bool session_owes_replies(const void *reader)
{
    const Session *session = reader;
    return session->large_line || session->ordered.count > 0 || session->concurrent.count > 0;
}

bool session_holds_results(const void *reader)
{
    return ((const Session *)reader)->deliveries.count > 0;
}

void session_on_line_dropped(void *reader)
{
    intake_refuse_for_memory(reader);
}

void session_close(void *reader)
{
    Session *session = reader;
    intake_abandon(session);
    requests_abandon(session);
    session->server->sessions->hooks->on_close(session);
    assert(session->memberships.count == 0 && session->deferred.count == 0);
    party_leave(session->party);
    party_release(session->party);
    buffer_free(&session->job_names);
    free(session);
}
