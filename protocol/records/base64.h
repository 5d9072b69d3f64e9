// Base64 as programs and browsers give it: either alphabet, with or without padding, line breaks
// or a "data:...;base64," prefix. Any thread.
#pragma once

#include "protocol/text/buffer.h"
#include "protocol/text/text.h"

// Adds the bytes to `bytes`. False, with the offset of the character at fault, if it is not base64.
bool base64_decode(Text text, Buffer *bytes, size_t *fault);
