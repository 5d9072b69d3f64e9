// One connection of the load generator, with a timer, and the run that all of them share.
// A role says what the client does. Clients last until the process exits. One thread.
#pragma once

#include <uv.h>

#include "engine/common/random.h"
#include "protocol/wire/framing.h"
#include "tools/load/settings.h"
#include "tools/load/timings.h"

typedef struct {
    uv_loop_t *loop;
    Settings settings;
    Random random;
    Micros start; // of the part that counts: every client has had its turn to connect
    Micros end;
    int unfinished; // clients that the run waits for
    int64_t faults; // refusals and lost connections that a well-behaved client has met
} Run;

typedef struct Client Client;

typedef struct {
    void (*on_open)(Client *client);
    void (*on_line)(Client *client, Text line); // NULL for a client that never reads
    void (*on_due)(Client *client);
    void (*on_lost)(Client *client); // NULL makes a lost connection a fault
} Role;

// A role's own struct begins with one.
struct Client {
    Run *run;
    const Role *role;
    int port;
    uv_tcp_t *socket; // NULL while closed
    uv_timer_t timer;
    LineReader input;
    Micros due; // when its latest request was, or its next is, to be sent
};

// `size` is that of the role's struct, which comes zeroed.
void *client_new(Run *run, const Role *role, size_t size);

// Connects to its port on the loopback address.
void client_open(Client *client);
void client_close(Client *client, bool reset);
void client_stop_sending(Client *client);

void client_send(Client *client, const char *bytes, size_t length);
void client_printf(Client *client, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Calls `on_due` at that time, or at once if it has passed.
void client_wake_at(Client *client, Micros due);

// The run need no longer wait for this client.
void client_finish(Client *client);

void client_fault(Client *client, Text what);

// What follows `mark` in the line; NULL bytes if it is not there. The server writes compact JSON,
// and parsing it all would cost the generator as much as writing it costs the server.
Text text_after(Text line, const char *mark);

// False for an event. A refusal counts as a fault.
bool client_take_reply(Client *client, Text line);
