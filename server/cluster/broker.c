#include "server/cluster/broker.h"

#include <stdlib.h>
#include <string.h>

#include "engine/common/control.h"
#include "protocol/text/buffer.h"
#include "protocol/text/memory.h"
#include "server/base/log.h"
#include "server/base/mailbox.h"
#include "server/cluster/access.h"
#include "server/cluster/queues.h"
#include "server/cluster/urls.h"

enum {
    FAREWELL_MS = 300,
    RETRY_MS = 250,
    MOST_RETRY_MS = 2000,
    RECONNECT_JITTER_MS = 100,
    SOCKET_WAIT_MS = 2000, // to connect, or to write
    PING_MS = 1000,
    PINGS_MISSED = 4,
    BACKLOG_MAX_BYTES = 16 << 20, // each way; letters past it are lost
    NANOS_PER_MICRO = 1000,
};

typedef enum { PARCEL_LETTER, PARCEL_UP, PARCEL_DOWN } ParcelKind;

// What passes between the threads: one block, with the letter's strings at its end.
typedef struct {
    Link link;
    ParcelKind kind;
    size_t bytes;
    Letter letter;
    char strings[];
} Parcel;

// What the broker's thread is woken for, besides letters.
enum { NEWS_LOST = 1, NEWS_BACK = 2, NEWS_DOUBT = 4, NEWS_STOP = 8 };

struct Broker {
    natsOptions *options;
    int replicas;
    Reader reader;
    uv_thread_t thread;
    Mailbox inbox;
    atomic_size_t inbox_bytes;
    atomic_size_t outbox_bytes;
    atomic_bool stopped;

    // The loop's own.
    bool started;
    bool stopping;
    bool up;

    // Under the lock.
    uv_mutex_t lock;
    uv_cond_t woken;
    List outbox;
    unsigned news;

    // The thread's own.
    natsConnection *connection;
    natsSubscription *subscriptions[2];
    bool ready;
    int retry_ms;
    Micros try_at;   // when to see to the connection and the queues; 0 while all is well
    Error complaint; // the last one logged
};

static const char *keep(char **place, Text text)
{
    char *copy = *place;
    if (text.length)
        memcpy(copy, text.bytes, text.length);
    *place += text.length + 1;
    return copy;
}

// NULL if the backlog has no room for it.
static Parcel *wrap(const Letter *letter, atomic_size_t *backlog)
{
    Text subject = text_of(letter->subject);
    Text reply = text_of(letter->reply ? letter->reply : "");
    size_t bytes = sizeof(Parcel) + subject.length + reply.length + letter->body.length + 3;
    if (*backlog + bytes > BACKLOG_MAX_BYTES)
        return NULL;
    *backlog += bytes;
    Parcel *parcel = allocate(bytes);
    char *place = parcel->strings;
    parcel->bytes = bytes;
    parcel->letter = *letter;
    parcel->letter.subject = keep(&place, subject);
    parcel->letter.reply = keep(&place, reply);
    parcel->letter.body.bytes = keep(&place, letter->body);
    return parcel;
}

static void wake(Broker *broker, unsigned news, Parcel *parcel)
{
    uv_mutex_lock(&broker->lock);
    broker->news |= news;
    if (parcel)
        list_append(&broker->outbox, &parcel->link);
    uv_mutex_unlock(&broker->lock);
    uv_cond_signal(&broker->woken);
}

// These four run on libnats's threads.

static void on_message(natsConnection *connection, natsSubscription *subscription, natsMsg *message,
                       void *context)
{
    (void)connection;
    (void)subscription;
    Broker *broker = context;
    Letter letter = {natsMsg_GetSubject(message), natsMsg_GetReply(message),
                     .body = {natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message)}};
    const char *status;
    if (letter.body.length == 0 && natsMsgHeader_Get(message, "Status", &status) == NATS_OK)
        letter.status = (int)strtol(status, NULL, 10);
    Parcel *parcel = wrap(&letter, &broker->inbox_bytes);
    natsMsg_Destroy(message);
    if (parcel)
        mailbox_post(&broker->inbox, &parcel->link);
}

static void on_lost(natsConnection *connection, void *broker)
{
    (void)connection;
    wake(broker, NEWS_LOST, NULL);
}

static void on_back(natsConnection *connection, void *broker)
{
    (void)connection;
    wake(broker, NEWS_BACK, NULL);
}

static void on_error(natsConnection *connection, natsSubscription *subscription, natsStatus status,
                     void *broker)
{
    (void)connection;
    (void)subscription;
    (void)broker;
    log_event(LOG_WARNING, "NATS objects: %s", natsStatus_GetText(status));
}

// These run on the broker's thread.

static void announce(Broker *broker, bool ready)
{
    broker->ready = ready;
    Parcel *parcel = allocate(sizeof *parcel);
    parcel->kind = ready ? PARCEL_UP : PARCEL_DOWN;
    mailbox_post(&broker->inbox, &parcel->link);
}

static void go_down(Broker *broker, const Error *error)
{
    if (broker->ready)
        announce(broker, false);
    if (strcmp(broker->complaint.message, error->message) != 0)
        log_event(LOG_WARNING, "cannot use NATS, and will keep trying: %s", error->message);
    broker->complaint = *error;
}

static void go_up(Broker *broker)
{
    char url[1024] = "";
    natsConnection_GetConnectedUrl(broker->connection, url, sizeof url);
    bool whole = strlen(url) < sizeof url - 1; // else it may be cut inside its credentials
    log_event(LOG_INFO, "using NATS at %s", whole ? url_public_part(url) : "a long URL");
    broker->complaint = (Error){0};
    broker->retry_ms = 0;
    announce(broker, true);
}

static void hang_up(Broker *broker)
{
    natsConnection_Close(broker->connection);
    for (size_t i = 0; i < COUNT_OF(broker->subscriptions); i++) {
        natsSubscription_Destroy(broker->subscriptions[i]);
        broker->subscriptions[i] = NULL;
    }
    natsConnection_Destroy(broker->connection);
    broker->connection = NULL;
}

static bool dial(Broker *broker, Error *error)
{
    Subject inbox = inbox_subject(&broker->reader.name, "*");
    const char *subjects[] = {inbox.text, broker->reader.broadcast};
    natsStatus status = natsConnection_Connect(&broker->connection, broker->options);
    for (size_t i = 0; i < COUNT_OF(subjects) && status == NATS_OK; i++)
        status = natsConnection_Subscribe(&broker->subscriptions[i], broker->connection,
                                          subjects[i], on_message, broker);
    if (status == NATS_OK)
        return true;
    refuse(error, ERROR_BUSY, NULL, "cannot connect: %s", access_cause(status).text);
    hang_up(broker);
    return false;
}

// libnats reconnects by itself, also to nodes that it has only heard of, but some errors end that.
static bool be_connected(Broker *broker, Error *error)
{
    if (broker->connection && natsConnection_IsClosed(broker->connection))
        hang_up(broker);
    if (!broker->connection)
        return dial(broker, error);
    return natsConnection_Status(broker->connection) == NATS_CONN_STATUS_CONNECTED ||
           refuse(error, ERROR_BUSY, NULL, "the connection was lost");
}

static void try_again_soon(Broker *broker)
{
    int ms = broker->ready ? RETRY_MS : broker->retry_ms + RETRY_MS;
    broker->retry_ms = ms < MOST_RETRY_MS ? ms : MOST_RETRY_MS;
    broker->try_at = clock_now() + broker->retry_ms * MICROS_PER_MS;
}

static void tend_connection(Broker *broker, unsigned news)
{
    Error error;
    if (news & NEWS_LOST && broker->ready) {
        refuse(&error, ERROR_BUSY, NULL, "the connection was lost");
        go_down(broker, &error);
    }
    // Not at once: NATS 2.9 ruins a stream that is made again while it is still being deleted.
    if (news & NEWS_DOUBT && !broker->try_at)
        try_again_soon(broker);
    if (news & NEWS_BACK || (news & NEWS_LOST && !broker->try_at))
        broker->try_at = clock_now();
    if (!broker->try_at || clock_now() < broker->try_at)
        return;

    broker->try_at = 0;
    if (!be_connected(broker, &error) ||
        !queues_ensure(broker->connection, broker->replicas, &error)) {
        go_down(broker, &error);
        try_again_soon(broker);
    } else if (!broker->ready) {
        go_up(broker);
    }
}

static void publish(Broker *broker, List *parcels)
{
    natsConnection *connection = broker->connection;
    list_foreach (link, parcels) {
        Parcel *parcel = OWNER_OF(link, Parcel, link);
        const Letter *letter = &parcel->letter;
        int length = (int)letter->body.length;
        // What libnats kept for a later connection would be stale by then.
        bool connected = natsConnection_Status(connection) == NATS_CONN_STATUS_CONNECTED;
        if (connected && *letter->reply)
            natsConnection_PublishRequest(connection, letter->subject, letter->reply,
                                          letter->body.bytes, length);
        else if (connected)
            natsConnection_Publish(connection, letter->subject, letter->body.bytes, length);
        broker->outbox_bytes -= parcel->bytes;
        list_remove(link);
        free(parcel);
    }
}

static unsigned wait_for_news(Broker *broker, List *parcels)
{
    uv_mutex_lock(&broker->lock);
    Micros until_retry = broker->try_at - clock_now();
    bool idle = !broker->news && broker->outbox.count == 0;
    if (idle && !broker->try_at)
        uv_cond_wait(&broker->woken, &broker->lock);
    else if (idle && until_retry > 0)
        uv_cond_timedwait(&broker->woken, &broker->lock, (uint64_t)until_retry * NANOS_PER_MICRO);
    unsigned news = broker->news;
    broker->news = 0;
    list_take_all(parcels, &broker->outbox);
    uv_mutex_unlock(&broker->lock);
    return news;
}

static void run(void *argument)
{
    Broker *broker = argument;
    for (;;) {
        List parcels = {0};
        unsigned news = wait_for_news(broker, &parcels);
        publish(broker, &parcels);
        if (news & NEWS_STOP)
            break;
        tend_connection(broker, news);
    }
    // Closing with input unread resets the connection, and the broker may then drop our last words.
    if (broker->ready)
        natsConnection_FlushTimeout(broker->connection, FAREWELL_MS);
    hang_up(broker);
    access_release(broker->options);
    broker->stopped = true;
}

// The rest runs on the loop.

static void deliver(Mailbox *inbox, Link *link)
{
    Broker *broker = OWNER_OF(inbox, Broker, inbox);
    Parcel *parcel = OWNER_OF(link, Parcel, link);
    const Reader *reader = &broker->reader;
    broker->inbox_bytes -= parcel->bytes;
    if (!broker->stopping && parcel->kind == PARCEL_LETTER) {
        reader->on_letter(reader->context, &parcel->letter);
    } else if (!broker->stopping) {
        broker->up = parcel->kind == PARCEL_UP;
        reader->on_change(reader->context, broker->up);
    }
    free(parcel);
}

Broker *broker_new(const NatsOptions *options, Error *error)
{
    natsOptions *library = access_options(options, error);
    if (!library)
        return NULL;
    Broker *broker = allocate(sizeof *broker);
    broker->options = library;
    broker->replicas = (int)options->replicas;
    natsOptions_SetTimeout(library, SOCKET_WAIT_MS);
    natsOptions_SetWriteDeadline(library, SOCKET_WAIT_MS);
    natsOptions_SetPingInterval(library, PING_MS);
    natsOptions_SetMaxPingsOut(library, PINGS_MISSED);
    natsOptions_SetMaxReconnect(library, -1);
    natsOptions_SetReconnectWait(library, RETRY_MS);
    natsOptions_SetReconnectJitter(library, RECONNECT_JITTER_MS, RECONNECT_JITTER_MS);
    natsOptions_SetFailRequestsOnDisconnect(library, true);
    natsOptions_SetSendAsap(library, true);
    natsOptions_SetDisconnectedCB(library, on_lost, broker);
    natsOptions_SetClosedCB(library, on_lost, broker);
    natsOptions_SetReconnectedCB(library, on_back, broker);
    natsOptions_SetErrorHandler(library, on_error, broker);
    return broker;
}

void broker_start(Broker *broker, uv_loop_t *loop, const Reader *reader)
{
    broker->started = true;
    broker->reader = *reader;
    broker->try_at = clock_now();
    natsOptions_SetName(broker->options, reader->name.text);
    uv_mutex_init(&broker->lock);
    uv_cond_init(&broker->woken);
    mailbox_open(&broker->inbox, loop, deliver);
    if (uv_thread_create(&broker->thread, run, broker) != 0)
        abort(); // out of memory, as in allocate()
}

bool broker_is_up(const Broker *broker)
{
    return broker->up;
}

void broker_send(Broker *broker, const char *subject, const char *reply, const char *body)
{
    Letter letter = {subject, reply, .body = text_of(body)};
    Parcel *parcel = broker->stopping ? NULL : wrap(&letter, &broker->outbox_bytes);
    if (parcel)
        wake(broker, 0, parcel);
}

void broker_send_json(Broker *broker, const char *subject, const char *reply, json_t *body)
{
    Buffer text = {0};
    buffer_add_json(&text, body);
    broker_send(broker, subject, reply, buffer_text(&text));
    buffer_free(&text);
    json_decref(body);
}

void broker_check_queues(Broker *broker)
{
    wake(broker, NEWS_DOUBT, NULL);
}

void broker_stop(Broker *broker)
{
    broker->stopping = true;
    broker->up = false;
    wake(broker, NEWS_STOP, NULL);
}

bool broker_has_stopped(const Broker *broker)
{
    return broker->stopped;
}

void broker_close(Broker *broker)
{
    if (!broker)
        return;
    if (!broker->started) {
        access_release(broker->options);
        free(broker);
        return;
    }
    uv_thread_join(&broker->thread);
    uv_cond_destroy(&broker->woken);
    uv_mutex_destroy(&broker->lock);
    mailbox_close(&broker->inbox, broker);
}
