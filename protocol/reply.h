// Writes replies and events as lines, in JSON or in plain words. Any thread.
#pragma once

#include "protocol/command.h"

// `fields` may be NULL. So may `result`, whose fields follow them.
void reply_write(Buffer *out, const Command *command, const json_t *fields, const Result *result);

void reply_write_error(Buffer *out, const Command *command, const Error *error);

// One part of a long solution, ahead of the reply. `job` is the job's name.
void event_write_part(Buffer *out, const Command *command, const char *job, const Result *result,
                      size_t part);

// `op` is the job's, which may differ from the command's.
void event_write_progress(Buffer *out, const Command *command, Style style, const Op *op,
                          const json_t *fields);

// An event that belongs to no request.
void event_write(Buffer *out, Style style, const Event *event, const json_t *fields);
