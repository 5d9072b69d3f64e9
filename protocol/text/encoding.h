// Turns bytes into UTF-8 and back, in a character set that someone has named. Nothing is guessed.
// One thread for each transcoder.
#pragma once

#include <iconv.h>

#include "protocol/text/buffer.h"
#include "protocol/text/text.h"

enum { ENCODING_NAME_SIZE = 32 };

typedef struct {
    iconv_t converter;
    bool decodes;
    size_t unit;     // the bytes of the shortest character
    size_t replaced; // characters that did not fit, so far
} Transcoder;

// From `encoding` to UTF-8, or else back. False if iconv does not know the name.
bool transcoder_open(Transcoder *transcoder, const char *encoding, bool decodes);
void transcoder_close(Transcoder *transcoder);

// Adds the result to `out`. What does not fit becomes U+FFFD, or '?' on the way back. Decoded
// text has LF line ends and no byte-order marks.
void transcode(Transcoder *transcoder, Text in, Buffer *out);

bool encoding_is_known(const char *encoding);

// The set that a byte-order mark declares, or else UTF-8.
const char *encoding_of_mark(Text bytes);

// A whole file, in a known set. The caller frees the result. `replaced` may be NULL.
Buffer encoding_decode(Text bytes, const char *encoding, size_t *replaced);

static inline bool encoding_continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}
