// The input's lines are a Host header, an Origin header and --web-origin. Unless it is listed, a
// page is let in only from the host that was asked for.

#include <stdlib.h>
#include <string.h>

#include "server/web/origins.h"
#include "tests/fuzz/fuzz.h"

static void check_headers(const Origins *origins, char *host, const char *origin)
{
    bool allowed = origins_allow_host(origins, host);
    if (allowed)
        REQUIRE(text_make_printable(host) && !strpbrk(host, " /@"));
    if (origins_allow_page(origins, origin, host) && origins->count == 0) {
        host[strcspn(host, ":")] = '\0';
        REQUIRE(strcasestr(origin, host));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text rest = fuzz_text(data, size);
    char *host = fuzz_next_string(&rest);
    char *origin = fuzz_next_string(&rest);
    char *listed = fuzz_next_string(&rest);
    Options options = {.host = "127.0.0.1", .web_origin = listed};
    Address address = {.ss_family = AF_INET};
    Origins origins;
    Error error;
    if (origins_read(&origins, &options, &address, &error))
        check_headers(&origins, host, origin);
    else
        fuzz_check_error(&error);
    free(host);
    free(origin);
    free(listed);
    return 0;
}
