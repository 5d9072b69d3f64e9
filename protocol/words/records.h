// Records and reviews in plain words, from their JSON, as whole lines. Any thread.
#pragma once

#include "protocol/text/buffer.h"

void describe_records(const json_t *reply, Buffer *text);
void describe_written_record(const json_t *reply, Buffer *text);
void describe_review(const json_t *reply, Buffer *text);
