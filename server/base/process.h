// The process-wide settings of a server or a worker. Call it before any thread starts.
#pragma once

void process_set_up(void);

// Returns freed memory to the system, which the allocator would keep for as long as anything newer
// lies above it.
void process_trim_memory(void);
