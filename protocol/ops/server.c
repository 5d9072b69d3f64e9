// The ops on the connection itself. The server runs them.
#include "protocol/words/server.h"

static const ArgSpec HELLO_ARGS[] = {
    {"key", ARG_NAME, "the server's key, where it requires one", .min = 0,
     .max = SECRET_MAX_LENGTH},
    {0},
};

static const FieldSpec HELLO_REPLY[] = {
    {"name", ALWAYS, &STRING, "queenstone"},
    {"version", ALWAYS, &STRING, "the release"},
    {"engine_version", ALWAYS, &INTEGER, "rises when the same search may give another move"},
    {"protocol", ALWAYS, &INTEGER, "the protocol's version"},
    {"limits", ALWAYS, MAP_OF(&INTEGER), "each of the server's limits, by name"},
    {0},
};

const Op SERVER_OPS[] = {
    {
        .name = "ping",
        .summary = "Check that the server answers.",
        .repeatable = true,
        .phrases = {{.words = "ping"}},
        .describe = describe_ping,
    },
    {
        .name = "hello",
        .summary = "Learn the server's versions and limits, and give its key.",
        .args = {{HELLO_ARGS}},
        .reply = {.fields = HELLO_REPLY},
        .repeatable = true,
        .before_key = true,
        .phrases = {{"hello", .positional = {"key"}}},
        .describe = describe_hello,
    },
    {
        .name = "quit",
        .summary = "Close the connection once everything pending is answered.",
        .before_key = true,
        .ends_connection = true,
        .needs_connection = true,
        .phrases = {{.words = "quit"}, {.words = "exit"}},
        .examples = {{"quit", "leave; your games wait for you"}},
        .describe = describe_quit,
    },
    {0},
};
