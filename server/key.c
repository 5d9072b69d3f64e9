#include "server/key.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "protocol/op.h"

enum { KEY_FILE_MAX_BYTES = 4096 };

bool key_read_file(const char *path, Digest *key, Error *error)
{
    char bytes[KEY_FILE_MAX_BYTES + 1];
    FILE *file = fopen(path, "rbe");
    size_t length = file ? fread(bytes, 1, KEY_FILE_MAX_BYTES, file) : 0;
    int cause = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (cause)
        return refuse(error, ERROR_BAD_ARGUMENT, NULL, "cannot read the key file %s: %s", path,
                      strerror(cause));

    Text text = text_trim((Text){bytes, length});
    memmove(bytes, text.bytes, text.length);
    bytes[text.length] = '\0';
    if (text.length == 0 || text.length > SECRET_MAX_LENGTH || strlen(bytes) != text.length ||
        !text_make_printable(bytes))
        return refuse(error, ERROR_BAD_ARGUMENT, NULL,
                      "the key file %s must hold one line of UTF-8 text, 1 to %d bytes long", path,
                      SECRET_MAX_LENGTH);
    *key = digest_of(bytes);
    return true;
}
