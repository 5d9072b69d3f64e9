// The key that a server beyond loopback asks of its clients. Any thread.
#pragma once

#include "protocol/text/error.h"
#include "server/base/secret.h"

// Reads the one line of a key file, however its editor saved it, and keeps only its digest.
bool key_read_file(const char *path, Digest *key, Error *error);

// Whether an Authorization header's value is "Bearer" and this key.
bool key_is_in_header(const Digest *key, const char *authorization);
