// Clients that break no rule, but ask for all that the default limits allow. Each keeps at it for
// the whole run, and takes a refusal in its stride.
#include <stdio.h>
#include <string.h>

#include "protocol/text/memory.h"
#include "tools/load/roles.h"

// An even position, so that no proof ends a search early.
#define EVEN "\"moves\":\"b2 d4 h13 k11\""
#define SMALL_ANALYSIS "\"op\":\"position.analyze\"," EVEN ",\"nodes\":20000"
#define AI_MOVES_FIRST "\"op\":\"game.new\"," EVEN ",\"color\":\"white\""

enum { GAMES = 100, ANALYSES = 8, DETACHED = 40, PROOFS = 28, BACKLOG = 9000, RETRY_MS = 100 };

typedef struct Greedy Greedy;

typedef struct {
    const char *name;
    int connections;
    int in_flight; // on each
    void (*ask)(Greedy *greedy);
    bool (*follow_up)(Greedy *greedy, Text reply); // optional; false to `ask` again instead
} Habit;

struct Greedy {
    Client client;
    const Habit *habit;
    int asked;
    int unanswered;
    int refused; // and to be asked again after a pause
};

static void send_line(Greedy *greedy, const char *line)
{
    client_send(&greedy->client, line, strlen(line));
}

// Sends `op` for the game or the job that a reply names.
static bool ask_about(Greedy *greedy, Text reply, const char *field, const char *op)
{
    char mark[16];
    snprintf(mark, sizeof mark, "\"%s\":\"", field);
    Text name = text_after(reply, mark);
    if (name.bytes)
        client_printf(&greedy->client, "{\"id\":1,\"op\":\"%s\",\"%s\":\"%.17s\"}\n", op, field,
                      name.bytes);
    return name.bytes != NULL;
}

static void open_hard_game(Greedy *greedy)
{
    send_line(greedy,
              "{\"id\":1," AI_MOVES_FIRST ",\"level\":8,\"clock\":{\"initial_ms\":10000}}\n");
}

static bool restart_game(Greedy *greedy, Text reply)
{
    return ask_about(greedy, reply, "game", "game.restart");
}

static void analyse_at_length(Greedy *greedy)
{
    send_line(greedy, "{\"id\":1,\"op\":\"position.analyze\"," EVEN ",\"time_ms\":600000}\n");
}

static void detach_analysis(Greedy *greedy)
{
    send_line(greedy, "{\"id\":0," SMALL_ANALYSIS ",\"detach\":true}\n");
}

static bool wait_for_job(Greedy *greedy, Text reply)
{
    return text_after(reply, "{\"id\":0,").bytes && ask_about(greedy, reply, "job", "job.wait");
}

static void ask_once(Greedy *greedy)
{
    static const char *const REQUESTS[] = {
        "{" SMALL_ANALYSIS "}\n",
        "{" AI_MOVES_FIRST ",\"level\":7}\n",
        "{" AI_MOVES_FIRST ",\"level\":8}\n",
    };
    send_line(greedy, REQUESTS[random_below(&greedy->client.run->random, COUNT_OF(REQUESTS))]);
}

static bool reconnect(Greedy *greedy, Text reply)
{
    (void)reply;
    client_close(&greedy->client, true);
    client_open(&greedy->client);
    return true;
}

static void read_swelling_record(Greedy *greedy)
{
    bool has_stones = greedy->asked++ % 2 == 0;
    Buffer line = {0};
    buffer_add_text(&line, "{\"op\":\"record.read\",\"text\":\"");
    for (int i = 0; i < (has_stones ? 5000 : 1365); i++)
        buffer_add_text(&line, has_stones ? "(;SZ[26]AB[aa:zz])" : "(;)");
    buffer_add_text(&line,
                    has_stones ? "\"}\n" : "\",\"size\":26,\"rule\":\"renju\",\"diagram\":true}\n");
    send_line(greedy, line.bytes);
    buffer_free(&line);
}

static void ask_for_proof(Greedy *greedy)
{
    send_line(greedy, "{\"id\":1,\"op\":\"position.solve\",\"moves\":\"h8 h9 j10 i9 g9 i7\"}\n");
}

static void open_game(Greedy *greedy)
{
    send_line(greedy, "{\"id\":0,\"op\":\"game.new\"," EVEN "}\n");
}

static bool pile_up_behind_hint(Greedy *greedy, Text reply)
{
    if (greedy->unanswered > 0 && --greedy->unanswered > 0)
        return true;
    Text name = text_after(reply, "\"game\":\"");
    if (!name.bytes)
        return false;
    Buffer lines = {0};
    for (int i = 0; i <= BACKLOG; i++)
        buffer_printf(&lines, "{\"id\":1,\"game\":\"%.17s\",%s}\n", name.bytes,
                      i == 0 ? "\"op\":\"game.hint\",\"time_ms\":1000" : "\"op\":\"game.get\"");
    send_line(greedy, lines.bytes);
    buffer_free(&lines);
    greedy->unanswered = 1 + BACKLOG;
    return true;
}

static const Habit HABITS[] = {
    {"games", 1, GAMES, open_hard_game, restart_game},
    {"analyses", 2, ANALYSES, analyse_at_length, NULL},
    {"detached", 1, DETACHED, detach_analysis, wait_for_job},
    {"reconnects", 8, 1, ask_once, reconnect},
    {"records", 4, 1, read_swelling_record, NULL},
    {"proofs", 1, PROOFS, ask_for_proof, NULL},
    {"backlog", 1, 1, open_game, pile_up_behind_hint},
};

static int64_t replies[COUNT_OF(HABITS)];
static int64_t refusals[COUNT_OF(HABITS)];

static void on_open(Client *client)
{
    Greedy *greedy = (Greedy *)client;
    for (int i = 0; i < greedy->habit->in_flight; i++)
        greedy->habit->ask(greedy);
}

static void on_line(Client *client, Text line)
{
    Greedy *greedy = (Greedy *)client;
    const Habit *habit = greedy->habit;
    Text ok = text_after(line, "\"ok\":");
    if (ok.length == 0)
        return;
    replies[habit - HABITS]++;
    refusals[habit - HABITS] += ok.bytes[0] != 't';
    if (habit->follow_up && habit->follow_up(greedy, line))
        return;
    if (!text_after(line, "\"code\":\"busy\"").bytes)
        habit->ask(greedy);
    else if (greedy->refused++ == 0)
        client_wake_at(client, clock_now() + RETRY_MS * MICROS_PER_MS);
}

static void ask_again(Client *client)
{
    for (Greedy *greedy = (Greedy *)client; greedy->refused > 0; greedy->refused--)
        greedy->habit->ask(greedy);
}

static bool is_chosen(const Habit *habit, const char *chosen)
{
    return chosen && (strcmp(chosen, "all") == 0 || strcmp(chosen, habit->name) == 0);
}

bool greedy_is_known(const char *name)
{
    for (const Habit *habit = HABITS; habit < HABITS + COUNT_OF(HABITS); habit++)
        if (is_chosen(habit, name))
            return true;
    return false;
}

// They read promptly, so to be cut off is a fault.
void greedy_start(Run *run)
{
    static const Role GREEDY = {on_open, on_line, ask_again, NULL};
    for (const Habit *habit = HABITS; habit < HABITS + COUNT_OF(HABITS); habit++) {
        for (int i = 0; i < habit->connections && is_chosen(habit, run->settings.greedy); i++) {
            Greedy *greedy = client_new(run, &GREEDY, sizeof *greedy);
            greedy->habit = habit;
            client_open(&greedy->client);
        }
    }
}

void greedy_report(const Run *run)
{
    for (size_t i = 0; i < COUNT_OF(HABITS); i++)
        if (is_chosen(&HABITS[i], run->settings.greedy))
            printf("greedy: %-10s %8lld replies, %lld of them refusals\n", HABITS[i].name,
                   (long long)replies[i], (long long)refusals[i]);
}
