#include "server/cluster/report.h"

#include "protocol/text/fields.h"
#include "server/cluster/message.h"

static const char *const STATUS_NAMES[] = {"begun", "working", "done", "refused", NULL};

// About twelve days. Millions of them add up without overflow.
static const Micros MOST_TOOK = (Micros)1 << 40;

json_t *report_to_json(const Report *report)
{
    return json_pack("{s:s, s:s, s:s, s:I, s:O*, s:s*}", "task", report->task.text, "worker",
                     report->worker.text, "status", STATUS_NAMES[report->status], "us",
                     (json_int_t)report->took, "answer", report->answer, "reason",
                     report->reason[0] ? report->reason : NULL);
}

bool report_parse(Text body, Report *report, Error *error)
{
    *report = (Report){0};
    int status;
    json_t *message = message_parse(body, error);
    bool read = message && message_name(message, "task", NAME_OF_TASK, &report->task, error) &&
                message_name(message, "worker", NAME_OF_WORKER, &report->worker, error) &&
                message_choice(message, "status", STATUS_NAMES, &status, error) &&
                message_integer(message, "us", 0, MOST_TOOK, &report->took, error);
    if (read) {
        report->status = (ReportStatus)status;
        report->answer = json_incref(json_object_get(message, "answer"));
        message_label(message, "reason", report->reason, sizeof report->reason);
    }
    json_decref(message);
    return read;
}

json_t *heartbeat_to_json(const Heartbeat *heartbeat)
{
    json_t *object = json_object();
    field_set_string(object, "worker", heartbeat->worker.text);
    field_set_string(object, "host", heartbeat->host);
    field_set_string(object, "version", heartbeat->version);
    field_set_integer(object, "format", heartbeat->format);
    field_set_integer(object, "engine_version", heartbeat->engine_version);
    field_set_integer(object, "threads", heartbeat->threads);
    return object;
}

bool heartbeat_parse(Text body, Heartbeat *heartbeat, Error *error)
{
    json_t *message = message_parse(body, error);
    bool read =
        message && message_name(message, "worker", NAME_OF_WORKER, &heartbeat->worker, error) &&
        message_integer(message, "format", 1, INT32_MAX, &heartbeat->format, error) &&
        message_integer(message, "engine_version", 1, INT32_MAX, &heartbeat->engine_version,
                        error) &&
        message_integer(message, "threads", 0, WORKER_MAX_THREADS, &heartbeat->threads, error);
    message_label(message, "host", heartbeat->host, sizeof heartbeat->host);
    message_label(message, "version", heartbeat->version, sizeof heartbeat->version);
    json_decref(message);
    return read;
}
