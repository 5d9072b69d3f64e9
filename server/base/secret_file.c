#include "server/base/secret_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "protocol/records/encoding.h"

// Only a byte-order mark is believed: a guess could turn random bytes into a key that no client
// has.
static Buffer as_utf8(Text bytes)
{
    if (bytes.length >= 2 &&
        (memcmp(bytes.bytes, "\xff\xfe", 2) == 0 || memcmp(bytes.bytes, "\xfe\xff", 2) == 0))
        return encoding_decode(bytes);
    Buffer text = {0};
    buffer_add(&text, bytes.bytes, bytes.length);
    return text;
}

static bool take_line(Text bytes, size_t longest, SecretLine *line)
{
    Buffer decoded = as_utf8(bytes);
    Text text = text_trim((Text){buffer_text(&decoded), decoded.length});
    snprintf(line->text, sizeof line->text, "%.*s", (int)text.length, text.bytes);
    buffer_free(&decoded);
    return text.length > 0 && text.length <= longest && strlen(line->text) == text.length &&
           text_make_printable(line->text);
}

bool secret_file_read(const char *path, const char *kind, size_t longest, SecretLine *line,
                      Error *error)
{
    char bytes[SECRET_FILE_MAX_BYTES + 1];
    FILE *file = fopen(path, "rbe");
    size_t length = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    int cause = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (cause)
        return refuse(error, ERROR_BAD_ARGUMENT, NULL, "cannot read the %s file %s: %s", kind, path,
                      strerror(cause));
    return (length <= SECRET_FILE_MAX_BYTES && take_line((Text){bytes, length}, longest, line)) ||
           refuse(error, ERROR_BAD_ARGUMENT, NULL,
                  "the %s file %s must hold one line of text, 1 to %zu bytes long", kind, path,
                  longest);
}
