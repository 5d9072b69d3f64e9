// The data folder: where it is, and the lock that keeps a second server out of it. Any thread.
#pragma once

#include "protocol/text/buffer.h"
#include "protocol/text/error.h"

// `path` gets `folder`, or for NULL the user's state folder.
bool folder_find(const char *folder, Buffer *path, Error *error);

// Finds the folder, makes it if need be, for its owner alone, and locks it. Returns a descriptor
// that holds the lock until closed, or -1.
int folder_claim(const char *folder, Buffer *path, Error *error);
