// The data folder: where it is, and the lock that keeps a second server out of it. Any thread.
#pragma once

#include "protocol/text/buffer.h"
#include "protocol/text/error.h"

// Makes the folder if need be, for its owner alone, and locks it. NULL is the user's state folder;
// `path` gets the one used. Returns a descriptor that holds the lock until closed, or -1.
int folder_claim(const char *folder, Buffer *path, Error *error);
