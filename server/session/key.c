#include "server/session/key.h"

#include <stdio.h>

#include "protocol/wire/op.h"
#include "server/base/secret_file.h"

bool key_read_file(const char *path, Digest *key, Error *error)
{
    SecretLine line;
    if (!secret_file_read(path, "key", SECRET_MAX_LENGTH, &line, error))
        return false;
    *key = digest_of(line.text);
    return true;
}

bool key_is_in_header(const Digest *key, const char *authorization)
{
    Text rest = text_of(authorization);
    if (!text_is(text_next_word(&rest), "bearer"))
        return false;
    Text given = text_trim(rest);
    if (given.length > SECRET_MAX_LENGTH)
        return false;
    char secret[SECRET_MAX_LENGTH + 1];
    snprintf(secret, sizeof secret, "%.*s", (int)given.length, given.bytes);
    Digest digest = digest_of(secret);
    return digest_equal(&digest, key);
}
