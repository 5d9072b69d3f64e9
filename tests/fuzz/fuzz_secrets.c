// Each input is read as a key file, an Authorization header and a list of brokers. A key that is
// accepted can be sent, and what may be logged of a URL has no credentials.

#include <stdlib.h>
#include <string.h>

#include "server/base/secret_file.h"
#include "server/cluster/urls.h"
#include "server/session/key.h"
#include "tests/fuzz/fuzz.h"

static void check_sending(const Digest *key, const char *secret)
{
    json_t *in_hello = json_string(secret);
    REQUIRE(in_hello && secret[0] && strlen(secret) <= SECRET_MAX_LENGTH);
    json_decref(in_hello);
    Buffer header = {0};
    buffer_printf(&header, "Bearer %s ", secret);
    REQUIRE(key_is_in_header(key, header.bytes));
    buffer_add_char(&header, 'x');
    REQUIRE(!key_is_in_header(key, header.bytes));
    buffer_free(&header);
}

static void check_file(const char *path)
{
    SecretLine line;
    Digest key;
    Error error;
    bool is_line = secret_file_read(path, "token", SECRET_FILE_MAX_BYTES, &line, &error);
    if (!key_read_file(path, &key, &error)) {
        fuzz_check_error(&error);
        return;
    }
    REQUIRE(is_line);
    check_sending(&key, line.text);
}

static void check_header(const char *header)
{
    Digest key = digest_of("sesame");
    REQUIRE(!key_is_in_header(&key, header) || strstr(header, "sesame"));
}

static void check_urls(char *list)
{
    Urls urls;
    Error error;
    if (!urls_parse(list, &urls, &error)) {
        fuzz_check_error(&error);
        return;
    }
    REQUIRE(urls.count > 0 && urls.count <= URLS_MAX);
    for (int i = 0; i < urls.count; i++) {
        const char *shown = url_public_part(urls.each[i]);
        REQUIRE(shown[0] && shown[0] != ':' && !strpbrk(shown, "@/ \033"));
        REQUIRE(urls.secure || strncasecmp(urls.each[i], "tls://", strlen("tls://")) != 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text input = fuzz_text(data, size);
    check_file(fuzz_file(input));
    char *line = fuzz_next_string(&input);
    check_header(line);
    check_urls(line);
    free(line);
    return 0;
}
