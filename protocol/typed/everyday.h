// What people type who have not read the manual: "let's play", "5e", "go back". It is tried only on
// a line that is no command as it stands, so no command can change its meaning. Any thread.
#pragma once

#include "protocol/text/buffer.h"
#include "protocol/text/text.h"

// Puts the line in the manual's words: the likeliest way for which `is_a_command` holds.
bool everyday_reword(Text line, bool (*is_a_command)(Text line), Buffer *command);
