#include "protocol/records/base64.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum { DIGIT_BITS = 6 };

static int digit_value(char c)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *found = memchr(digits, c == '-' ? '+' : c == '_' ? '/' : c, sizeof digits - 1);
    return found != NULL ? (int)(found - digits) : -1;
}

static size_t prefix_length(Text text)
{
    const char *comma = memchr(text.bytes, ',', text.length);
    bool is_url =
        text.length > strlen("data:") && memcmp(text.bytes, "data:", strlen("data:")) == 0;
    return is_url && comma != NULL ? (size_t)(comma + 1 - text.bytes) : 0;
}

bool base64_decode(Text text, Buffer *bytes, size_t *fault)
{
    unsigned held = 0;
    int held_bits = 0;
    for (size_t i = prefix_length(text); i < text.length; i++) {
        char c = text.bytes[i];
        if (c == '=')
            held_bits = 0;
        if (c == '=' || isspace((unsigned char)c))
            continue;
        int value = digit_value(c);
        *fault = i;
        if (value < 0)
            return false;
        held = held << DIGIT_BITS | (unsigned)value;
        held_bits += DIGIT_BITS;
        if (held_bits >= CHAR_BIT) {
            held_bits -= CHAR_BIT;
            buffer_add_char(bytes, (char)(held >> held_bits & UCHAR_MAX));
        }
    }
    return true;
}
