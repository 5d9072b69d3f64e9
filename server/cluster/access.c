#include "server/cluster/access.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "protocol/buffer.h"
#include "protocol/text.h"

enum { MOST_URLS = 32, MOST_PORT = 65535, SECRET_FILE_MAX_BYTES = 4096 };

const char *access_public_part(const char *url)
{
    const char *at = strrchr(url, '@');
    const char *scheme_end = strstr(url, "://");
    return at ? at + 1 : scheme_end ? scheme_end + strlen("://") : url;
}

Cause access_cause(natsStatus status)
{
    natsStatus last;
    const char *detail = nats_GetLastError(&last);
    Cause cause;
    snprintf(cause.text, sizeof cause.text, "%s",
             detail && last == status ? detail : natsStatus_GetText(status));
    // libnats begins with its own file and line: "(conn.c:1962): ".
    const char *words = cause.text[0] == '(' ? strstr(cause.text, "): ") : NULL;
    if (words)
        memmove(cause.text, words + strlen("): "), strlen(words + strlen("): ")) + 1);
    return cause;
}

static bool check(natsStatus status, const char *option, Error *error)
{
    return status == NATS_OK || refuse(error, ERROR_BAD_ARGUMENT, NULL, "cannot use %s: %s", option,
                                       access_cause(status).text);
}

static bool has_scheme(const char *url, const char *scheme)
{
    return strncasecmp(url, scheme, strlen(scheme)) == 0;
}

static bool has_host_and_port(const char *address)
{
    const char *bracket = strrchr(address, ']');
    const char *colon = strchr(bracket ? bracket : address, ':');
    if (!colon)
        return *address != '\0';
    char *end;
    long port = strtol(colon + 1, &end, 10);
    return colon != address && port > 0 && port <= MOST_PORT && !*end;
}

// libnats would put localhost for a missing host, and speak plain text to any scheme.
static bool check_url(const char *url, Error *error)
{
    bool known = !strstr(url, "://") || has_scheme(url, "nats://") || has_scheme(url, "tls://");
    return (known && has_host_and_port(access_public_part(url))) ||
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

static bool set_urls(natsOptions *options, char *list, Error *error)
{
    const char *urls[MOST_URLS];
    int count = 0;
    for (char *url; (url = strsep(&list, ","));) {
        url = trim_url(url);
        if (!*url && count > 0)
            continue;
        if (count == MOST_URLS)
            return refuse(error, ERROR_TOO_LARGE, NULL, "--nats takes at most %d URLs", MOST_URLS);
        if (!check_url(url, error) ||
            (has_scheme(url, "tls://") &&
             !check(natsOptions_SetSecure(options, true), "--nats", error)))
            return false;
        urls[count++] = url;
    }
    return check(natsOptions_SetServers(options, urls, count), "--nats", error);
}

// libnats opens some files only when it connects, which would be late to hear of a mistake.
static bool check_readable(const char *path, Error *error)
{
    return !path || access(path, R_OK) == 0 ||
           refuse(error, ERROR_BAD_ARGUMENT, NULL, "cannot read %s: %s", path, strerror(errno));
}

static bool read_secret(const char *path, char secret[SECRET_FILE_MAX_BYTES + 1], Error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return refuse(error, ERROR_BAD_ARGUMENT, NULL, "cannot read %s: %s", path, strerror(errno));
    size_t length = fread(secret, 1, SECRET_FILE_MAX_BYTES, file);
    fclose(file);
    Text text = text_trim((Text){secret, length});
    memmove(secret, text.bytes, text.length);
    secret[text.length] = '\0';
    return (text.length > 0 && length < SECRET_FILE_MAX_BYTES && strlen(secret) == text.length &&
            text_make_printable(secret)) ||
           refuse(error, ERROR_BAD_ARGUMENT, NULL, "%s must hold one line of UTF-8 text", path);
}

static bool check_pair(const char *one, const char *other, const char *names, Error *error)
{
    return !one == !other || refuse(error, ERROR_BAD_ARGUMENT, NULL, "%s go together", names);
}

static bool set_credentials(natsOptions *options, const NatsOptions *given, Error *error)
{
    char secret[SECRET_FILE_MAX_BYTES + 1];
    if (!check_pair(given->user, given->password_file, "--nats-user and --nats-password-file",
                    error) ||
        !check_pair(given->nkey, given->seed_file, "--nats-nkey and --nats-seed-file", error) ||
        !check_readable(given->seed_file, error) || !check_readable(given->creds, error))
        return false;
    if (given->user &&
        !(read_secret(given->password_file, secret, error) &&
          check(natsOptions_SetUserInfo(options, given->user, secret), "--nats-user", error)))
        return false;
    if (given->token_file &&
        !(read_secret(given->token_file, secret, error) &&
          check(natsOptions_SetToken(options, secret), "--nats-token-file", error)))
        return false;
    if (given->nkey && !check(natsOptions_SetNKeyFromSeed(options, given->nkey, given->seed_file),
                              "--nats-nkey", error))
        return false;
    return !given->creds ||
           check(natsOptions_SetUserCredentialsFromFiles(options, given->creds, NULL),
                 "--nats-creds", error);
}

static bool set_tls(natsOptions *options, const NatsOptions *given, Error *error)
{
    if (!given->ca && !given->cert && !given->key)
        return true;
    return check_pair(given->cert, given->key, "--nats-cert and --nats-key", error) &&
           check_readable(given->ca, error) && check_readable(given->cert, error) &&
           check_readable(given->key, error) &&
           check(natsOptions_SetSecure(options, true), "TLS", error) &&
           (!given->ca ||
            check(natsOptions_LoadCATrustedCertificates(options, given->ca), "--nats-ca", error)) &&
           (!given->cert ||
            check(natsOptions_LoadCertificatesChain(options, given->cert, given->key),
                  "--nats-cert", error));
}

natsOptions *access_options(const NatsOptions *given, Error *error)
{
    const int64_t lock_spins = 0; // its locks are seldom fought over, and spinning costs a core
    natsOptions *options = NULL;
    Buffer urls = {0};
    buffer_add_text(&urls, given->url);
    bool usable = check(nats_Open(lock_spins), "libnats", error) &&
                  check(natsOptions_Create(&options), "libnats", error) &&
                  set_urls(options, urls.bytes, error) && set_credentials(options, given, error) &&
                  set_tls(options, given, error);
    buffer_free(&urls);
    if (usable)
        return options;
    access_release(options);
    return NULL;
}

void access_release(natsOptions *options)
{
    natsOptions_Destroy(options);
    nats_CloseAndWait(0);
}
