// The ops over HTTP: what the server and the OpenAPI document must agree on. Any thread.
#pragma once

#include "protocol/wire/op.h"

#define JSON_MEDIA_TYPE "application/json"
#define LINES_MEDIA_TYPE "application/jsonl"

// A header that signs a call in, as `op` would a connection that gave its value as `field`.
typedef struct {
    const char *header;
    const char *op;
    const char *field;
    const char *summary;
} Credential;

enum { CREDENTIAL_COUNT = 2 };

extern const Credential CREDENTIALS[CREDENTIAL_COUNT];

// The op's path item, from its entry in the document's `x-ops`. The caller frees each of these.
json_t *http_path_of(const Op *op, const json_t *entry);

json_t *http_security_schemes(void);

// Every way to combine them, none included.
json_t *http_security(void);
