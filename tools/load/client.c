#include "tools/load/client.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text/memory.h"

enum { READ_BYTES = 64 << 10, LINE_LIMIT = 64 << 20, REQUEST_SIZE = 256, FAULTS_SHOWN = 5 };

typedef struct {
    uv_write_t request;
    char bytes[];
} Write;

void *client_new(Run *run, const Role *role, size_t size)
{
    Client *client = allocate(size);
    *client = (Client){.run = run, .role = role, .port = run->settings.port};
    uv_timer_init(run->loop, &client->timer);
    client->timer.data = client;
    return client;
}

static void free_socket(uv_handle_t *socket)
{
    free(socket);
}

void client_close(Client *client, bool reset)
{
    if (!client->socket)
        return;
    client->socket->data = NULL;
    if (!reset || uv_tcp_close_reset(client->socket, free_socket) != 0)
        uv_close((uv_handle_t *)client->socket, free_socket);
    client->socket = NULL;
}

static void lose(Client *client, int status)
{
    client_close(client, false);
    if (client->role->on_lost) {
        client->role->on_lost(client);
        return;
    }
    client_fault(client, text_of(uv_strerror(status)));
    uv_stop(client->run->loop);
}

static void lend_space(uv_handle_t *socket, size_t wanted, uv_buf_t *space)
{
    static char shared[READ_BYTES];
    (void)socket;
    (void)wanted;
    *space = uv_buf_init(shared, sizeof shared);
}

static void on_read(uv_stream_t *socket, ssize_t length, const uv_buf_t *space)
{
    Client *client = socket->data;
    if (length < 0) {
        lose(client, (int)length);
        return;
    }
    line_reader_add(&client->input, space->base, (size_t)length);
    for (Text line; socket->data && line_reader_next(&client->input, &line) == LINE_READY;)
        client->role->on_line(client, line);
}

static void on_connected(uv_connect_t *request, int status)
{
    uv_stream_t *socket = request->handle;
    Client *client = socket->data;
    free(request);
    if (client && status < 0) {
        lose(client, status);
    } else if (client) {
        if (client->role->on_line)
            uv_read_start(socket, lend_space, on_read);
        client->role->on_open(client);
    }
}

void client_open(Client *client)
{
    line_reader_free(&client->input);
    client->input = (LineReader){.limit = LINE_LIMIT};
    client->socket = allocate(sizeof *client->socket);
    uv_tcp_init(client->run->loop, client->socket);
    uv_tcp_nodelay(client->socket, true);
    client->socket->data = client;

    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", client->port, &address);
    uv_connect_t *request = allocate(sizeof *request);
    int status = uv_tcp_connect(request, client->socket, (struct sockaddr *)&address, on_connected);
    if (status < 0) {
        free(request);
        lose(client, status);
    }
}

static void on_shut_down(uv_shutdown_t *request, int status)
{
    (void)status;
    free(request);
}

void client_stop_sending(Client *client)
{
    uv_shutdown_t *request = allocate(sizeof *request);
    if (uv_shutdown(request, (uv_stream_t *)client->socket, on_shut_down) != 0)
        free(request);
}

static void on_written(uv_write_t *request, int status)
{
    (void)status; // the next read tells of it
    free(request);
}

void client_send(Client *client, const char *bytes, size_t length)
{
    uv_stream_t *socket = (uv_stream_t *)client->socket;
    int sent = uv_try_write(socket, &(uv_buf_t){.base = (char *)bytes, .len = length}, 1);
    size_t left = length - (size_t)(sent < 0 ? 0 : sent);
    if (left == 0)
        return;
    Write *write = allocate(sizeof *write + left);
    memcpy(write->bytes, bytes + length - left, left);
    uv_buf_t rest = {.base = write->bytes, .len = left};
    if (uv_write(&write->request, socket, &rest, 1, on_written) != 0)
        free(write);
}

void client_printf(Client *client, const char *format, ...)
{
    char request[REQUEST_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(request, sizeof request, format, values);
    va_end(values);
    client_send(client, request, strlen(request));
}

static void on_timer(uv_timer_t *timer)
{
    Client *client = timer->data;
    client_wake_at(client, client->due);
}

void client_wake_at(Client *client, Micros due)
{
    client->due = due;
    Micros wait = due - clock_now();
    if (wait > 0)
        uv_timer_start(&client->timer, on_timer, (uint64_t)(wait - 1) / MICROS_PER_MS + 1, 0);
    else
        client->role->on_due(client);
}

void client_finish(Client *client)
{
    if (--client->run->unfinished == 0)
        uv_stop(client->run->loop);
}

void client_fault(Client *client, Text what)
{
    if (client->run->faults++ < FAULTS_SHOWN)
        fprintf(stderr, "fault: %.*s\n", (int)what.length, what.bytes);
}

Text text_after(Text line, const char *mark)
{
    const char *found = memmem(line.bytes, line.length, mark, strlen(mark));
    if (!found)
        return (Text){0};
    found += strlen(mark);
    return (Text){found, (size_t)(line.bytes + line.length - found)};
}

bool client_take_reply(Client *client, Text line)
{
    Text ok = text_after(line, "\"ok\":");
    if (ok.length > 0 && ok.bytes[0] != 't')
        client_fault(client, line);
    return ok.length > 0;
}
