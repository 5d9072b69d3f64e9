#include "server/base/log.h"

#include <poll.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "protocol/text/text.h"

enum { LINES_PER_SECOND = 20, MESSAGE_SIZE = 512 };

static _Atomic time_t current_second;
static atomic_uint lines_this_second[LOG_ERROR + 1]; // so that no level crowds another out
static atomic_uint lines_dropped;

static bool may_write(LogLevel level, time_t now)
{
    if (atomic_exchange(&current_second, now) != now)
        for (LogLevel each = LOG_INFO; each <= LOG_ERROR; each++)
            lines_this_second[each] = 0;
    struct pollfd log = {.fd = STDERR_FILENO, .events = POLLOUT};
    return lines_this_second[level]++ < LINES_PER_SECOND && poll(&log, 1, 0) == 1;
}

void log_event(LogLevel level, const char *format, ...)
{
    static const char *const level_names[] = {"info", "warning", "error"};
    time_t now = time(NULL);
    if (!may_write(level, now)) {
        lines_dropped++;
        return;
    }

    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    text_make_printable(message);

    char stamp[sizeof "2000-01-01T00:00:00Z"];
    struct tm utc;
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &utc));
    unsigned dropped = atomic_exchange(&lines_dropped, 0);
    if (dropped)
        fprintf(stderr, "%s warning %u log lines were dropped\n", stamp, dropped);
    fprintf(stderr, "%s %s %s\n", stamp, level_names[level], message);
}
