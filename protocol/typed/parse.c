#include "protocol/typed/parse.h"

#include <ctype.h>
#include <string.h>

#include "engine/gomoku/search/search.h"
#include "protocol/gomoku/points.h"
#include "protocol/ops/phrases.h"
#include "protocol/ops/table.h"
#include "protocol/text/fields.h"
#include "protocol/typed/advice.h"
#include "protocol/typed/everyday.h"
#include "protocol/typed/grammar.h"
#include "protocol/words/topics.h"

static const Op *op_of(const json_t *request)
{
    return op_named(field_string(request, "op"));
}

static const ArgSpec *missing_argument(const json_t *request)
{
    const ArgSpecs *specs = &op_of(request)->args;
    const ArgSpec *spec;
    for (size_t i = 0; (spec = arg_spec_at(specs, i)); i++)
        if (spec->required && !field_has(request, spec->name))
            return spec;
    return NULL;
}

// The server's names for things are hexadecimal.
static bool could_be_a_name(const json_t *request, const char *field)
{
    const char *name = field_string(request, field);
    return !field_has(request, field) || (strpbrk(name, "0123456789") && !strchr(name, 'x'));
}

// The grammar takes any word for a point, a name or a topic, as in "play gomoku", "start over" and
// "help me", and any number for a level. Such a request is sure to be refused.
static bool makes_sense(const json_t *request)
{
    if (!request || missing_argument(request))
        return false;
    Text topic = text_of(field_string(request, "topic"));
    return (!field_has(request, "move") ||
            points_look_alike(text_of(field_string(request, "move")))) &&
           field_integer(request, "level") <= LEVEL_MAX && could_be_a_name(request, "game") &&
           could_be_a_name(request, "tournament") &&
           (!topic.length || phrase_op(topic) || topic_find(topic) || op_look_up(topic));
}

static json_t *read_sensibly(Text line)
{
    Error error;
    json_t *request = grammar_parse(line, &error);
    if (makes_sense(request))
        return request;
    json_decref(request);
    return NULL;
}

static bool is_a_command(Text line)
{
    json_t *request = read_sensibly(line);
    json_decref(request);
    return request != NULL;
}

// What was only guessed at is done if it is harmless, and not put as a question. Otherwise the
// person is told what to type.
static json_t *act_on_guess(Text line, const char *guess, Error *error)
{
    json_t *request = read_sensibly(text_of(guess));
    const Op *op = op_of(request);
    bool asked = line.bytes[line.length - 1] == '?';
    if (op_is_harmless(op) && !(asked && op->mutates))
        return request;
    json_decref(request);
    refuse(error, ERROR_UNKNOWN_OP, NULL, "type \"%s\" if this is what you want: %c%s", guess,
           tolower((unsigned char)op->summary[0]), op->summary + 1);
    return NULL;
}

// A request that lacks something is refused with an example, where the op has one.
static json_t *insist_on_arguments(json_t *request, Error *error)
{
    const ArgSpec *missing = request ? missing_argument(request) : NULL;
    const Op *op = missing ? op_of(request) : NULL;
    if (!op || !op->examples[0].typed)
        return request;
    json_decref(request);
    refuse(error, ERROR_BAD_ARGUMENT, missing->name, "%s needs %s: %s. Type it like \"%s\"",
           op->phrases[0].words, missing->name, missing->summary, op->examples[0].typed);
    return NULL;
}

// The server knows best what is wrong with a level, or with what a tournament is called.
static bool is_for_the_server(const json_t *request)
{
    return field_has(request, "level") || field_has(request, "tournament");
}

// For a line that makes no sense. A command's own complaint stands, if it says what is wrong.
static json_t *advise(Text line, Error *error)
{
    json_t *request = grammar_parse(line, error);
    bool is_command = !request && error->code != ERROR_UNKNOWN_OP;
    bool is_precise = request ? is_for_the_server(request) ||
                                    (missing_argument(request) && op_of(request)->examples[0].typed)
                              : is_command && error->field[0];
    Buffer advice = {0};
    if (advise_on_point(line, &advice))
        refuse(error, ERROR_BAD_ARGUMENT, NULL, "%s", advice.bytes);
    else if (is_precise || !advise_on_keyword(line, is_a_command, &advice))
        return insist_on_arguments(request, error);
    else if (is_command)
        refuse(error, error->code, NULL, "%s; %s", error->message, advice.bytes);
    else
        refuse(error, request ? ERROR_BAD_ARGUMENT : ERROR_UNKNOWN_OP, NULL, "%s", advice.bytes);
    buffer_free(&advice);
    json_decref(request);
    return NULL;
}

static json_t *read_loosely(Text line, Error *error)
{
    json_t *request = read_sensibly(line);
    if (request)
        return request;
    Buffer guess = {0};
    request = everyday_reword(line, is_a_command, &guess) ? act_on_guess(line, guess.bytes, error)
                                                          : advise(line, error);
    buffer_free(&guess);
    return request;
}

json_t *words_parse(Text line, Error *error)
{
    if (!text_is_utf8(line) || memchr(line.bytes, '\0', line.length)) {
        refuse(error, ERROR_BAD_JSON, NULL, "the line is not UTF-8 text");
        return NULL;
    }

    // As typed first, so that a name keeps its full-width letters.
    json_t *request = read_sensibly(line);
    if (request)
        return request;
    Buffer narrowed = {0};
    buffer_add_narrowed(&narrowed, line.bytes, line.length);
    request = read_loosely(text_of(narrowed.bytes), error);
    buffer_free(&narrowed);
    return request;
}
