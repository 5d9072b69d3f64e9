#include "protocol/records/encoding.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "protocol/text/memory.h"

enum {
    CHUNK_BYTES = 4096,
    SNIFFED_BYTES = 64,
    CHARSET_SIZE = 32,
    FIRST_HIGH_BYTE = 0x80,
    END_OF_FILE_MARK = 0x1a, // left by DOS programs
};

static const char REPLACEMENT[] = "\xef\xbf\xbd";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

typedef struct {
    Buffer text;
    size_t bad_bytes;
    bool known; // this system has the character set
} Decoded;

static bool begins_with(Text bytes, const char *prefix, size_t length)
{
    return bytes.length >= length && memcmp(bytes.bytes, prefix, length) == 0;
}

// A character that the end of the file cuts in two is dropped.
static Decoded convert(Text bytes, const char *charset, size_t unit)
{
    Decoded decoded = {0};
    iconv_t converter = iconv_open("UTF-8", charset);
    decoded.known = (intptr_t)converter != -1;
    if (!decoded.known)
        return decoded;
    char *in = (char *)bytes.bytes;
    for (size_t in_left = bytes.length; in_left >= unit;) {
        char chunk[CHUNK_BYTES];
        char *out = chunk;
        size_t out_left = sizeof chunk;
        int fault = iconv(converter, &in, &in_left, &out, &out_left) == (size_t)-1 ? errno : 0;
        buffer_add(&decoded.text, chunk, sizeof chunk - out_left);
        if (fault == EINVAL)
            break;
        if (fault == EILSEQ && in_left >= unit) {
            buffer_add_text(&decoded.text, REPLACEMENT);
            decoded.bad_bytes++;
            in += unit;
            in_left -= unit;
        }
    }
    iconv_close(converter);
    return decoded;
}

// Every format begins in ASCII, so with no byte-order mark the zeros give UTF-16 away.
static const char *wide_charset(Text bytes, size_t *unit)
{
    *unit = 4;
    if (begins_with(bytes, "\xff\xfe\0\0", 4))
        return "UTF-32LE";
    if (begins_with(bytes, "\0\0\xfe\xff", 4))
        return "UTF-32BE";
    *unit = 2;
    size_t zeros[2] = {0};
    size_t sniffed = bytes.length < SNIFFED_BYTES ? bytes.length : SNIFFED_BYTES;
    for (size_t i = 0; i < sniffed; i++)
        zeros[i % 2] += bytes.bytes[i] == 0;
    if (begins_with(bytes, "\xff\xfe", 2) ||
        (zeros[1] > sniffed / 4 && zeros[0] < zeros[1] / 4 + 1))
        return "UTF-16LE";
    if (begins_with(bytes, "\xfe\xff", 2) ||
        (zeros[0] > sniffed / 4 && zeros[1] < zeros[0] / 4 + 1))
        return "UTF-16BE";
    return NULL;
}

// SGF's CA, if it is a plain name. Files that say GB2312 use its supersets freely.
static void declared_charset(const Buffer *text, char charset[CHARSET_SIZE])
{
    const char *property = strstr(buffer_text(text), "CA[");
    charset[0] = '\0';
    if (property != NULL && sscanf(property, "CA[%31[A-Za-z0-9_-]", charset) == 1 &&
        strncasecmp(charset, "GB", 2) == 0)
        snprintf(charset, CHARSET_SIZE, "GB18030");
    if (strncasecmp(charset, "UTF", 3) == 0 || strncasecmp(charset, "UCS", 3) == 0)
        charset[0] = '\0';
}

// Chinese text is mostly pairs of high bytes. An accented letter stands alone, or inside a word.
static bool looks_chinese(Text bytes)
{
    const unsigned char *c = (const unsigned char *)bytes.bytes;
    size_t pairs = 0;
    size_t accents = 0;
    for (size_t i = 1; i + 1 < bytes.length; i++) {
        if (c[i] < FIRST_HIGH_BYTE)
            continue;
        bool is_pair = c[i + 1] >= FIRST_HIGH_BYTE && !islower(c[i - 1]);
        pairs += is_pair;
        accents += !is_pair;
        i++;
    }
    return pairs > accents;
}

// The second byte of a Chinese or Japanese character can be ']' or '\', so the wrong character set
// makes or swallows brackets. This counts those out of place.
static size_t stray_brackets(const Buffer *text)
{
    size_t strays = 0;
    bool inside = false;
    for (size_t i = 0; i < text->length; i++) {
        char c = text->bytes[i];
        if (c == '\\' && inside) {
            i++;
        } else if (c == '[' || c == ']') {
            strays += inside == (c == '[');
            inside = c == '[';
        }
    }
    return strays + inside;
}

static bool is_mostly_utf8(const Decoded *decoded)
{
    size_t continuing = 0;
    for (size_t i = 0; i < decoded->text.length; i++)
        continuing += encoding_continues_character(decoded->text.bytes[i]);
    size_t in_replacements = 2 * decoded->bad_bytes;
    return continuing - in_replacements > 2 * decoded->bad_bytes;
}

// For bytes that are not all UTF-8: the likeliest character set among those that fit best.
static Buffer decode_legacy(Text bytes, Decoded as_utf8)
{
    char declared[CHARSET_SIZE];
    declared_charset(&as_utf8.text, declared);
    const char *const likeliest_first[] = {is_mostly_utf8(&as_utf8) ? "UTF-8" : "", declared,
                                           looks_chinese(bytes) ? "GB18030" : "", "WINDOWS-1252",
                                           "GB18030"};

    Buffer best = as_utf8.text;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < COUNT_OF(likeliest_first) && fewest > 0; i++) {
        if (likeliest_first[i][0] == '\0')
            continue;
        Decoded next = convert(bytes, likeliest_first[i], 1);
        size_t strays = stray_brackets(&next.text);
        if (next.known && strays < fewest) {
            buffer_free(&best);
            best = next.text;
            fewest = strays;
        } else {
            buffer_free(&next.text);
        }
    }
    return best;
}

// Byte-order marks go wherever they are: files that were joined have one each.
static void tidy(Buffer *text)
{
    size_t kept = 0;
    for (size_t i = 0; i < text->length; i++) {
        const char *next = &text->bytes[i];
        if (strncmp(next, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
            i += strlen(BYTE_ORDER_MARK) - 1;
        else if (*next != '\r')
            text->bytes[kept++] = *next;
        else if (next[1] != '\n')
            text->bytes[kept++] = '\n';
    }
    while (kept > 0 && (text->bytes[kept - 1] == END_OF_FILE_MARK || text->bytes[kept - 1] == '\0'))
        kept--;
    text->length = kept;
    if (text->bytes != NULL)
        text->bytes[kept] = '\0';
}

Buffer encoding_decode(Text bytes)
{
    size_t unit;
    const char *wide = wide_charset(bytes, &unit);
    if (wide == NULL && begins_with(bytes, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)))
        bytes =
            (Text){bytes.bytes + strlen(BYTE_ORDER_MARK), bytes.length - strlen(BYTE_ORDER_MARK)};
    Decoded decoded = wide != NULL ? convert(bytes, wide, unit) : convert(bytes, "UTF-8", 1);
    Buffer text =
        wide == NULL && decoded.bad_bytes > 0 ? decode_legacy(bytes, decoded) : decoded.text;
    tidy(&text);
    return text;
}
