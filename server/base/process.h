// The process-wide settings of a server or a worker. Call it before any thread starts.
#pragma once

void process_set_up(void);
