#include "server/cluster/access.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "protocol/text/buffer.h"
#include "server/base/secret_file.h"
#include "server/cluster/urls.h"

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

static bool set_urls(natsOptions *options, char *list, Error *error)
{
    Urls urls;
    return urls_parse(list, &urls, error) &&
           (!urls.secure || check(natsOptions_SetSecure(options, true), "--nats", error)) &&
           check(natsOptions_SetServers(options, urls.each, urls.count), "--nats", error);
}

// libnats opens some files only when it connects, which would be late to hear of a mistake.
static bool check_readable(const char *path, Error *error)
{
    return !path || access(path, R_OK) == 0 ||
           refuse(error, ERROR_BAD_ARGUMENT, NULL, "cannot read %s: %s", path, strerror(errno));
}

static bool check_pair(const char *one, const char *other, const char *names, Error *error)
{
    return !one == !other || refuse(error, ERROR_BAD_ARGUMENT, NULL, "%s go together", names);
}

static bool set_credentials(natsOptions *options, const NatsOptions *given, Error *error)
{
    SecretLine secret;
    if (!check_pair(given->user, given->password_file, "--nats-user and --nats-password-file",
                    error) ||
        !check_pair(given->nkey, given->seed_file, "--nats-nkey and --nats-seed-file", error) ||
        !check_readable(given->seed_file, error) || !check_readable(given->creds, error))
        return false;
    if (given->user &&
        !(secret_file_read(given->password_file, "password", SECRET_FILE_MAX_BYTES, &secret,
                           error) &&
          check(natsOptions_SetUserInfo(options, given->user, secret.text), "--nats-user", error)))
        return false;
    if (given->token_file &&
        !(secret_file_read(given->token_file, "token", SECRET_FILE_MAX_BYTES, &secret, error) &&
          check(natsOptions_SetToken(options, secret.text), "--nats-token-file", error)))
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
