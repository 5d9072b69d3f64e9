#include "server/cluster/urls.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "protocol/text/text.h"

enum { MOST_PORT = 65535 };

const char *url_public_part(const char *url)
{
    const char *at = strrchr(url, '@');
    const char *scheme_end = strstr(url, "://");
    return at ? at + 1 : scheme_end ? scheme_end + strlen("://") : url;
}

static bool has_scheme(const char *url, const char *scheme)
{
    return strncasecmp(url, scheme, strlen(scheme)) == 0;
}

// What follows a name, an IPv4 address or a bracketed IPv6 one; NULL if there is none.
static const char *after_host(const char *address)
{
    bool bracketed = *address == '[';
    const char *host = address + bracketed;
    const char *end = host;
    while (isalnum((unsigned char)*end) || (*end && strchr(bracketed ? ":.%-_" : ".-_", *end)))
        end++;
    return end == host || (bracketed && *end != ']') ? NULL : end + bracketed;
}

static bool has_host_and_port(const char *address)
{
    const char *rest = after_host(address);
    if (!rest || *rest != ':')
        return rest && !*rest;
    char *end;
    long port = strtol(rest + 1, &end, 10);
    return isdigit((unsigned char)rest[1]) && port > 0 && port <= MOST_PORT && !*end;
}

// libnats would put localhost for a missing host, and speak plain text to any scheme.
static bool check_url(const char *url, Error *error)
{
    bool known = !strstr(url, "://") || has_scheme(url, "nats://") || has_scheme(url, "tls://");
    return (known && has_host_and_port(url_public_part(url))) ||
           refuse(error, ERROR_BAD_ARGUMENT, NULL,
                  "--nats takes nats://HOST:PORT or tls://HOST:PORT, or several between commas");
}

static char *trim_url(char *url)
{
    Text text = text_trim(text_of(url));
    url += text.bytes - url;
    url[text.length > 0 && url[text.length - 1] == '/' ? text.length - 1 : text.length] = '\0';
    return url;
}

bool urls_parse(char *list, Urls *urls, Error *error)
{
    *urls = (Urls){0};
    for (char *url; (url = strsep(&list, ","));) {
        url = trim_url(url);
        if (!*url && urls->count > 0)
            continue;
        if (urls->count == URLS_MAX)
            return refuse(error, ERROR_TOO_LARGE, NULL, "--nats takes at most %d URLs", URLS_MAX);
        if (!check_url(url, error))
            return false;
        urls->secure |= has_scheme(url, "tls://");
        urls->each[urls->count++] = url;
    }
    return true;
}
