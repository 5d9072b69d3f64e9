#include "server/games/clocks.h"

#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/base/elapsed.h"
#include "server/base/log.h"
#include "server/exec/query.h"
#include "server/games/ai.h"
#include "server/games/games.h"

enum {
    WOKEN_AT_ONCE = 256,
    MOST_AWAKE = 512, // so that the next are being loaded while the last are being stored
    PULSE_MS = 1000,
    RETRY_MS = 1000,
};

typedef struct {
    Clocks *clocks;
    Deadline after;
    size_t count;
    Deadline found[WOKEN_AT_ONCE];
} Inquiry;

static void on_alarm(uv_timer_t *alarm);

static void set_alarm(Clocks *clocks)
{
    if (clocks->next_due && !clocks->is_asking && clocks->woken.count < MOST_AWAKE &&
        !clocks->server->stopping)
        uv_timer_start(&clocks->alarm, on_alarm, timeout_until(clocks->next_due), 0);
}

void clocks_expect(Clocks *clocks, Micros due)
{
    if (!due || (clocks->next_due && clocks->next_due <= due) ||
        !store_is_durable(clocks->server->store))
        return;
    clocks->next_due = due;
    set_alarm(clocks);
}

void clocks_on_settled(Clocks *clocks, Link *in_woken)
{
    list_remove(in_woken);
    set_alarm(clocks);
}

static bool find_deadlines(Database *database, void *context, Error *error)
{
    (void)error;
    Inquiry *inquiry = context;
    inquiry->count =
        game_rows_find_deadlines(database, &inquiry->after, inquiry->found, WOKEN_AT_ONCE);
    return true;
}

static void on_deadlines_found(void *context, const Error *error)
{
    Inquiry *inquiry = context;
    Clocks *clocks = inquiry->clocks;
    Micros now = clock_now();
    if (error) {
        log_event(LOG_ERROR, "cannot read the clocks: %s", error->message);
        clocks_expect(clocks, now + RETRY_MS * MICROS_PER_MS);
    }
    for (size_t i = 0; i < inquiry->count && !clocks->server->stopping; i++) {
        const Deadline *deadline = &inquiry->found[i];
        Micros due = clocks->epoch + deadline->due;
        if (due > now || i == WOKEN_AT_ONCE - 1) {
            clocks_expect(clocks, due > now ? due : now);
            break;
        }
        clocks->handled = *deadline;
        games_wake(clocks->server->games, &deadline->name, &clocks->woken);
    }
    free(inquiry);
    clocks->is_asking = false;
    set_alarm(clocks);
}

static void on_alarm(uv_timer_t *alarm)
{
    Clocks *clocks = OWNER_OF(alarm, Clocks, alarm);
    Inquiry *inquiry = allocate(sizeof *inquiry);
    inquiry->clocks = clocks;
    inquiry->after = clocks->handled;
    clocks->is_asking = true;
    clocks->next_due = 0;
    look_up_in_store(clocks->server, NULL, find_deadlines, on_deadlines_found, inquiry);
}

typedef struct {
    Clocks *clocks;
    Micros served;
    size_t count;
    Thinking thinking[];
} Pulse;

static bool write_pulse(Database *database, void *context, Error *error)
{
    (void)error;
    const Pulse *pulse = context;
    game_rows_save_served_time(database, pulse->served);
    for (size_t i = 0; i < pulse->count; i++)
        game_rows_save_thinking(database, &pulse->thinking[i].game, pulse->thinking[i].used);
    return true;
}

static void on_pulse_written(void *context, const Error *error)
{
    (void)error; // the next will do
    ((Pulse *)context)->clocks->is_saving = false;
    free(context);
}

static void save_times(Clocks *clocks)
{
    bool any_runs = clocks->next_due || clocks->is_asking || clocks->searches.count > 0;
    if (!any_runs || !store_is_durable(clocks->server->store))
        return;
    Pulse *pulse = allocate(sizeof *pulse + clocks->searches.count * sizeof(Thinking));
    *pulse = (Pulse){clocks, .served = clock_now() - clocks->epoch};
    list_foreach (link, &clocks->searches) {
        Thinking thinking = ai_thinking_of(link);
        if (thinking.used > 0)
            pulse->thinking[pulse->count++] = thinking;
    }
    clocks->is_saving = true;
    store_write(clocks->server->store, write_pulse, on_pulse_written, pulse);
}

static void on_pulse(uv_timer_t *timer)
{
    Clocks *clocks = OWNER_OF(timer, Clocks, pulse);
    if (!clocks->is_saving)
        save_times(clocks);
}

void clocks_start(Clocks *clocks, Server *server, Micros served)
{
    *clocks = (Clocks){server, clock_now() - served, .handled.due = INT64_MIN};
    uv_timer_init(server->loop, &clocks->alarm);
    uv_timer_init(server->loop, &clocks->pulse);
    uv_timer_start(&clocks->pulse, on_pulse, PULSE_MS, PULSE_MS);
    clocks_expect(clocks, clock_now());
}

void clocks_stop(Clocks *clocks)
{
    save_times(clocks);
    uv_close((uv_handle_t *)&clocks->alarm, NULL);
    uv_close((uv_handle_t *)&clocks->pulse, NULL);
}
