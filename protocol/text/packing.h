// How a file's bytes travel in a request or a reply: as base64, and gzipped where they would not
// fit a line otherwise. Any thread.
#pragma once

#include "protocol/text/buffer.h"
#include "protocol/text/error.h"
#include "protocol/text/text.h"

// Takes either alphabet, with or without padding, line breaks or a "data:...;base64," prefix.
// False, with the offset of the character at fault, if it is not base64. The caller frees `bytes`.
bool base64_decode(Text text, Buffer *bytes, size_t *fault);

json_t *base64_to_json(Text bytes);

// Decodes base64 and, if that gives a gzip file, its content, of at most `most` bytes.
bool unpack(Text base64, size_t most, Buffer *bytes, Error *error);

bool is_gzip_file(const Buffer *bytes);

// The length of the content if these bytes are a gzip file, or else their own.
size_t unpacked_length(const Buffer *bytes);
