#include "server/base/secret.h"

#include <ctype.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "protocol/text/buffer.h"

static void fill_randomly(void *bytes, size_t length)
{
    if (uv_random(NULL, NULL, bytes, length, 0, NULL) != 0)
        abort(); // a guessable secret would be worse
}

static void write_hex(char *text, const unsigned char *bytes, size_t digits)
{
    for (size_t i = 0; i < digits; i++)
        text[i] = "0123456789abcdef"[i % 2 ? bytes[i / 2] & 15 : bytes[i / 2] >> 4];
    text[digits] = '\0';
}

uint64_t secret_random(void)
{
    uint64_t value;
    fill_randomly(&value, sizeof value);
    return value;
}

Token token_new(void)
{
    unsigned char bytes[TOKEN_HEX_DIGITS / 2];
    fill_randomly(bytes, sizeof bytes);
    Token token;
    write_hex(token.text, bytes, TOKEN_HEX_DIGITS);
    return token;
}

Name name_new(char kind)
{
    Name name = {{kind}};
    memcpy(name.text + 1, token_new().text, NAME_HEX_DIGITS);
    return name;
}

Name name_from_secret(char kind, const char *secret)
{
    // The line end, which no secret holds, keeps a name from being any secret's stored digest.
    Buffer salted = {0};
    buffer_printf(&salted, "%c\n%s", kind, secret);
    Name name = {{kind}};
    memcpy(name.text + 1, digest_of(salted.bytes).text, NAME_HEX_DIGITS);
    buffer_free(&salted);
    return name;
}

bool name_parse(char kind, const char *text, Name *name)
{
    if (strlen(text) != sizeof name->text - 1)
        return false;
    for (size_t i = 0; i < sizeof name->text; i++)
        name->text[i] = (char)tolower((unsigned char)text[i]);
    return name->text[0] == kind && strspn(name->text + 1, "0123456789abcdef") == NAME_HEX_DIGITS;
}

Digest digest_of(const char *secret)
{
    unsigned char bytes[SHA256_DIGEST_LENGTH];
    SHA256((const unsigned char *)secret, strlen(secret), bytes);
    Digest digest;
    write_hex(digest.text, bytes, DIGEST_HEX_DIGITS);
    return digest;
}

Digest digest_of_request(const char *op, const json_t *values, const char *const *ignored)
{
    json_t *kept = json_copy((json_t *)values);
    for (; *ignored; ignored++)
        json_object_del(kept, *ignored);
    json_object_set_new(kept, "op", json_string(op));
    char *text = json_dumps(kept, JSON_COMPACT | JSON_SORT_KEYS);
    Digest digest = digest_of(text ? text : op);
    free(text);
    json_decref(kept);
    return digest;
}

bool digest_equal(const Digest *a, const Digest *b)
{
    return CRYPTO_memcmp(a->text, b->text, DIGEST_HEX_DIGITS) == 0;
}
