// The list of brokers that `--nats` gives. Plain values; any thread.
#pragma once

#include "protocol/text/error.h"

enum { URLS_MAX = 32 };

typedef struct {
    const char *each[URLS_MAX];
    int count;
    bool secure; // one of them says tls://
} Urls;

// Cuts `list` at its commas, and points into it. A refusal quotes nothing, as a URL may hold a
// password.
bool urls_parse(char *list, Urls *urls, Error *error);

// What follows the credentials in a URL, which is all that may be logged.
const char *url_public_part(const char *url);
