#include "clients/gomocup/input.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

// Managers allow a second after END. A script that pipes END behind a short search still gets the
// move that the whole search finds.
enum { END_GRACE_MS = 500 };

static bool is_command(const char *line, const char *word)
{
    return gomocup_take_word(&line, word);
}

static void add_line(Input *input, const char *line)
{
    pthread_mutex_lock(&input->lock);
    while (input->added - input->taken == INPUT_QUEUE_LINES)
        pthread_cond_wait(&input->changed, &input->lock);
    memcpy(input->lines[input->added++ % INPUT_QUEUE_LINES], line, strlen(line) + 1);
    if (is_command(line, "YXSTOP")) {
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
    char bytes[GOMOCUP_LINE_SIZE];
    for (ssize_t count; (count = read(STDIN_FILENO, bytes, sizeof bytes)) > 0;) {
        for (ssize_t i = 0; i < count; i++) {
            const char *line = gomocup_line_add(&gathered, bytes[i]);
            if (line == NULL)
                continue;
            add_line(input, line);
            if (is_command(line, "END"))
                return true;
        }
    }
    add_line(input, gomocup_line_add(&gathered, '\n'));
    return false;
}

static void *run_reader(void *context)
{
    Input *input = context;
    bool ended = read_lines(input);
    if (ended)
        poll(NULL, 0, END_GRACE_MS);

    pthread_mutex_lock(&input->lock);
    input->closed = true;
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
        memcpy(line, input->lines[input->taken++ % INPUT_QUEUE_LINES], GOMOCUP_LINE_SIZE);
        if (is_command(line, "YXSTOP"))
            atomic_store(&input->stop, --input->stops_waiting > 0);
    }
    pthread_cond_broadcast(&input->changed);
    pthread_mutex_unlock(&input->lock);
    return available;
}
