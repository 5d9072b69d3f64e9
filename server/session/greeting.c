// `ping`, `hello` and `quit`.
#include <inttypes.h>

#include "server/base/log.h"
#include "server/session/handlers.h"

void answer_ping(Request *request)
{
    request_reply(request, NULL);
}

// Its op's flag has ended the reading already.
void answer_quit(Request *request)
{
    request_reply(request, NULL);
}

static bool check_key(const Request *request, Error *error)
{
    const char *key = args_string(&request->command.args, "key");
    if (!request->server->options.key_file || (!key && request->session->trusted))
        return true;
    if (!key)
        return refuse(error, ERROR_NOT_ALLOWED, "key", "this server needs its key in hello");
    Digest digest = digest_of(key);
    if (digest_equal(&digest, &request->server->key))
        return true;
    log_event(LOG_WARNING, "connection %" PRIu64 " gave a wrong key",
              request->session->connection->number);
    return refuse(error, ERROR_NOT_ALLOWED, "key", "that is not this server's key");
}

void answer_hello(Request *request)
{
    Error error;
    if (!check_key(request, &error)) {
        request_refuse(request, &error);
        return;
    }
    session_trust(request->session);
    request_reply(request, json_pack("{s:s, s:s, s:i, s:i, s:o}", "name", "queenstone", "version",
                                     QUEENSTONE_VERSION, "engine_version", ENGINE_VERSION,
                                     "protocol", PROTOCOL_VERSION, "limits",
                                     options_limits_to_json(&request->server->options)));
}
