// The log: one printable line an event, on standard error. Never give it a key, a token, or the
// name of a game or a job, which are all secrets. Any thread.
#pragma once

typedef enum { LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

// Never blocks: lines are dropped, and counted, in a flood or while nobody reads the log.
void log_event(LogLevel level, const char *format, ...) __attribute__((format(printf, 2, 3)));
