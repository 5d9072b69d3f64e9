// The files of clients/web/page, built into the binary by embed.cmake. Constant; any thread.
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; // from "/"
    const char *type;
    const char *etag; // with its quotes
    const unsigned char *bytes;
    size_t length;
} Asset;

// The last has no path.
extern const Asset ASSETS[];
