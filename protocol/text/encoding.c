#include "protocol/text/encoding.h"

#include <assert.h>
#include <errno.h>
#include <stdint.h>
#include <string.h>

#include "protocol/text/memory.h"

enum { CHUNK_BYTES = 1 << 16 };

static const char NAME_CHARACTERS[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

// What Windows writes under these names. iconv's own Shift_JIS also has no backslash.
static const char *superset_of(const char *encoding)
{
    static const char *const SUPERSETS[][2] = {
        {"gb2312", "GB18030"}, {"gbk", "GB18030"},  {"shift_jis", "CP932"},
        {"sjis", "CP932"},     {"euc-kr", "CP949"}, {"ks_c_5601-1987", "CP949"},
    };
    for (size_t i = 0; i < COUNT_OF(SUPERSETS); i++)
        if (text_is(text_of(encoding), SUPERSETS[i][0]))
            return SUPERSETS[i][1];
    return encoding;
}

bool transcoder_open(Transcoder *transcoder, const char *encoding, bool decodes)
{
    // iconv takes "" for the locale's set, and options after a slash.
    if (*encoding == '\0' || encoding[strspn(encoding, NAME_CHARACTERS)] != '\0')
        return false;
    encoding = superset_of(encoding);
    *transcoder = (Transcoder){
        .converter = decodes ? iconv_open("UTF-8", encoding) : iconv_open(encoding, "UTF-8"),
        .decodes = decodes,
        .unit = strcasestr(encoding, "UTF-32")   ? 4
                : strcasestr(encoding, "UTF-16") ? 2
                                                 : 1,
    };
    return (intptr_t)transcoder->converter != -1;
}

void transcoder_close(Transcoder *transcoder)
{
    iconv_close(transcoder->converter);
}

// glibc's UTF-8 goes on past U+10FFFF, where JSON's does not.
static bool is_past_unicode(const char *character)
{
    const unsigned char *bytes = (const unsigned char *)character;
    return bytes[0] > 0xf4 || (bytes[0] == 0xf4 && bytes[1] >= 0x90);
}

// Byte-order marks go wherever they are: files that were joined have one each.
static void tidy(Transcoder *transcoder, Buffer *text, size_t start)
{
    char *kept = text->bytes + start;
    for (const char *next = kept; next < text->bytes + text->length; next++) {
        if (*next == *BYTE_ORDER_MARK && strncmp(next, BYTE_ORDER_MARK, 3) == 0) {
            next += 2;
        } else if (is_past_unicode(next)) {
            while (encoding_continues_character(next[1]))
                next++;
            *kept++ = '?';
            transcoder->replaced++;
        } else if (*next != '\r') {
            *kept++ = *next;
        } else if (next[1] != '\n') {
            *kept++ = '\n';
        }
    }
    *kept = '\0';
    text->length = (size_t)(kept - text->bytes);
}

void transcode(Transcoder *transcoder, Text in, Buffer *out)
{
    size_t start = out->length;
    char *next = (char *)in.bytes;
    for (size_t left = in.length; left > 0;) {
        char chunk[CHUNK_BYTES];
        char *end = chunk;
        size_t room = sizeof chunk;
        bool stopped = iconv(transcoder->converter, &next, &left, &end, &room) == (size_t)-1;
        bool misfit = stopped && errno != E2BIG && left > 0;
        buffer_add(out, chunk, sizeof chunk - room);
        if (!misfit)
            continue;
        buffer_add_text(out, transcoder->decodes ? "\ufffd" : "?");
        transcoder->replaced++;
        size_t skipped = transcoder->decodes && left >= transcoder->unit ? transcoder->unit : 1;
        while (!transcoder->decodes && skipped < left &&
               encoding_continues_character(next[skipped]))
            skipped++;
        next += skipped;
        left -= skipped;
    }
    if (transcoder->decodes && out->length > start)
        tidy(transcoder, out, start);
}

bool encoding_is_known(const char *encoding)
{
    Transcoder transcoder;
    bool known = transcoder_open(&transcoder, encoding, true);
    if (known)
        transcoder_close(&transcoder);
    return known;
}

const char *encoding_of_mark(Text bytes)
{
    static const struct {
        Text mark;
        const char *encoding;
    } MARKS[] = {
        {{"\xff\xfe\0\0", 4}, "UTF-32LE"},
        {{"\0\0\xfe\xff", 4}, "UTF-32BE"},
        {{"\xff\xfe", 2}, "UTF-16LE"},
        {{"\xfe\xff", 2}, "UTF-16BE"},
    };
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        if (bytes.length >= MARKS[i].mark.length &&
            memcmp(bytes.bytes, MARKS[i].mark.bytes, MARKS[i].mark.length) == 0)
            return MARKS[i].encoding;
    return "UTF-8";
}

Buffer encoding_decode(Text bytes, const char *encoding, size_t *replaced)
{
    Buffer text = {0};
    Transcoder transcoder = {0};
    bool known = transcoder_open(&transcoder, encoding, true);
    assert(known);
    if (known) {
        transcode(&transcoder, bytes, &text);
        transcoder_close(&transcoder);
    }
    if (replaced != NULL)
        *replaced = transcoder.replaced;
    return text;
}
