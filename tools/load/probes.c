#include <stdio.h>
#include <stdlib.h>

#include "tools/load/roles.h"

enum { PROBE_MS = 10, MEMORY_MS = 1000, MEMORY_REPORTS = 10, MEGABYTE = 1000000 };

typedef struct {
    Client client;
    const char *request;
    Timings *timings;
    Micros oldest_due; // of the requests not yet answered
} Probe;

static Timings pings = {.name = "ping"};
static Timings small_counts = {.name = "count n=8"};

// The most that the server held in each tenth of the run.
static long long resident_bytes[MEMORY_REPORTS];

static void begin_probing(Client *client)
{
    ((Probe *)client)->oldest_due = client->run->start;
    client_wake_at(client, client->run->start);
}

static void send_request(Client *client)
{
    client_printf(client, "%s\n", ((Probe *)client)->request);
}

// On time, whether or not the last has been answered.
static void send_probe(Client *client)
{
    while (client->due <= clock_now()) {
        send_request(client);
        client->due += PROBE_MS * MICROS_PER_MS;
    }
    client_wake_at(client, client->due);
}

static void on_probe_line(Client *client, Text line)
{
    Probe *probe = (Probe *)client;
    if (!client_take_reply(client, line))
        return;
    timings_add(probe->timings, probe->oldest_due);
    probe->oldest_due += PROBE_MS * MICROS_PER_MS;
}

static void on_stats_line(Client *client, Text line)
{
    const Run *run = client->run;
    Text number = text_after(line, "\"resident_bytes\":");
    if (!client_take_reply(client, line) || !number.bytes)
        return;
    int64_t tenth = (client->due - run->start) * MEMORY_REPORTS / (run->end - run->start);
    long long *most = &resident_bytes[tenth < MEMORY_REPORTS ? tenth : MEMORY_REPORTS - 1];
    long long bytes = strtoll(number.bytes, NULL, 10);
    *most = bytes > *most ? bytes : *most;
    client_wake_at(client, client->due + MEMORY_MS * MICROS_PER_MS);
}

static void start_count(Client *client)
{
    client_printf(client, "{\"op\":\"queens.count\",\"n\":%d}\n", client->run->settings.count_n);
}

static void on_count_line(Client *client, Text line)
{
    if (client_take_reply(client, line))
        start_count(client);
}

// An even position, so that no proof ends the hint early.
static void open_hint_game(Client *client)
{
    client_printf(client, "{\"op\":\"game.new\",\"moves\":\"b2 d4 h13 k11\"}\n");
}

static void on_hint_line(Client *client, Text line)
{
    if (client_take_reply(client, line))
        client_printf(client, "{\"op\":\"game.hint\",\"time_ms\":30000}\n");
}

static void add(Run *run, const Role *role, const char *request, Timings *timings)
{
    Probe *probe = client_new(run, role, sizeof *probe);
    probe->request = request;
    probe->timings = timings;
    client_open(&probe->client);
}

void probes_start(Run *run)
{
    static const Role PROBE = {begin_probing, on_probe_line, send_probe, NULL};
    static const Role MEMORY = {begin_probing, on_stats_line, send_request, NULL};
    static const Role COUNT = {.on_open = start_count, .on_line = on_count_line};
    static const Role HINT = {.on_open = open_hint_game, .on_line = on_hint_line};
    add(run, &PROBE, "{\"op\":\"ping\"}", &pings);
    add(run, &PROBE, "{\"op\":\"queens.count\",\"n\":8}", &small_counts);
    add(run, &MEMORY, "{\"op\":\"stats\"}", NULL);
    if (run->settings.count_n)
        add(run, &COUNT, NULL, NULL);
    for (int i = 0; i < run->settings.hints; i++)
        add(run, &HINT, NULL, NULL);
}

void probes_report(void)
{
    printf("server memory in each tenth of the run, MB:");
    for (int i = 0; i < MEMORY_REPORTS; i++)
        if (resident_bytes[i])
            printf(" %lld", resident_bytes[i] / MEGABYTE);
    printf("\n");
    timings_print_heading();
    timings_print(&pings);
    timings_print(&small_counts);
}
