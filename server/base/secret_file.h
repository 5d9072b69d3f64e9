// Files that hold one secret: the server's key, or a broker's password or token. It blocks, so call
// it before the loop runs.
#pragma once

#include "protocol/text/error.h"

enum { SECRET_FILE_MAX_BYTES = 4096 };

typedef struct {
    char text[SECRET_FILE_MAX_BYTES + 1];
} SecretLine;

// Reads the file's one line, of at most `longest` bytes, however its editor saved it. A refusal
// names the file by `kind` and `path`, and quotes none of it.
bool secret_file_read(const char *path, const char *kind, size_t longest, SecretLine *line,
                      Error *error);
