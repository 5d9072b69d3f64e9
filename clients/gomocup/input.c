#include "clients/gomocup/input.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

#include "protocol/gomocup/declined.h"

// Managers allow a second after END. A script that pipes END behind a short search still gets the
// move that the whole search finds.
enum { GRACE_MS = 500 };

static bool is_command(const char *line, const char *word)
{
    return gomocup_take_word(&line, word);
}

// Yixin-Board's "new game" abandons a search without stopping it, and START is all that shows it.
static bool ends_search(const Input *input, const char *line)
{
    bool has_run_a_while = clock_now() - input->taken_at > (Micros)GRACE_MS * MICROS_PER_MS;
    return is_command(line, "YXSTOP") ||
           (input->is_yixin && has_run_a_while && is_command(line, "START"));
}

static void add_line(Input *input, const char *line)
{
    pthread_mutex_lock(&input->lock);
    while (input->added - input->taken == INPUT_QUEUE_LINES)
        pthread_cond_wait(&input->changed, &input->lock);
    InputLine *added = &input->lines[input->added++ % INPUT_QUEUE_LINES];
    memcpy(added->text, line, strlen(line) + 1);
    added->stops = ends_search(input, line);
    input->is_yixin |= is_command(line, "YXSHOWINFO");
    input->has_news = true;
    if (added->stops) {
        input->stops_waiting++;
        atomic_store(&input->stop, true);
    }
    pthread_cond_broadcast(&input->changed);
    pthread_mutex_unlock(&input->lock);
}

// Returns at the end of the input, or true after END. Uses no stdio, whose locks exit would wait
// on.
static bool read_lines(Input *input)
{
    GomocupLine gathered = {0};
    Payload payload = PAYLOAD_NONE;
    char bytes[GOMOCUP_LINE_SIZE];
    for (ssize_t count; (count = read(STDIN_FILENO, bytes, sizeof bytes)) > 0;) {
        for (ssize_t i = 0; i < count; i++) {
            const char *line = gomocup_line_add(&gathered, bytes[i]);
            if (line == NULL || declined_swallows(&payload, line))
                continue;
            add_line(input, line);
            if (is_command(line, "END"))
                return true;
        }
    }
    if (payload == PAYLOAD_NONE)
        add_line(input, gomocup_line_add(&gathered, '\n'));
    return false;
}

static void *run_reader(void *context)
{
    Input *input = context;
    bool ended = read_lines(input);
    if (ended)
        nanosleep(&(struct timespec){.tv_nsec = GRACE_MS * 1000000L}, NULL);

    pthread_mutex_lock(&input->lock);
    input->closed = true;
    input->has_news = true;
    if (ended) {
        input->stops_waiting++;
        atomic_store(&input->stop, true);
    }
    pthread_cond_broadcast(&input->changed);
    pthread_mutex_unlock(&input->lock);
    return NULL;
}

bool input_start(Input *input)
{
    pthread_t reader;
    input->taken_at = clock_now();
    return pthread_mutex_init(&input->lock, NULL) == 0 &&
           pthread_cond_init(&input->changed, NULL) == 0 &&
           pthread_create(&reader, NULL, run_reader, input) == 0 && pthread_detach(reader) == 0;
}

bool input_take(Input *input, char line[GOMOCUP_LINE_SIZE])
{
    pthread_mutex_lock(&input->lock);
    while (input->taken == input->added && !input->closed)
        pthread_cond_wait(&input->changed, &input->lock);
    bool available = input->taken < input->added;
    if (available) {
        const InputLine *taken = &input->lines[input->taken++ % INPUT_QUEUE_LINES];
        memcpy(line, taken->text, GOMOCUP_LINE_SIZE);
        input->taken_at = clock_now();
        input->has_news = input->taken < input->added || input->closed;
        if (taken->stops)
            atomic_store(&input->stop, --input->stops_waiting > 0);
    }
    pthread_cond_broadcast(&input->changed);
    pthread_mutex_unlock(&input->lock);
    return available;
}
