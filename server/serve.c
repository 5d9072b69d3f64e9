// A server's life: making its parts, running the loop, and stopping cleanly on a signal.
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/base/elapsed.h"
#include "server/base/log.h"
#include "server/base/process.h"
#include "server/cluster/cluster.h"
#include "server/games/games.h"
#include "server/jobs/jobs.h"
#include "server/net/connections.h"
#include "server/net/tcp.h"
#include "server/server.h"
#include "server/session/key.h"
#include "server/stats.h"
#include "server/store/store.h"
#include "server/web/web.h"

enum {
    SPARE_DESCRIPTORS = 128, // for the database, the listeners and sockets that are closing
    STOP_POLL_MS = 2,
    STOP_PATIENCE_MS = 1500,
    EXPIRY_INTERVAL_MS = 60 * 60 * 1000,
};

typedef struct {
    Server server;
    uv_loop_t loop;
    Connections connections;
    Games games;
    Jobs jobs;
    TcpListener *listener;
    Web *web;
    uv_signal_t interrupt;
    uv_signal_t terminate;
    uv_timer_t timer; // for expiry while serving, then for the stop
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
    if (options->key_file)
        return key_read_file(options->key_file, &server->key, error);
    if (address_is_loopback(address) || options->open)
        return true;
    return refuse(error, ERROR_NOT_ALLOWED, NULL,
                  "other machines could reach %s: give --key-file FILE, or --open to let anyone in",
                  options->host);
}

static Pool *make_pool(const Server *server)
{
    int cores = (int)uv_available_parallelism();
    int threads = (int)server->options.threads;
    return pool_new(server->loop, (int[LANE_COUNT]){
                                      [LANE_QUICK] = cores < 2 ? 2 : cores,
                                      [LANE_LONG] = (int)server->options.limits.searches,
                                      [LANE_BULK] = 2 * (threads < cores ? cores : threads),
                                      [LANE_PARSE] = 1,
                                  });
}

static void finish_stopping(uv_timer_t *timer)
{
    Service *service = OWNER_OF(timer, Service, timer);
    Server *server = &service->server;
    if (!pool_is_idle(server->pool) || store_pending(server->store) > 0 ||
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
    pool_close(server->pool);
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
    games_stop(server->games);
    jobs_stop(server->jobs);
    cluster_stop(server->cluster);
    service->stop_by = uv_now(server->loop) + STOP_PATIENCE_MS;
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

static void expire_records(uv_timer_t *timer)
{
    const Server *server = &OWNER_OF(timer, Service, timer)->server;
    store_expire(server->store, server->options.keep_days * SECONDS_PER_DAY);
}

static void make_parts(Service *service, Database *database)
{
    Server *server = &service->server;
    const Limits *limits = &server->options.limits;
    uv_loop_init(&service->loop);
    server->loop = &service->loop;
    server->buffers.limit = (size_t)limits->buffer_mb * MEBIBYTE;
    server->job_memory.limit = (size_t)limits->job_memory_mb * MEBIBYTE;
    server->stats = stats_new();
    server->pool = make_pool(server);
    server->store = store_new(server->loop, database);
    service->web = web_new(server);
    server->connections = &service->connections;
    server->games = &service->games;
    server->jobs = &service->jobs;
    connections_start(server->connections, server);
    games_start(server->games, server);
    jobs_start(server->jobs, server);

    watch_signal(service, &service->interrupt, SIGINT);
    watch_signal(service, &service->terminate, SIGTERM);
    uv_timer_init(server->loop, &service->timer);
    if (server->options.keep_days)
        uv_timer_start(&service->timer, expire_records, 0, EXPIRY_INTERVAL_MS);
}

// What the last server on this folder left under way.
typedef struct {
    json_t *games;
    json_t *jobs;
} Unfinished;

static bool open_data(const Options *options, Database **database, Unfinished *unfinished,
                      Error *error)
{
    if (options->no_data)
        return true;
    *database = database_open(options->data, error);
    if (!*database)
        return false;
    if ((unfinished->games = database_live_names(*database, SHELF_GAMES, error)) &&
        (unfinished->jobs = database_live_names(*database, SHELF_JOBS, error)))
        return true;
    json_decref(unfinished->games);
    database_close(*database);
    return false;
}

// Nobody asked for the default port, so a server that finds it taken does without the page.
static bool start_web(Service *service, bool *started, Address *address, Error *error)
{
    const Options *options = &service->server.options;
    if (options->no_http)
        return true;
    *started = address_resolve(options->host, (int)options->http_port, address, error) &&
               web_listen(service->web, address, error);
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
    Address address;
    Database *database = NULL;
    Unfinished unfinished = {0};
    Broker *broker = NULL;
    Error error;
    if (!check_access(server, &address, &error) ||
        (options->nats.url && !(broker = broker_new(&options->nats, &error))) ||
        !open_data(options, &database, &unfinished, &error)) {
        broker_close(broker);
        return report(&error);
    }
    fit_descriptor_limit(&server->options);
    make_parts(&service, database);
    server->cluster = broker ? cluster_new(server->loop, broker) : NULL;

    bool listening = start_listening(&service, &address, &error);
    if (listening) {
        games_restore(server->games, unfinished.games);
        jobs_restore(server->jobs, unfinished.jobs);
    } else {
        begin_stopping(&service);
    }
    json_decref(unfinished.games);
    json_decref(unfinished.jobs);

    uv_run(server->loop, UV_RUN_DEFAULT);
    web_free(service.web);
    uv_loop_close(server->loop);
    free(server->stats);
    return listening ? EXIT_SUCCESS : report(&error);
}
