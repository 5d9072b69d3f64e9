#include "server/web/origins.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { HTTP_PORT = 80, HTTPS_PORT = 443, MAX_PORT = 65535 };

static bool same_name(Text a, Text b)
{
    return a.length == b.length && strncasecmp(a.bytes, b.bytes, a.length) == 0;
}

static bool take_prefix(Text *text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (text->length < length || strncasecmp(text->bytes, prefix, length) != 0)
        return false;
    *text = (Text){text->bytes + length, text->length - length};
    return true;
}

static bool take_suffix(Text *text, const char *suffix)
{
    size_t length = strlen(suffix);
    if (text->length < length ||
        strncasecmp(text->bytes + text->length - length, suffix, length) != 0)
        return false;
    text->length -= length;
    return true;
}

static bool is_host_character(char c, bool bracketed)
{
    return isalnum((unsigned char)c) || c == '.' || c == '-' || c == '_' || (bracketed && c == ':');
}

// "name", "name:port" or "[::1]:port". `origin->secure` picks the port where there is none.
static bool read_authority(Text text, Origin *origin)
{
    bool bracketed = take_prefix(&text, "[");
    size_t length = 0;
    while (length < text.length && is_host_character(text.bytes[length], bracketed))
        length++;
    origin->host = (Text){text.bytes, length};
    text = (Text){text.bytes + length, text.length - length};
    if (length == 0 || length >= HOST_NAME_BYTES)
        return false;
    // Brackets are for IPv6 alone, so that no host has two spellings.
    if (bracketed && !(memchr(origin->host.bytes, ':', length) && take_prefix(&text, "]")))
        return false;

    origin->port = origin->secure ? HTTPS_PORT : HTTP_PORT;
    if (!take_prefix(&text, ":"))
        return text.length == 0;
    origin->port = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (!isdigit((unsigned char)text.bytes[i]) || origin->port > MAX_PORT)
            return false;
        origin->port = origin->port * 10 + (text.bytes[i] - '0');
    }
    return origin->port > 0 && origin->port <= MAX_PORT;
}

static bool read_origin(Text text, Origin *origin)
{
    origin->secure = take_prefix(&text, "https://");
    if (!origin->secure && !take_prefix(&text, "http://"))
        return false;
    // People give the page's whole address, which behind a proxy may have a path.
    const char *path = memchr(text.bytes, '/', text.length);
    if (path)
        text.length = (size_t)(path - text.bytes);
    return read_authority(text, origin);
}

static bool same_origin(const Origin *a, const Origin *b)
{
    return a->secure == b->secure && a->port == b->port && same_name(a->host, b->host);
}

bool origins_read(Origins *origins, const Options *options, const Address *address, Error *error)
{
    *origins = (Origins){.listening_name = options->host};
    if (!address_is_loopback(address))
        gethostname(origins->machine_name, sizeof origins->machine_name - 1);

    const char *separators = ", ";
    const char *rest = options->web_origin ? options->web_origin : "";
    while (*(rest += strspn(rest, separators))) {
        Text text = {rest, strcspn(rest, separators)};
        rest += text.length;
        if (origins->count == ORIGINS_MAX)
            return refuse(error, ERROR_BAD_ARGUMENT, NULL, "--web-origin takes %d at most",
                          ORIGINS_MAX);
        if (!read_origin(text, &origins->named[origins->count++]))
            return refuse(error, ERROR_BAD_ARGUMENT, NULL,
                          "--web-origin must be like https://games.example.org, not \"%.*s\"",
                          TEXT_QUOTE(text));
    }
    return true;
}

// No name server has a say in where these lead.
static bool is_address_or_localhost(Text host)
{
    char text[HOST_NAME_BYTES];
    snprintf(text, sizeof text, "%.*s", (int)host.length, host.bytes);
    struct in6_addr address;
    return inet_pton(AF_INET, text, &address) == 1 || inet_pton(AF_INET6, text, &address) == 1 ||
           strcasecmp(text, "localhost") == 0 || take_suffix(&host, ".localhost");
}

static bool is_this_machine(const Origins *origins, Text host)
{
    Text machine = text_of(origins->machine_name);
    return machine.length > 0 &&
           (same_name(host, machine) || (take_suffix(&host, ".local") && same_name(host, machine)));
}

// The port is not compared, since a tunnel or a container may have changed it.
bool origins_allow_host(const Origins *origins, const char *host)
{
    Origin asked = {0};
    if (!read_authority(text_of(host), &asked))
        return false;
    for (size_t i = 0; i < origins->count; i++)
        if (same_name(asked.host, origins->named[i].host))
            return true;
    return is_address_or_localhost(asked.host) || is_this_machine(origins, asked.host) ||
           same_name(asked.host, text_of(origins->listening_name));
}

bool origins_allow_page(const Origins *origins, const char *origin, const char *host)
{
    Origin page;
    if (!read_origin(text_of(origin), &page))
        return false;
    bool name_is_listed = false;
    for (size_t i = 0; i < origins->count; i++) {
        if (same_origin(&page, &origins->named[i]))
            return true;
        name_is_listed |= same_name(page.host, origins->named[i].host);
    }
    // A proxy may have taken TLS off, so unless it was listed the scheme is the page's to say.
    Origin ours = {.secure = page.secure};
    return (!name_is_listed || is_address_or_localhost(page.host)) &&
           read_authority(text_of(host), &ours) && same_origin(&page, &ours);
}
