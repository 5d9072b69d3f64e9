#include "server/net/connections.h"

#include "server/base/elapsed.h"

enum {
    SWEEP_MS = 250,
    HEARTBEAT_MS = 1000,
    STALLED_MS = 2000, // holding large buffers this long with no progress
};

static bool has_stalled(const Connection *connection)
{
    return has_passed(connection->holding_since, STALLED_MS, clock_now());
}

// One that is awake may be about to let go of its buffers by itself.
static Connection *longest_holder(const Connections *connections)
{
    const Server *server = connections->server;
    bool can_borrow =
        server->buffers.used <= server->buffers.limit + connections->hooks->spare_job_bytes(server);
    list_foreach (link, &connections->holders) {
        Connection *connection = OWNER_OF(link, Connection, in_holders);
        bool is_spared =
            can_borrow && !has_stalled(connection) && connection_holds_only_results(connection);
        if (!connection->in_awake.list && !is_spared)
            return connection;
    }
    return NULL;
}

// Gives up, in the order that they would be missed: results that nobody is waiting for, the
// buffers of stalled clients, those of others until an eighth is free for newcomers, and only past
// the limit the results that have no other copy.
static void relieve_budget(Connections *connections)
{
    Server *server = connections->server;
    const Budget *budget = &server->buffers;
    while (budget_is_tight(budget)) {
        if (connections->hooks->forget_result(server, false))
            continue;
        Connection *holder = longest_holder(connections);
        if (holder && (!budget_has_room(budget, budget->limit / 8) || has_stalled(holder)))
            connection_shed(holder);
        else if (budget_has_room(budget, 0) || !connections->hooks->forget_result(server, true))
            return;
    }
}

static void serve_awake(uv_check_t *after_poll)
{
    Connections *connections = OWNER_OF(after_poll, Connections, after_poll);
    // Those that wake from here on go behind these, and wait for the next turn.
    for (size_t count = connections->awake.count; count > 0 && connections->awake.first; count--) {
        connection_serve(LIST_FIRST(&connections->awake, Connection, in_awake));
        relieve_budget(connections);
    }
    if (connections->awake.count == 0)
        uv_idle_stop(&connections->keep_turning);
}

static void keep_turning(uv_idle_t *idle)
{
    (void)idle;
}

void connection_wake(Connection *connection)
{
    Connections *connections = connection->server->connections;
    if (connection->in_awake.list)
        return;
    list_append(&connections->awake, &connection->in_awake);
    uv_idle_start(&connections->keep_turning, keep_turning);
}

// While we are not reading, only a failed write can tell us that the client has gone.
static bool needs_heartbeat(const Connection *connection, Micros now)
{
    return connection->transport->needs_heartbeat && !connection->reading &&
           has_passed(connection->quiet_since, HEARTBEAT_MS, now) &&
           connection->transport->backlog(connection->link) == 0;
}

static void sweep(uv_timer_t *timer)
{
    Connections *connections = OWNER_OF(timer, Connections, sweep);
    Micros now = clock_now();
    list_foreach (link, &connections->all) {
        Connection *connection = OWNER_OF(link, Connection, in_all);
        if (connection->close_at && now >= connection->close_at)
            connection_lose(connection);
        else if (needs_heartbeat(connection, now))
            buffer_add_char(connection_output(connection), ' ');
    }
    relieve_budget(connections);
}

void connections_start(Connections *connections, Server *server, const ConnectionHooks *hooks)
{
    *connections = (Connections){.server = server, .hooks = hooks};
    uv_check_init(server->loop, &connections->after_poll);
    uv_check_start(&connections->after_poll, serve_awake);
    uv_idle_init(server->loop, &connections->keep_turning);
    uv_timer_init(server->loop, &connections->sweep);
    uv_timer_start(&connections->sweep, sweep, SWEEP_MS, SWEEP_MS);
}

void connections_stop(Connections *connections)
{
    while (connections->all.first)
        connection_close(LIST_FIRST(&connections->all, Connection, in_all), false);
    uv_close((uv_handle_t *)&connections->after_poll, NULL);
    uv_close((uv_handle_t *)&connections->keep_turning, NULL);
    uv_close((uv_handle_t *)&connections->sweep, NULL);
}
