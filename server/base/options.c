#include "server/base/options.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "protocol/gomoku/settings.h"
#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "protocol/text/text.h"

typedef enum { OPTION_FLAG, OPTION_TEXT, OPTION_NUMBER } OptionType;

typedef struct {
    const char *name;
    OptionType type;
    size_t offset;
    const char *value_name;
    const char *summary;
    int64_t fallback;
    int64_t min;
    int64_t max;
    const char *limit; // its name in `hello`
} Option;

enum { MANY = 100000000 };

#define FLAG(name, field, summary_)                                                                \
    {                                                                                              \
        name, OPTION_FLAG, offsetof(Options, field), "", .summary = (summary_)                     \
    }
#define TEXT(name, field, value_name, summary_)                                                    \
    {                                                                                              \
        name, OPTION_TEXT, offsetof(Options, field), value_name, .summary = (summary_)             \
    }
#define NUMBER(name, field, fallback, min, max, summary)                                           \
    {                                                                                              \
        name, OPTION_NUMBER, offsetof(Options, field), "N", summary, fallback, min, max, NULL      \
    }
#define LIMIT(field, fallback, min, max, summary)                                                  \
    {                                                                                              \
        "max_" #field, OPTION_NUMBER, offsetof(Options, limits.field), "N", summary, fallback,     \
            min, max, #field                                                                       \
    }

// clang-format off
static const Option OPTIONS[] = {
    TEXT("host", host, "ADDRESS", "where to listen (default 127.0.0.1)"),
    NUMBER("port", port, 5588, 0, 65535, "the TCP port; 0 picks a free one"),
    NUMBER("http_port", http_port, 5589, 0, 65535, "the web port; 0 picks a free one"),
    FLAG("no_http", no_http, "serve no web page"),
    TEXT("web_origin", web_origin, "URL,...", "the page's address behind a proxy, or other pages that may use /ws"),
    NUMBER("threads", threads, 0, 1, 1024, "the most cores that one job uses (default all)"),
    TEXT("data", data, "DIR", "where games and jobs are kept (default ~/.local/state/queenstone)"),
    FLAG("no_data", no_data, "keep nothing on disk"),
    NUMBER("keep_days", keep_days, 0, 0, 36500, "delete what is unchanged for this long (default never)"),
    NUMBER("idle_seconds", idle_seconds, 60, 0, MANY, "when an unattended game may leave memory"),
    NUMBER("result_seconds", result_seconds, 180, 0, MANY, "how long an ended job stays in memory"),
    TEXT("key_file", key_file, "FILE", "require the key in this file, sent in hello"),
    TEXT("admin_key_file", admin_key_file, "FILE", "whoever has the key in this file is the club's admin"),
    FLAG("open", open, "listen beyond loopback with no key"),
    NUMBER("dead_peer_seconds", dead_peer_seconds, 120, 2, 86400, "when to give up on a peer that is not there"),
    NUMBER("stop_ms", stop_ms, 1500, 0, MANY, "how long a stop waits for the last of the work"),

    TEXT("nats", nats.url, "URL,...", "the NATS broker through which workers share the work"),
    TEXT("nats_user", nats.user, "NAME", "sign in to it as this user"),
    TEXT("nats_password_file", nats.password_file, "FILE", "with the password in this file"),
    TEXT("nats_token_file", nats.token_file, "FILE", "or with the token in this file"),
    TEXT("nats_creds", nats.creds, "FILE", "or with a .creds file"),
    TEXT("nats_nkey", nats.nkey, "KEY", "or with this public NKey"),
    TEXT("nats_seed_file", nats.seed_file, "FILE", "and the seed in this file"),
    TEXT("nats_ca", nats.ca, "FILE", "require TLS, and trust these certificates too"),
    TEXT("nats_cert", nats.cert, "FILE", "require TLS, and show this certificate"),
    TEXT("nats_key", nats.key, "FILE", "with this private key"),
    NUMBER("nats_replicas", nats.replicas, 0, 1, 5, "copies of a new queue (default 3 on a NATS cluster)"),

    LIMIT(connections, 16384, 1, MANY, "connections"),
    LIMIT(games, 50000, 1, MANY, "games in memory"),
    LIMIT(games_per_connection, 10000, 1, MANY, "games held or watched by one connection"),
    LIMIT(jobs, 1024, 1, MANY, "long jobs and hints, queued or running"),
    LIMIT(jobs_per_connection, 256, 1, MANY, "the same, from one connection"),
    LIMIT(line_bytes, MEBIBYTE, 256, 64 * MEBIBYTE, "the length of a request"),
    LIMIT(output_bytes, 32 * MEBIBYTE, MEBIBYTE, INT32_MAX, "events that one client has not read"),
    LIMIT(pipelined, 10000, 1, MANY, "unanswered requests on one connection"),
    LIMIT(search_ms, 600000, 1, SETTINGS_MAX_TIME_MS, "the time of one search; counts have no limit"),
    LIMIT(searches, 16, 1, 4096, "long searches at once; more of them queue"),
    LIMIT(hash_mb, 64, 1, 65536, "the hash table of one search"),
    LIMIT(job_memory_mb, 2048, 1, MANY, "the working memory of all jobs"),
    LIMIT(buffer_mb, 256, 1, MANY, "all buffers and held results"),
    LIMIT(players, 100000, 0, MANY, "players, besides the levels"),
    LIMIT(signups, 1000, 1, MANY, "sign-ups from one address in an hour"),
    LIMIT(challenges, 20, 0, 1000, "open challenges of one player"),
    LIMIT(entrants, 500, 2, 2000, "entrants in a tournament"),
};
// clang-format on

static void *place_of(const Options *options, const Option *option)
{
    return (char *)options + option->offset;
}

// Names are kept with underscores, and typed with hyphens.
typedef struct {
    char text[48];
} Spelling;

static Spelling spelling_of(const char *name)
{
    Spelling spelling;
    snprintf(spelling.text, sizeof spelling.text, "--%s", name);
    for (char *at; (at = strchr(spelling.text, '_'));)
        *at = '-';
    return spelling;
}

static bool is_about_nats(const Option *option)
{
    return option->offset - offsetof(Options, nats) < sizeof(NatsOptions);
}

static bool applies(const Options *options, const Option *option)
{
    return !options->worker || is_about_nats(option) ||
           option->offset == offsetof(Options, threads) ||
           option->offset == offsetof(Options, stop_ms) ||
           option->offset == offsetof(Options, limits.hash_mb) ||
           option->offset == offsetof(Options, limits.job_memory_mb);
}

static Text name_in(const char *argument)
{
    const char *name = argument + strspn(argument, "-");
    return (Text){name, strcspn(name, "=")};
}

// An option may be typed in any case, with any number of dashes and with underscores. An
// abbreviation is no option, since the next release's options could make it ambiguous.
static const Option *option_typed(const Options *options, const char *argument)
{
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++)
        if (argument[0] == '-' && applies(options, option) &&
            text_is(name_in(argument), option->name))
            return option;
    return NULL;
}

static OptionsStatus refuse_argument(const Options *options, const char *argument)
{
    Nearest nearest = {.typed = name_in(argument)};
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++)
        if (applies(options, &OPTIONS[i]))
            nearest_offer(&nearest, OPTIONS[i].name);
    fprintf(stderr, "queenstone: there is no option %s; the nearest is %s (see --help)\n", argument,
            spelling_of(nearest.name).text);
    return OPTIONS_WRONG;
}

static bool set_value(Options *options, const Option *option, const char *value)
{
    if (!value || !*value || strncmp(value, "--", 2) == 0) {
        fprintf(stderr, "queenstone: %s needs a value\n", spelling_of(option->name).text);
        return false;
    }
    if (option->type == OPTION_TEXT) {
        *(const char **)place_of(options, option) = value;
        return true;
    }
    char *end;
    errno = 0;
    int64_t number = strtoll(value, &end, 10);
    if (errno || *end || number < option->min || number > option->max) {
        fprintf(stderr, "queenstone: %s must be from %" PRId64 " to %" PRId64 ", not \"%s\"\n",
                spelling_of(option->name).text, option->min, option->max, value);
        return false;
    }
    *(int64_t *)place_of(options, option) = number;
    return true;
}

static void set_defaults(Options *options)
{
    *options = (Options){.host = "127.0.0.1"};
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++)
        if (OPTIONS[i].type == OPTION_NUMBER)
            *(int64_t *)place_of(options, &OPTIONS[i]) = OPTIONS[i].fallback;
    options->threads = uv_available_parallelism();
}

// The command line as getopt_long reads it: after a program's name, with one spelling to an option.
static char **respell(const Options *options, char *const *arguments, int count)
{
    char **words = allocate((size_t)(count + 2) * sizeof *words);
    for (int i = 0; i <= count; i++) {
        const char *typed = i ? arguments[i - 1] : "queenstone";
        const Option *option = option_typed(options, typed);
        Buffer word = {0};
        buffer_printf(&word, "%s%s", option ? "--" : "", option ? option->name : typed);
        buffer_add_text(&word, option ? typed + strcspn(typed, "=") : "");
        words[i] = word.bytes;
    }
    return words;
}

static OptionsStatus scan(Options *options, char *const *arguments, int count, char **words,
                          bool *needs_nats)
{
    struct option table[COUNT_OF(OPTIONS) + 1] = {{0}};
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++)
        table[i] = (struct option){OPTIONS[i].name, .has_arg = OPTIONS[i].type != OPTION_FLAG};

    optind = 0; // begins a new scan
    for (int next = 1; next <= count; next = optind) {
        const char *typed = arguments[next - 1];
        const Option *option = option_typed(options, typed);
        if (strcmp(typed, "--help") == 0 || strcmp(typed, "-h") == 0)
            return OPTIONS_HELP;
        if (!option)
            return refuse_argument(options, typed);
        if (getopt_long(count + 1, words, "+:", table, NULL) == '?') {
            fprintf(stderr, "queenstone: %s takes no value\n", spelling_of(option->name).text);
            return OPTIONS_WRONG;
        }
        options->http_port_given |= option->offset == offsetof(Options, http_port);
        *needs_nats |= is_about_nats(option);
        // Values point into the arguments as typed, which outlive the words.
        const char *value = optind > next + 1 ? arguments[next]
                            : optarg          ? strchr(typed, '=') + 1
                                              : NULL;
        if (option->type == OPTION_FLAG)
            *(bool *)place_of(options, option) = true;
        else if (!set_value(options, option, value))
            return OPTIONS_WRONG;
    }
    return OPTIONS_READ;
}

static OptionsStatus parse(Options *options, bool worker, char *const *arguments)
{
    set_defaults(options);
    options->worker = worker;
    bool needs_nats = worker;
    int count = 0;
    while (arguments[count])
        count++;
    char **words = respell(options, arguments, count);
    OptionsStatus status = scan(options, arguments, count, words, &needs_nats);
    for (int i = 0; i <= count; i++)
        free(words[i]);
    free(words);

    if (status != OPTIONS_READ)
        return status;
    if (options->data && options->no_data) {
        fprintf(stderr, "queenstone: give either --data or --no-data\n");
        return OPTIONS_WRONG;
    }
    if (needs_nats && !options->nats.url) {
        fprintf(stderr, "queenstone: give the broker's address with --nats URL\n");
        return OPTIONS_WRONG;
    }
    return OPTIONS_READ;
}

OptionsStatus options_parse(Options *options, char *const *arguments)
{
    return parse(options, false, arguments);
}

OptionsStatus options_parse_worker(Options *options, char *const *arguments)
{
    return parse(options, true, arguments);
}

void options_print_help(const Options *options, FILE *out)
{
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        if (option->limit && !option[-1].limit)
            fprintf(out, "\nLimits:\n");
        if (!applies(options, option))
            continue;
        int width = fprintf(out, "  %s %s", spelling_of(option->name).text, option->value_name);
        fprintf(out, "%*s%s", 32 - width, "", option->summary);
        if (option->fallback)
            fprintf(out, " (default %" PRId64 ")", option->fallback);
        fputc('\n', out);
    }
}

json_t *options_limits_to_json(const Options *options)
{
    json_t *limits = json_object();
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++)
        if (option->limit)
            field_set_integer(limits, option->limit, *(int64_t *)place_of(options, option));
    field_set_integer(limits, "threads", options->threads);
    return limits;
}
