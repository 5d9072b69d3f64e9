#include "server/serve.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/base/log.h"
#include "server/base/process.h"
#include "server/club/club.h"
#include "server/cluster/cluster.h"
#include "server/expiry.h"
#include "server/games/games.h"
#include "server/games/members.h"
#include "server/handlers.h"
#include "server/jobs/jobs.h"
#include "server/jobs/rows.h"
#include "server/migrations.h"
#include "server/net/connections.h"
#include "server/net/tcp.h"
#include "server/session/key.h"
#include "server/session/stats.h"
#include "server/status.h"
#include "server/store/store.h"
#include "server/web/web.h"

enum {
    SPARE_DESCRIPTORS = 128, // for the database, the listeners and sockets that are closing
    STOP_POLL_MS = 2,
    TRIM_MS = 5000,
};

typedef struct {
    Server server;
    uv_loop_t loop;
    Connections connections;
    Sessions sessions;
    Games games;
    Jobs jobs;
    Expiry expiry;
    TcpListener *listener;
    Web *web;
    uv_signal_t interrupt;
    uv_signal_t terminate;
    uv_timer_t timer; // for giving memory back while serving, then for the stop
    uint64_t stop_by;
} Service;

// At the descriptor limit libuv drops clients without a word, so stay below it. It is raised no
// further than needed, since libwebsockets keeps tables of that size.
static void fit_descriptor_limit(Options *options)
{
    Limits *limits = &options->limits;
    int64_t spare = SPARE_DESCRIPTORS + (options->no_http ? 0 : WEB_MAX_VISITORS);
    rlim_t ample = (rlim_t)(limits->connections + 4 * spare);
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        return;
    files.rlim_cur = files.rlim_max < ample ? files.rlim_max : ample;
    setrlimit(RLIMIT_NOFILE, &files);
    if (files.rlim_cur >= (rlim_t)(limits->connections + spare))
        return;
    int64_t descriptors = (int64_t)files.rlim_cur;
    limits->connections = descriptors > 2 * spare ? descriptors - spare : descriptors / 2;
    log_event(LOG_WARNING, "the limit on open files allows only %" PRId64 " connections",
              limits->connections);
}

static bool check_access(Server *server, Address *address, Error *error)
{
    const Options *options = &server->options;
    if (!address_resolve(options->host, (int)options->port, address, error))
        return false;
    if (options->admin_key_file &&
        !key_read_file(options->admin_key_file, &server->club->admin_key, error))
        return false;
    if (options->key_file)
        return key_read_file(options->key_file, &server->key, error);
    if (address_is_loopback(address) || options->open)
        return true;
    return refuse(error, ERROR_NOT_ALLOWED, NULL,
                  "other machines could reach %s: give --key-file FILE, or --open to let anyone in",
                  options->host);
}

static void finish_stopping(uv_timer_t *timer)
{
    Service *service = OWNER_OF(timer, Service, timer);
    Server *server = &service->server;
    if (!executor_is_idle(server->executor) || store_pending(server->store) > 0 ||
        !cluster_has_stopped(server->cluster)) {
        if (uv_now(timer->loop) < service->stop_by)
            return;
        // Everything acknowledged is on disk already.
        log_event(LOG_WARNING, "stopped without waiting for the last of the work");
        _exit(EXIT_SUCCESS);
    }
    games_close(server->games);
    jobs_close(server->jobs);
    cluster_close(server->cluster);
    executor_close(server->executor);
    store_close(server->store);
    uv_close((uv_handle_t *)&service->interrupt, NULL);
    uv_close((uv_handle_t *)&service->terminate, NULL);
    uv_close((uv_handle_t *)timer, NULL);
}

static void begin_stopping(Service *service)
{
    Server *server = &service->server;
    server->stopping = true;
    connections_stop(server->connections);
    if (service->listener)
        tcp_close(service->listener);
    web_stop(service->web);
    expiry_stop(&service->expiry);
    club_stop(server->club);
    games_stop(server->games);
    jobs_stop(server->jobs);
    cluster_stop(server->cluster);
    service->stop_by = uv_now(server->loop) + (uint64_t)server->options.stop_ms;
    uv_timer_start(&service->timer, finish_stopping, 0, STOP_POLL_MS);
}

static void on_signal(uv_signal_t *handle, int number)
{
    Service *service = handle->data;
    if (service->server.stopping)
        return;
    log_event(LOG_INFO, "stopping on %s", number == SIGINT ? "SIGINT" : "SIGTERM");
    begin_stopping(service);
}

static void watch_signal(Service *service, uv_signal_t *handle, int number)
{
    uv_signal_init(&service->loop, handle);
    handle->data = service;
    uv_signal_start(handle, on_signal, number);
}

static void give_memory_back(uv_timer_t *timer)
{
    (void)timer;
    process_trim_memory();
}

static bool forget_result(Server *server, bool precious)
{
    return jobs_forget_oldest(server->jobs, precious);
}

static size_t spare_job_bytes(const Server *server)
{
    const JobMemory *memory = &server->jobs->memory;
    size_t used = memory->used;
    return used < memory->limit ? memory->limit - used : 0;
}

static void drop_session(Session *session)
{
    members_drop_session(session);
    club_drop_session(session);
}

// Every call from a lower part of the server to a higher one goes through these.
static const ConnectionHooks CONNECTION_HOOKS = {
    .open = session_open,
    .step = session_step,
    .owes_replies = session_owes_replies,
    .holds_results = session_holds_results,
    .on_line_dropped = session_on_line_dropped,
    .close = session_close,
    .forget_result = forget_result,
    .spare_job_bytes = spare_job_bytes,
};
static const SessionHooks SESSION_HOOKS = {.dispatch = dispatch, .on_close = drop_session};

// What the last server on this folder left under way.
typedef struct {
    Micros served_time;
    json_t *jobs;
    Club *club;
} Unfinished;

static bool read_unfinished(Database *database, void *context, Error *error)
{
    (void)error;
    Unfinished *unfinished = context;
    unfinished->served_time = game_rows_load_served_time(database);
    job_rows_add_live_names(database, unfinished->jobs);
    club_read_store(unfinished->club, database);
    return true;
}

static bool open_store(Server *server, Unfinished *unfinished, Error *error)
{
    const Options *options = &server->options;
    StoreSetup setup = {options->data, options->no_data, MIGRATIONS, read_unfinished, unfinished};
    server->store = store_open(server->loop, &setup, error);
    return server->store != NULL;
}

static void make_parts(Service *service, Broker *broker, const Unfinished *unfinished)
{
    Server *server = &service->server;
    server->buffers.limit = (size_t)server->options.limits.buffer_mb * MEBIBYTE;
    server->connections = &service->connections;
    server->sessions = &service->sessions;
    server->jobs = &service->jobs;
    server->games = &service->games;

    handlers_prepare();
    server->cluster = broker ? cluster_new(server->loop, broker) : NULL;
    server->executor = executor_new(server);
    connections_start(server->connections, server, &CONNECTION_HOOKS);
    service->sessions = (Sessions){&SESSION_HOOKS, .stats = stats_new()};
    jobs_start(server->jobs, server);
    games_start(server->games, server, CLUB_GAME_HOOKS, unfinished->served_time);
    club_start(server->club);
    expiry_start(&service->expiry, server);
    service->web = web_new(server, status_to_json);

    watch_signal(service, &service->interrupt, SIGINT);
    watch_signal(service, &service->terminate, SIGTERM);
    uv_timer_init(server->loop, &service->timer);
    uv_timer_start(&service->timer, give_memory_back, TRIM_MS, TRIM_MS);
}

// Nobody asked for the default port, so a server that finds it taken does without the page.
static bool start_web(Service *service, bool *started, Address *address, Error *error)
{
    const Options *options = &service->server.options;
    if (options->no_http)
        return true;
    *started = address_resolve(options->host, (int)options->http_port, address, error) &&
               web_listen(service->web, service->listener, address, error);
    if (*started || options->http_port_given || error->code != ERROR_BUSY)
        return *started;
    log_event(LOG_WARNING, "%s; going on with TCP only", error->message);
    return true;
}

static bool start_listening(Service *service, Address *address, Error *error)
{
    service->listener = tcp_listen(&service->server, address, error);
    bool has_web = false;
    Address web_address;
    if (!service->listener || !start_web(service, &has_web, &web_address, error))
        return false;
    printf("listening on %s\n", address_to_text(address).text);
    if (has_web)
        printf("web on http://%s\n", address_to_text(&web_address).text);
    fflush(stdout);
    log_event(LOG_INFO, "queenstone %s is serving", QUEENSTONE_VERSION);
    return true;
}

static int report(const Error *error)
{
    fprintf(stderr, "queenstone: %s\n", error->message);
    return EXIT_FAILURE;
}

int serve(const Options *options)
{
    process_set_up();
    Service service = {.server.options = *options};
    Server *server = &service.server;
    server->club = club_new(server);
    Address address;
    Unfinished unfinished = {.jobs = json_array(), .club = server->club};
    Broker *broker = NULL;
    Error error;
    uv_loop_init(&service.loop);
    server->loop = &service.loop;
    if (!check_access(server, &address, &error) ||
        (options->nats.url && !(broker = broker_new(&options->nats, &error))) ||
        !open_store(server, &unfinished, &error)) {
        broker_close(broker);
        club_free(server->club);
        json_decref(unfinished.jobs);
        uv_loop_close(server->loop);
        return report(&error);
    }
    fit_descriptor_limit(&server->options);
    make_parts(&service, broker, &unfinished);

    bool listening = start_listening(&service, &address, &error);
    if (listening)
        jobs_restore(server->jobs, unfinished.jobs);
    else
        begin_stopping(&service);
    json_decref(unfinished.jobs);

    uv_run(server->loop, UV_RUN_DEFAULT);
    web_free(service.web);
    club_free(server->club);
    uv_loop_close(server->loop);
    stats_free(service.sessions.stats);
    return listening ? EXIT_SUCCESS : report(&error);
}
