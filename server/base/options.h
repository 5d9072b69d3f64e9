// The command line of `serve` and `worker`. One table drives parsing, `--help` and the limits that
// `hello` reports. Strings point into argv. Read-only once parsed, so any thread may read it.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { MEBIBYTE = 1 << 20 };

typedef struct {
    int64_t connections;
    int64_t games;
    int64_t games_per_connection;
    int64_t jobs;
    int64_t jobs_per_connection;
    int64_t line_bytes;
    int64_t output_bytes;
    int64_t pipelined;
    int64_t search_ms;
    int64_t searches;
    int64_t hash_mb;
    int64_t job_memory_mb;
    int64_t buffer_mb;
    int64_t players;
    int64_t signups;
    int64_t challenges;
    int64_t entrants;
} Limits;

// Each is NULL or 0 unless given.
typedef struct {
    const char *url;
    const char *user;
    const char *password_file;
    const char *token_file;
    const char *creds;
    const char *nkey;
    const char *seed_file;
    const char *ca;
    const char *cert;
    const char *key;
    int64_t replicas;
} NatsOptions;

typedef struct {
    bool worker; // the command is `worker`, which takes only some of these
    const char *host;
    int64_t port;
    int64_t http_port;
    bool http_port_given;
    const char *web_origin; // URLs, with commas between; or NULL
    int64_t threads;
    const char *data; // NULL for the user's state folder
    bool no_data;
    bool no_http;
    const char *key_file;
    const char *admin_key_file;
    bool open;
    int64_t idle_seconds;
    int64_t result_seconds;
    int64_t keep_days; // 0 keeps everything
    int64_t dead_peer_seconds;
    int64_t stop_ms;
    NatsOptions nats;
    Limits limits;
} Options;

typedef enum { OPTIONS_READ, OPTIONS_HELP, OPTIONS_WRONG } OptionsStatus;

// `arguments` follow the command's name and end with NULL. Says what is wrong on standard error.
OptionsStatus options_parse(Options *options, char *const *arguments);
OptionsStatus options_parse_worker(Options *options, char *const *arguments);

// For the command that `options` were parsed for.
void options_print_help(const Options *options, FILE *out);
json_t *options_limits_to_json(const Options *options);
