// The server's and the jobs' own replies in plain words, from their JSON, as whole lines.
// Any thread.
#pragma once

#include "protocol/wire/op.h"

// Any object, a member to a line.
void describe_fields(const json_t *reply, Buffer *text);

void describe_hello(const json_t *reply, Buffer *text);
void describe_ping(const json_t *reply, Buffer *text);
void describe_quit(const json_t *reply, Buffer *text);

// Such as "40 s" or "3 days".
void describe_duration(int64_t ms, Buffer *text);

void describe_job(const json_t *reply, Buffer *text);
void describe_cancel(const json_t *reply, Buffer *text);
void describe_job_list(const json_t *reply, Buffer *text);
void describe_progress(const Op *op, const json_t *progress, Buffer *text);
