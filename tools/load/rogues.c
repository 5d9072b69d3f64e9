// A rogue connects, misbehaves in one way picked at random, stays a while, and begins again.

#include <stdio.h>
#include <string.h>

#include "protocol/text/memory.h"
#include "tools/load/roles.h"

enum { LONGEST_STAY_MS = 20000 };

typedef enum {
    THEN_READ,
    THEN_NEVER_READ,
    THEN_HALF_CLOSE,
    THEN_RESET, // a few milliseconds later, in mid-search
    THEN_AGAIN, // on a new socket, as soon as the server has closed this one
} Manner;

typedef struct {
    const char *name;
    Manner manner;
    const char *head;
    const char *repeated;
    int repeats;
    const char *tail;
    const char *post; // on the web port: the op to post the rest to, or "" to send it as it is
    int unsent;       // bytes more that its header announces
} Trick;

// clang-format off
static const Trick TRICKS[] = {
    {"half a line", THEN_NEVER_READ, "{\"op\":\"queens.check\",\"solution\":[", "1,", 400000, .tail = ""},
    {"unread replies", THEN_NEVER_READ, "", "{\"id\":1,\"op\":\"help\"}\n", 200, .tail = ""},
    {"unread solution", THEN_NEVER_READ, "{\"op\":\"queens.solve\",\"n\":300000}\n", "", 0, .tail = ""},
    {"silence", THEN_NEVER_READ, "", "", 0, .tail = ""},
    {"half-close", THEN_HALF_CLOSE, "new level 2\nh8\n", "board\n", 20, .tail = "hint 30ms\nqueens 12\nclose"},
    {"reset in a search", THEN_RESET, "new level 9\nh8\n", "", 0, .tail = ""},
    {"reset in a count", THEN_RESET, "{\"op\":\"queens.count\",\"n\":16}\n", "", 0, .tail = ""},
    {"flood of pings", THEN_READ, "", "{\"id\":1,\"op\":\"ping\"}\n", 20000, .tail = ""},
    {"flood of jobs", THEN_READ, "", "{\"id\":1,\"op\":\"queens.count\",\"n\":10}\n", 500, .tail = ""},
    {"flood of games", THEN_READ, "", "new white level 1\nclose\n", 50, .tail = ""},
    {"flood of nonsense", THEN_READ, "", "{\"op\":\xff\nwat\n", 2000, .tail = ""},
    {"large line", THEN_READ, "{\"op\":\"queens.check\",\"solution\":[", "1,", 100000, .tail = "1]}\n"},
    {"over-long line", THEN_READ, "", "0123456789", 300000, .tail = "\nping\n"},

    {"half a body", THEN_NEVER_READ, "{\"solution\":[", "1,", 400000, "", "queens.check", 9},
    {"no body", THEN_NEVER_READ, "", "", 0, "", "ping", 9},
    {"half a header", THEN_NEVER_READ, "POST /api/ping HTTP/1.1\r\nCookie: ", "crumb", 2000, "", "", 0},
    {"unread solution", THEN_NEVER_READ, "{\"n\":300000}", "", 0, "", "queens.solve", 0},
    {"half-close", THEN_HALF_CLOSE, "{\"n\":16}", "", 0, "", "queens.count", 0},
    {"reset in a search", THEN_RESET, "{\"moves\":\"h8 i9\"}", "", 0, "", "position.analyze", 0},
    {"reset in a count", THEN_RESET, "{\"n\":16}", "", 0, "", "queens.count", 0},
    {"flood of pings", THEN_AGAIN, "", "", 0, "", "ping", 0},
    {"flood of jobs", THEN_AGAIN, "{\"n\":10}", "", 0, "", "queens.count", 0},
    {"flood of nonsense", THEN_AGAIN, "{\xff", "", 0, "", "ping", 0},
    {"large body", THEN_READ, "{\"solution\":[", "1,", 100000, "1]}", "queens.check", 0},
    {"over-long body", THEN_READ, "", "0123456789", 300000, "", "ping", 0},
};
// clang-format on

enum { TRICK_COUNT = COUNT_OF(TRICKS), RESET_WITHIN_MS = 30 };

typedef struct {
    Client client;
    size_t trick;
    bool repeating;
} Rogue;

static Buffer scripts[TRICK_COUNT];
static int played[TRICK_COUNT];

static void wake_within(Client *client, uint32_t ms)
{
    client_wake_at(client, clock_now() + (1 + random_below(&client->run->random, ms)) *
                                             (Micros)MICROS_PER_MS);
}

static void misbehave(Client *client)
{
    size_t trick = ((Rogue *)client)->trick;
    Manner manner = TRICKS[trick].manner;
    played[trick]++;
    client_send(client, scripts[trick].bytes, scripts[trick].length);
    if (manner == THEN_HALF_CLOSE)
        client_stop_sending(client);
    if (!((Rogue *)client)->repeating)
        wake_within(client, manner == THEN_RESET ? RESET_WITHIN_MS : LONGEST_STAY_MS);
}

static void ignore_line(Client *client, Text line)
{
    (void)client;
    (void)line;
}

static void rest(Client *client)
{
    wake_within(client, LONGEST_STAY_MS);
}

static void repeat(Client *client)
{
    ((Rogue *)client)->repeating = true;
    client_close(client, true);
    client_open(client);
}

static void begin_again(Client *client)
{
    static const Role READING = {misbehave, ignore_line, begin_again, rest};
    static const Role DEAF = {misbehave, NULL, begin_again, rest};
    static const Role FLOODING = {misbehave, ignore_line, begin_again, repeat};
    Rogue *rogue = (Rogue *)client;
    int http_port = client->run->settings.http_port;
    Random *random = &client->run->random;
    client_close(client, TRICKS[rogue->trick].manner == THEN_RESET || random_below(random, 2));
    do
        rogue->trick = random_below(random, TRICK_COUNT);
    while (!TRICKS[rogue->trick].post != !http_port);
    rogue->repeating = false;
    Manner manner = TRICKS[rogue->trick].manner;
    client->role = manner == THEN_NEVER_READ ? &DEAF : manner == THEN_AGAIN ? &FLOODING : &READING;
    if (http_port)
        client->port = http_port;
    client_open(client);
}

static void write_script(const Trick *trick, Buffer *script)
{
    size_t length = strlen(trick->head) + (size_t)trick->repeats * strlen(trick->repeated) +
                    strlen(trick->tail);
    if (trick->post && *trick->post)
        buffer_printf(script, "POST /api/%s HTTP/1.1\r\nContent-Length: %zu\r\n\r\n", trick->post,
                      length + (size_t)trick->unsent);
    buffer_add_text(script, trick->head);
    for (int i = 0; i < trick->repeats; i++)
        buffer_add_text(script, trick->repeated);
    buffer_add_text(script, trick->tail);
}

void rogues_start(Run *run)
{
    static const Role WAITING = {.on_due = begin_again};
    for (size_t i = 0; i < TRICK_COUNT; i++)
        write_script(&TRICKS[i], &scripts[i]);
    uint32_t run_ms = (uint32_t)run->settings.seconds * 1000;
    for (int i = 0; i < run->settings.rogues; i++)
        wake_within(client_new(run, &WAITING, sizeof(Rogue)),
                    run_ms < LONGEST_STAY_MS / 2 ? run_ms : LONGEST_STAY_MS / 2);
}

void rogues_report(void)
{
    for (size_t i = 0; i < TRICK_COUNT; i++)
        if (played[i])
            printf("rogues: %6d x %s\n", played[i], TRICKS[i].name);
}
