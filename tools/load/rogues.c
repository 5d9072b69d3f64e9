// A rogue connects, misbehaves in one way picked at random, stays a while, and begins again.

#include <stdio.h>

#include "protocol/text/memory.h"
#include "tools/load/roles.h"

enum { LONGEST_STAY_MS = 20000 };

typedef enum {
    THEN_READ,
    THEN_NEVER_READ,
    THEN_HALF_CLOSE,
    THEN_RESET, // a few milliseconds later, in mid-search
} Manner;

typedef struct {
    const char *name;
    Manner manner;
    const char *head;
    const char *repeated;
    int repeats;
    const char *tail;
} Trick;

// clang-format off
static const Trick TRICKS[] = {
    {"half a line", THEN_NEVER_READ, "{\"op\":\"queens.check\",\"solution\":[", "1,", 400000, ""},
    {"unread replies", THEN_NEVER_READ, "", "{\"id\":1,\"op\":\"help\"}\n", 200, ""},
    {"unread solution", THEN_NEVER_READ, "{\"op\":\"queens.solve\",\"n\":300000}\n", "", 0, ""},
    {"silence", THEN_NEVER_READ, "", "", 0, ""},
    {"half-close", THEN_HALF_CLOSE, "new level 2\nh8\n", "board\n", 20, "hint 30ms\nqueens 12\nclose"},
    {"reset in a search", THEN_RESET, "new level 9\nh8\n", "", 0, ""},
    {"reset in a count", THEN_RESET, "{\"op\":\"queens.count\",\"n\":16}\n", "", 0, ""},
    {"flood of pings", THEN_READ, "", "{\"id\":1,\"op\":\"ping\"}\n", 20000, ""},
    {"flood of jobs", THEN_READ, "", "{\"id\":1,\"op\":\"queens.count\",\"n\":10}\n", 500, ""},
    {"flood of games", THEN_READ, "", "new white level 1\nclose\n", 50, ""},
    {"flood of nonsense", THEN_READ, "", "{\"op\":\xff\nwat\n", 2000, ""},
    {"large line", THEN_READ, "{\"op\":\"queens.check\",\"solution\":[", "1,", 100000, "1]}\n"},
    {"over-long line", THEN_READ, "", "0123456789", 300000, "\nping\n"},
};
// clang-format on

enum { TRICK_COUNT = COUNT_OF(TRICKS), RESET_WITHIN_MS = 30 };

typedef struct {
    Client client;
    size_t trick;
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

static void begin_again(Client *client)
{
    static const Role READING = {misbehave, ignore_line, begin_again, rest};
    static const Role DEAF = {misbehave, NULL, begin_again, rest};
    Rogue *rogue = (Rogue *)client;
    Random *random = &client->run->random;
    client_close(client, TRICKS[rogue->trick].manner == THEN_RESET || random_below(random, 2));
    rogue->trick = random_below(random, TRICK_COUNT);
    client->role = TRICKS[rogue->trick].manner == THEN_NEVER_READ ? &DEAF : &READING;
    client_open(client);
}

void rogues_start(Run *run)
{
    static const Role WAITING = {.on_due = begin_again};
    for (size_t i = 0; i < TRICK_COUNT; i++) {
        buffer_add_text(&scripts[i], TRICKS[i].head);
        for (int repeat = 0; repeat < TRICKS[i].repeats; repeat++)
            buffer_add_text(&scripts[i], TRICKS[i].repeated);
        buffer_add_text(&scripts[i], TRICKS[i].tail);
    }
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
