// Unguessable names, secrets, and the digests that are kept in place of secrets.
// Plain values; any thread.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { NAME_HEX_DIGITS = 16, TOKEN_HEX_DIGITS = 32, DIGEST_HEX_DIGITS = 64 };

// A letter for the kind ('g'ame, 'j'ob, 'i'nvitation), then hex digits.
typedef struct {
    char text[1 + NAME_HEX_DIGITS + 1];
} Name;

typedef struct {
    char text[TOKEN_HEX_DIGITS + 1];
} Token;

// SHA-256, in hex.
typedef struct {
    char text[DIGEST_HEX_DIGITS + 1];
} Digest;

uint64_t secret_random(void);
Token token_new(void);
Name name_new(char kind);

// The same secret always gives the same name, from which it cannot be worked out. That is how a
// repeated request finds what the first one made, with no table of requests.
Name name_from_secret(char kind, const char *secret);

// Ignores letter case. False if the text is not a name of this kind.
bool name_parse(char kind, const char *text, Name *name);

Digest digest_of(const char *secret);

// Of an op and its arguments, whatever their order, but for those in `ignored` (ends with NULL).
Digest digest_of_request(const char *op, const json_t *values, const char *const *ignored);

// Takes the same time wherever they differ.
bool digest_equal(const Digest *a, const Digest *b);
