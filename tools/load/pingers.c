// The two servers take turns of a second, so that a change in the machine's mood meets both.

#include <stdio.h>
#include <string.h>

#include "protocol/text/memory.h"
#include "tools/load/roles.h"

typedef struct {
    const char *name;
    const char *ping;
    const char *pong;
    Client **pingers;
    int64_t answered;
    Micros spent;
} Target;

typedef struct {
    Client client;
    Target *target;
} Pinger;

static void send_ping(Client *client)
{
    const char *ping = ((Pinger *)client)->target->ping;
    client_send(client, ping, strlen(ping));
}

static void on_pong(Client *client, Text line)
{
    Target *target = ((Pinger *)client)->target;
    if (text_is(line, target->pong))
        target->answered++;
    else
        client_fault(client, line);
    if (clock_now() < client->run->end)
        send_ping(client);
    else
        client_finish(client);
}

static void connect_all(Run *run, Target *target, int port)
{
    static const Role PINGER = {.on_open = client_finish, .on_line = on_pong};
    run->unfinished = run->settings.connections;
    target->pingers = allocate((size_t)run->unfinished * sizeof *target->pingers);
    for (int i = 0; i < run->settings.connections; i++) {
        Pinger *pinger = client_new(run, &PINGER, sizeof *pinger);
        pinger->target = target;
        pinger->client.port = port;
        target->pingers[i] = &pinger->client;
        client_open(&pinger->client);
    }
    uv_run(run->loop, UV_RUN_DEFAULT);
}

static void take_turn(Run *run, Target *target)
{
    run->start = clock_now();
    run->end = run->start + MICROS_PER_SECOND;
    run->unfinished = run->settings.connections;
    for (int i = 0; i < run->settings.connections; i++)
        send_ping(target->pingers[i]);
    uv_run(run->loop, UV_RUN_DEFAULT);
    target->spent += clock_now() - run->start;
}

static double rate_of(const Target *target)
{
    return (double)target->answered * MICROS_PER_SECOND / (double)target->spent;
}

void pingers_measure(Run *run)
{
    static Target targets[] = {
        {.name = "queenstone", .ping = "{\"op\":\"ping\"}\n", .pong = "{\"ok\":true}"},
        {.name = "redis", .ping = "*1\r\n$4\r\nPING\r\n", .pong = "+PONG"},
    };
    int count = run->settings.redis_port ? 2 : 1;
    for (int i = 0; i < count && !run->faults; i++)
        connect_all(run, &targets[i], i ? run->settings.redis_port : run->settings.port);
    for (int turn = 0; turn < count * ((run->settings.seconds - 1) / count + 1); turn++)
        if (!run->faults)
            take_turn(run, &targets[turn % count]);
    if (run->faults)
        return;
    for (int i = 0; i < count; i++)
        printf("%-10s %8.0f pings a second\n", targets[i].name, rate_of(&targets[i]));
    if (count == 2)
        printf("ratio      %8.2f\n", rate_of(&targets[0]) / rate_of(&targets[1]));
}
