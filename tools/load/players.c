// A player blocks and builds lines, so that its games last and the AI has real positions to search.

#include <stdio.h>
#include <string.h>

#include "engine/gomoku/rules/notation.h"
#include "tools/load/roles.h"

enum { SIDE = 15, MARGIN = 4, STRIDE = SIDE + 2 * MARGIN, FIVE = 5, STRONG_LEVEL = 8 };

typedef enum { CELL_OUTSIDE, CELL_EMPTY, CELL_OURS, CELL_THEIRS } Cell;
typedef enum { AWAITING_GAME, AWAITING_MOVE, AWAITING_CLOSE } Awaiting;

typedef struct {
    Client client;
    bool is_strong;
    Awaiting awaiting;
    bool has_ended_a_game;
    uint8_t cells[STRIDE * STRIDE];
} Player;

static Timings moves = {.name = "game.move"};
static Timings strong_moves = {.name = "level 8 move"};
static Timings openings = {.name = "game.new"};
static int games_ended;
static int first_games_ended;

static int cell_at(int x, int y)
{
    return (y + MARGIN) * STRIDE + x + MARGIN;
}

// What a stone here would do for one side, along one line.
static int line_worth(const uint8_t *here, int step, Cell side)
{
    int length = 1;
    int open_ends = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        const uint8_t *cell = here + sign * step;
        for (; *cell == side; cell += sign * step)
            length++;
        open_ends += *cell == CELL_EMPTY;
    }
    return length >= FIVE ? 1 << 20 : length == 1 ? 0 : (open_ends * open_ends) << (3 * length);
}

static Point choose_move(Player *player)
{
    static const int steps[] = {1, STRIDE - 1, STRIDE, STRIDE + 1};
    Point best = POINT_PASS;
    int best_worth = -1;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint8_t *here = &player->cells[cell_at(i % SIDE, i / SIDE)];
        if (*here != CELL_EMPTY)
            continue;
        int worth = (int)random_below(&player->client.run->random, 256);
        for (int line = 0; line < 4; line++)
            worth += line_worth(here, steps[line], CELL_OURS) * 5 / 4 +
                     line_worth(here, steps[line], CELL_THEIRS);
        if (worth > best_worth) {
            best_worth = worth;
            best = point_at(i % SIDE, i / SIDE);
        }
    }
    return best;
}

static void place(Player *player, Point point, Cell side)
{
    if (point != POINT_PASS)
        player->cells[cell_at(point_x(point), point_y(point))] = (uint8_t)side;
}

// The AI opens, so play begins in the centre.
static void open_game(Client *client)
{
    Player *player = (Player *)client;
    for (int y = 0; y < SIDE; y++)
        memset(&player->cells[cell_at(0, y)], CELL_EMPTY, SIDE);
    player->awaiting = AWAITING_GAME;
    const Settings *settings = &client->run->settings;
    char clock[64] = "";
    if (settings->clock_ms)
        snprintf(clock, sizeof clock, ",\"clock\":{\"initial_ms\":%d}", settings->clock_ms);
    client_printf(client, "{\"op\":\"game.new\",\"color\":\"white\",\"level\":%d%s}\n",
                  player->is_strong ? STRONG_LEVEL : settings->level, clock);
}

static bool is_time_to_stop(const Run *run, Micros due)
{
    return due >= run->end &&
           (!run->settings.to_the_end ||
            first_games_ended == run->settings.connections + run->settings.strong);
}

static void on_due(Client *client)
{
    Player *player = (Player *)client;
    if (!client->socket) {
        client_open(client);
    } else {
        char name[POINT_NAME_SIZE];
        Point move = choose_move(player);
        place(player, move, CELL_OURS);
        player->awaiting = AWAITING_MOVE;
        client_printf(client, "{\"op\":\"game.move\",\"move\":\"%s\"}\n", point_name(move, name));
    }
}

static void note_answer(Player *player, Text reply)
{
    Text name = text_after(reply, "\"ai\":{\"move\":\"");
    const char *quote = name.bytes ? memchr(name.bytes, '"', name.length) : NULL;
    Point answer;
    if (quote && point_parse(name.bytes, (size_t)(quote - name.bytes), &answer))
        place(player, answer, CELL_THEIRS);
    else
        client_fault(&player->client, reply);
}

// A finished game is replaced at once: if that is slow, the next move is late.
static void on_line(Client *client, Text line)
{
    Player *player = (Player *)client;
    if (!client_take_reply(client, line))
        return;
    if (player->awaiting == AWAITING_CLOSE) {
        open_game(client);
        return;
    }
    if (player->awaiting == AWAITING_MOVE)
        timings_add(player->is_strong ? &strong_moves : &moves, client->due);
    else if (!player->has_ended_a_game)
        timings_add(&openings, client->due);

    if (text_after(line, "\"status\":\"over\"").bytes) {
        games_ended++;
        if (text_after(line, "\"reason\":\"time\"").bytes &&
            text_after(line, "\"winner\":\"white\"").bytes)
            client_fault(client, text_of("the AI lost on time"));
        first_games_ended += !player->has_ended_a_game;
        player->has_ended_a_game = true;
        player->awaiting = AWAITING_CLOSE;
        client_printf(client, "{\"op\":\"game.close\"}\n");
        return;
    }
    note_answer(player, line);
    Micros next = client->due + client->run->settings.every_ms * MICROS_PER_MS;
    if (is_time_to_stop(client->run, next))
        client_finish(client);
    else
        client_wake_at(client, next);
}

void players_start(Run *run)
{
    static const Role PLAYER = {open_game, on_line, on_due, NULL};
    uint32_t period = (uint32_t)run->settings.every_ms * MICROS_PER_MS;
    for (int i = 0; i < run->settings.connections + run->settings.strong; i++) {
        Player *player = client_new(run, &PLAYER, sizeof *player);
        player->is_strong = i >= run->settings.connections;
        run->unfinished++;
        client_wake_at(&player->client, run->start - period + random_below(&run->random, period));
    }
}

void players_report(const Run *run)
{
    timings_print(&openings);
    timings_print(&moves);
    timings_print(&strong_moves);
    double seconds = (double)(clock_now() - run->start) / MICROS_PER_SECOND;
    printf("%.0f moves a second for %.0f s; %d games played to the end, %d of them first games\n",
           (double)moves.count / seconds, seconds, games_ended, first_games_ended);
}
