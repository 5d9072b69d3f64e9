#include "server/cluster/terms.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "engine/gomoku/search/search.h"

const char *const TASK_KIND_NAMES[] = {"shards", "search", NULL};

__attribute__((format(printf, 1, 2))) static Subject subject_of(const char *format, ...)
{
    Subject subject;
    va_list values;
    va_start(values, format);
    vsnprintf(subject.text, sizeof subject.text, format, values);
    va_end(values);
    return subject;
}

Subject queue_stream(TaskKind kind)
{
    return kind == TASK_SHARDS
               ? subject_of("queenstone-shards-f%d", CLUSTER_FORMAT)
               : subject_of("queenstone-search-f%d-e%d", CLUSTER_FORMAT, ENGINE_VERSION);
}

Subject queue_subject(TaskKind kind)
{
    return subject_of("queenstone.tasks.%s", queue_stream(kind).text + strlen("queenstone-"));
}

Subject queue_pull_subject(TaskKind kind)
{
    return subject_of("$JS.API.CONSUMER.MSG.NEXT.%s." QUEUE_CONSUMER, queue_stream(kind).text);
}

Subject inbox_subject(const Name *owner, const char *topic)
{
    return subject_of("queenstone.inbox.%s.%s", owner->text, topic);
}

const char *inbox_topic(const Name *owner, const char *subject)
{
    Subject inbox = inbox_subject(owner, "");
    size_t length = strlen(inbox.text);
    return strncmp(subject, inbox.text, length) == 0 ? subject + length : NULL;
}
