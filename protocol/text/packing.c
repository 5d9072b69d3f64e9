#include "protocol/text/packing.h"

#include <ctype.h>
#include <limits.h>
#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "protocol/text/memory.h"

enum {
    GZIP_SHORTEST = 18,
    GZIP_ONLY = MAX_WBITS + 16, // zlib's way to ask for that wrapper
};

static size_t prefix_length(Text text)
{
    bool is_url =
        text.length > strlen("data:") && memcmp(text.bytes, "data:", strlen("data:")) == 0;
    const char *comma = is_url ? memchr(text.bytes, ',', text.length) : NULL;
    return comma != NULL ? (size_t)(comma + 1 - text.bytes) : 0;
}

bool base64_decode(Text text, Buffer *bytes, size_t *fault)
{
    // libcrypto takes only whole groups of the standard alphabet, and names no fault.
    unsigned char *digits = allocate(text.length + 4);
    size_t count = 0;
    bool padded = false;
    for (*fault = prefix_length(text); *fault < text.length; ++*fault) {
        unsigned char c = (unsigned char)text.bytes[*fault];
        c = c == '-' ? '+' : c == '_' ? '/' : c;
        padded |= c == '=';
        if (!padded && (isalnum(c) || c == '+' || c == '/'))
            digits[count++] = c;
        else if (c != '=' && !isspace(c))
            break;
    }
    memset(digits + count, 'A', 3);
    size_t groups = (count + 3) / 4;
    *bytes = (Buffer){allocate(3 * groups + 1), count * 3 / 4, 3 * groups + 1};
    EVP_DecodeBlock((unsigned char *)bytes->bytes, digits, (int)(4 * groups));
    bytes->bytes[bytes->length] = '\0';
    free(digits);
    return *fault == text.length;
}

json_t *base64_to_json(Text bytes)
{
    size_t size = (bytes.length + 2) / 3 * 4 + 1;
    Buffer digits = {allocate(size), size - 1, size};
    EVP_EncodeBlock((unsigned char *)digits.bytes, (const unsigned char *)bytes.bytes,
                    (int)bytes.length);
    return buffer_into_json(&digits);
}

bool is_gzip_file(const Buffer *bytes)
{
    return bytes->length >= GZIP_SHORTEST && memcmp(bytes->bytes, "\x1f\x8b\x08", 3) == 0;
}

// A gzip file ends with the length of its content. It is held to that, so it bounds the work.
static size_t stated_length(const Buffer *gzip)
{
    size_t length = 0;
    for (size_t i = 1; i <= 4; i++)
        length = length << CHAR_BIT | (unsigned char)gzip->bytes[gzip->length - i];
    return length;
}

static bool gunzip(Buffer *bytes, size_t most, Error *error)
{
    size_t length = stated_length(bytes);
    if (length > most)
        return refuse(error, ERROR_TOO_LARGE, NULL,
                      "this gzip file is cut off, or holds over %zu MiB, the most that is read",
                      most >> 20);
    Buffer content = {allocate(length + 1), length, length + 1};
    z_stream stream = {.next_in = (Bytef *)bytes->bytes,
                       .avail_in = (uInt)bytes->length,
                       .next_out = (Bytef *)content.bytes,
                       .avail_out = (uInt)length};
    bool whole = inflateInit2(&stream, GZIP_ONLY) == Z_OK &&
                 inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_in == 0;
    inflateEnd(&stream);
    buffer_free(bytes);
    *bytes = content;
    return whole || refuse(error, ERROR_BAD_ARGUMENT, NULL,
                           "this gzip file is damaged, or is several joined together");
}

bool unpack(Text base64, size_t most, Buffer *bytes, Error *error)
{
    size_t fault;
    if (!base64_decode(base64, bytes, &fault))
        return refuse(error, ERROR_BAD_ARGUMENT, NULL,
                      "character %zu is not base64; plain text goes in text", fault + 1);
    return !is_gzip_file(bytes) || gunzip(bytes, most, error);
}

size_t unpacked_length(const Buffer *bytes)
{
    return is_gzip_file(bytes) ? stated_length(bytes) : bytes->length;
}
