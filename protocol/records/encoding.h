// Turns a file's bytes into UTF-8 with LF line ends, whatever it was saved as. Any thread.
#pragma once

#include "protocol/text/buffer.h"
#include "protocol/text/text.h"

// The caller frees the result. Bytes that mean nothing become U+FFFD.
Buffer encoding_decode(Text bytes);

static inline bool encoding_continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}
