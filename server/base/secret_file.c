#include "server/base/secret_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "protocol/text/encoding.h"

static bool take_line(Text bytes, size_t longest, SecretLine *line)
{
    size_t replaced;
    Buffer decoded = encoding_decode(bytes, encoding_of_mark(bytes), &replaced);
    Text text = text_trim((Text){buffer_text(&decoded), decoded.length});
    snprintf(line->text, sizeof line->text, "%.*s", (int)text.length, text.bytes);
    buffer_free(&decoded);
    return replaced == 0 && text.length > 0 && text.length <= longest &&
           strlen(line->text) == text.length && text_make_printable(line->text);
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
