#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "protocol/reply.h"

enum { CHEAP_BYTES = 1 << 20 };

void fuzz_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

Text fuzz_next_line(Text *rest)
{
    const char *newline = memchr(rest->bytes, '\n', rest->length);
    Text line = {rest->bytes, newline ? (size_t)(newline - rest->bytes) : rest->length};
    size_t taken = line.length + (newline != NULL);
    *rest = (Text){rest->bytes + taken, rest->length - taken};
    return line;
}

char *fuzz_next_string(Text *rest)
{
    Text line = fuzz_next_line(rest);
    return strndup(line.bytes, line.length);
}

FuzzArguments fuzz_arguments(Text lines)
{
    FuzzArguments arguments = {0};
    buffer_add(&arguments.text, lines.bytes, lines.length);
    char *rest = arguments.text.bytes;
    while (arguments.count < FUZZ_MAX_ARGUMENTS && rest && *rest)
        arguments.each[arguments.count++] = strsep(&rest, "\n");
    return arguments;
}

const char *fuzz_file(Text bytes)
{
    static int file = -1;
    static char path[sizeof "/proc/self/fd/2147483647"];
    if (file < 0) {
        file = memfd_create("input", MFD_CLOEXEC);
        snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    }
    REQUIRE(ftruncate(file, 0) == 0);
    REQUIRE(pwrite(file, bytes.bytes, bytes.length, 0) == (ssize_t)bytes.length);
    return path;
}

void fuzz_check_error(const Error *error)
{
    Error copy = *error;
    REQUIRE(copy.code != ERROR_NONE && copy.code != ERROR_INTERNAL && copy.message[0]);
    REQUIRE(text_make_printable(copy.message) && text_make_printable(copy.field));
}

static void check_reply(const Command *command, Buffer *reply)
{
    REQUIRE(reply->length > 0 && reply->bytes[reply->length - 1] == '\n');
    if (command->style == STYLE_WORDS) {
        REQUIRE(!memchr(reply->bytes, '\033', reply->length));
        return;
    }
    REQUIRE(!memchr(reply->bytes, '\n', reply->length - 1));
    json_t *object = json_loadb(reply->bytes, reply->length, JSON_REJECT_DUPLICATES, NULL);
    REQUIRE(json_is_boolean(json_object_get(object, "ok")));
    REQUIRE(!command->id || json_equal(command->id, json_object_get(object, "id")));
    json_decref(object);
}

// The stop flag is already up, so an op reads its arguments and gives up at its first poll.
static json_t *run_stopped(Command *command, Result *result)
{
    static const atomic_bool stop = true;
    static Searcher *searcher;
    if (!searcher)
        searcher = searcher_new();
    Work work = {.args = &command->args,
                 .arrival = clock_now(),
                 .control.stop = &stop,
                 .allowance = {.threads = 1, .hash_bytes = 1 << 20},
                 .searcher = searcher,
                 .result = result};
    json_t *fields = command->op->run(&work);
    command->error = work.error;
    return fields;
}

static void answer(Command *command, Buffer *reply)
{
    Result result = {0};
    json_t *fields = command->op ? run_stopped(command, &result) : NULL;
    if (fields) {
        command->op->describe(fields, &result.text);
        reply_write(reply, command, fields, &result);
    } else {
        fuzz_check_error(&command->error);
        reply_write_error(reply, command, &command->error);
    }
    json_decref(fields);
    result_free(&result);
}

// The other ops have had their arguments checked, and would need a server or a large table to go
// on.
static bool is_cheap(const Command *command)
{
    return command->op->run && op_cost(command->op, &command->args).bytes <= CHEAP_BYTES;
}

void fuzz_request(Text line)
{
    line = text_trim(line);
    if (line.length == 0 || looks_like_http(line))
        return;
    Command command;
    command_parse(&command, line);
    REQUIRE((command.op == NULL) == (command.error.code != ERROR_NONE));
    if (!command.op || is_cheap(&command)) {
        Buffer reply = {0};
        answer(&command, &reply);
        check_reply(&command, &reply);
        buffer_free(&reply);
    }
    command_free(&command);
}
