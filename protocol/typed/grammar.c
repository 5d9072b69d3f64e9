#include "protocol/typed/grammar.h"

#include <ctype.h>
#include <string.h>

#include "protocol/gomoku/points.h"
#include "protocol/ops/phrases.h"
#include "protocol/ops/table.h"
#include "protocol/text/fields.h"
#include "protocol/typed/sayings.h"
#include "protocol/typed/values.h"

enum { DRAWN_QUEENS_MAX_N = 40 }; // what a terminal can show

typedef struct {
    const Phrase *phrase;
    const ArgSpecs *specs;
    json_t *request;
    Text rest;
} Parser;

static const ArgSpec *spec_named(const Parser *parser, const char *name)
{
    return arg_spec_named(parser->specs, text_of(name));
}

// A second list for the same argument goes on from the first.
static bool take_value_of(Parser *parser, const ArgSpec *spec, Text from)
{
    json_t *value = spec ? words_take_value(&from, spec) : NULL;
    if (!value)
        return false;
    if (json_array_extend(json_object_get(parser->request, spec->name), value) == 0)
        json_decref(value);
    else
        field_set(parser->request, spec->name, value);
    parser->rest = from;
    return true;
}

// The argument that the next word names, as in "level 3" or "level=3"; `after` gets what follows.
static const ArgSpec *next_name(const Parser *parser, Text *after)
{
    *after = parser->rest;
    Text word = text_next_word(after);
    const char *equals = memchr(word.bytes, '=', word.length);
    if (equals) {
        *after = (Text){equals + 1, (size_t)(after->bytes + after->length - equals - 1)};
        word.length = (size_t)(equals - word.bytes);
    }
    return arg_spec_named(parser->specs, word);
}

static bool take_named_value(Parser *parser)
{
    Text after;
    const ArgSpec *spec = next_name(parser, &after);
    return take_value_of(parser, spec, after);
}

// "renju" alone is the rule.
static bool take_choice(Parser *parser)
{
    Text after = parser->rest;
    Text word = text_next_word(&after);
    const ArgSpec *spec;
    for (size_t i = 0; (spec = arg_spec_at(parser->specs, i)); i++)
        if (spec->choices && text_find(word, spec->choices) >= 0)
            return !field_has(parser->request, spec->name) &&
                   take_value_of(parser, spec, parser->rest);
    return false;
}

// "trace" alone turns it on.
static bool take_flag(Parser *parser)
{
    Text after = parser->rest;
    const ArgSpec *spec = arg_spec_named(parser->specs, text_next_word(&after));
    if (!spec || spec->type != ARG_BOOLEAN)
        return false;
    field_set_boolean(parser->request, spec->name, true);
    parser->rest = after;
    return true;
}

// Points with no name before them are the moves, unless the phrase itself asks for points.
static const ArgSpec *spec_for_points(const Parser *parser)
{
    const char *first = parser->phrase->positional[0];
    const ArgSpec *spec = first ? spec_named(parser, first) : NULL;
    if (spec && spec->type == ARG_POINT)
        return NULL;
    return spec && spec->type == ARG_POINTS ? spec : spec_named(parser, "moves");
}

// "19x19", "2s" and "5+3" say by their shape what they are.
static bool take_shaped(Parser *parser)
{
    Text after = parser->rest;
    Text word = text_next_word(&after);
    int64_t first;
    int64_t second;
    if (spec_named(parser, "width") && words_read_dimensions(word, &first, &second)) {
        field_set_integer(parser->request, "width", first);
        field_set_integer(parser->request, "height", second);
    } else if (spec_named(parser, "time_ms") && words_read_duration(word, &first)) {
        field_set_integer(parser->request, "time_ms", first);
    } else if (memchr(word.bytes, '+', word.length)) {
        return take_value_of(parser, spec_named(parser, "clock"), parser->rest);
    } else {
        return take_value_of(parser, spec_for_points(parser), parser->rest);
    }
    parser->rest = after;
    return true;
}

static bool take_positional(Parser *parser)
{
    for (size_t i = 0; i < PHRASE_MAX_POSITIONAL && parser->phrase->positional[i]; i++) {
        const char *name = parser->phrase->positional[i];
        if (!field_has(parser->request, name))
            return take_value_of(parser, spec_named(parser, name), parser->rest);
    }
    return false;
}

static bool refuse_next_word(const Parser *parser, Error *error)
{
    const char *command = parser->phrase->words;
    Text after;
    const ArgSpec *spec = next_name(parser, &after);
    if (spec)
        return refuse(error, ERROR_BAD_ARGUMENT, spec->name, "%s must be followed by %s",
                      spec->name, words_value_hint(spec));

    after = parser->rest;
    Nearest nearest = {.typed = text_next_word(&after)};
    for (size_t i = 0; (spec = arg_spec_at(parser->specs, i)); i++) {
        nearest_offer(&nearest, spec->name);
        for (const char *const *choice = spec->choices; choice && *choice; choice++)
            nearest_offer(&nearest, *choice);
    }
    if (nearest_is_close(&nearest) && nearest.distance > 0)
        return refuse(error, ERROR_BAD_ARGUMENT, NULL,
                      "%s does not take \"%.*s\": did you mean \"%s\"?", command,
                      TEXT_QUOTE(nearest.typed), nearest.name);
    return refuse(error, ERROR_BAD_ARGUMENT, NULL,
                  "%s does not take \"%.*s\" here: try \"help %s\"", command,
                  TEXT_QUOTE(nearest.typed), command);
}

static bool take_arguments(Parser *parser, Text words, Error *error)
{
    for (parser->rest = words; text_trim(parser->rest).length > 0;)
        if (!take_named_value(parser) && !take_choice(parser) && !take_flag(parser) &&
            !take_shaped(parser) && !take_positional(parser))
            return refuse_next_word(parser, error);
    return true;
}

static bool takes_rest_of_line(const Phrase *phrase)
{
    const char *first = phrase->positional[0];
    return first && (strcmp(first, "topic") == 0 || strcmp(first, "text") == 0);
}

static json_t *request_for(PhraseMatch match, Text rest, Error *error)
{
    const Phrase *phrase = match.phrase;
    Parser parser = {phrase, &match.op->args, json_object(), rest};
    rest = text_trim(rest);
    if (takes_rest_of_line(phrase) && rest.length) {
        field_set(parser.request, phrase->positional[0], json_stringn(rest.bytes, rest.length));
    } else if (!take_arguments(&parser, text_of(phrase->implies ? phrase->implies : ""), error) ||
               !take_arguments(&parser, rest, error)) {
        json_decref(parser.request);
        return NULL;
    }
    if (spec_named(&parser, "diagram") && !field_has(parser.request, "diagram"))
        field_set_boolean(parser.request, "diagram",
                          field_integer(parser.request, "n") <= DRAWN_QUEENS_MAX_N);
    field_set_string(parser.request, "op", match.op->name);
    return parser.request;
}

// "h 8", typed with a space.
static json_t *spaced_move(Text line)
{
    Text column = text_next_word(&line);
    Text row = text_trim(line);
    if (column.length != 1 || row.length == 0 || row.length > 2 ||
        !isdigit((unsigned char)row.bytes[0]))
        return NULL;
    return json_pack("{s:s, s:s%+%, s:b}", "op", "game.move", "move", column.bytes, column.length,
                     row.bytes, row.length, "diagram", true);
}

static void refuse_command(Text word, Error *error)
{
    Nearest nearest = {.typed = word};
    PhraseMatch match;
    for (size_t i = 0; (match = phrase_at(i)).op; i++)
        if (op_is_harmless(match.op))
            nearest_offer(&nearest, match.phrase->words);
    for (const char *const *everyday = HARMLESS_WORDS; *everyday; everyday++)
        if (!text_is(word, *everyday))
            nearest_offer(&nearest, *everyday);
    if (nearest_is_close(&nearest))
        refuse(error, ERROR_UNKNOWN_OP, NULL,
               "\"%.*s\" is not a command: did you mean \"%s\"? \"help\" lists them all",
               TEXT_QUOTE(word), nearest.name);
    else
        refuse(
            error, ERROR_UNKNOWN_OP, NULL,
            "\"%.*s\" is neither a command nor a move like h8: try \"help\", or \"new\" to start "
            "a game",
            TEXT_QUOTE(word));
}

json_t *grammar_parse(Text line, Error *error)
{
    Text rest = line;
    PhraseMatch match = phrase_take(&rest);
    if (match.op)
        return request_for(match, rest, error);

    Text word = text_next_word(&rest);
    if (points_look_alike(word)) {
        Text unsaid = text_of(points_look_alike(rest) ? "choose" : "move");
        return request_for(phrase_take(&unsaid), line, error);
    }
    const Op *op = op_look_up(word);
    if (op)
        return request_for((PhraseMatch){op, &(Phrase){.words = op->name}}, rest, error);

    json_t *move = spaced_move(line);
    if (!move)
        refuse_command(word, error);
    return move;
}
