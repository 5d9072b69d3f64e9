// `help`: the op table, for programs and for people.
#include <inttypes.h>

#include "protocol/ops/phrases.h"
#include "protocol/ops/table.h"
#include "protocol/text/fields.h"
#include "protocol/words/topics.h"

static json_t *op_to_json(const Op *op)
{
    json_t *args = json_array();
    const ArgSpec *spec;
    for (size_t i = 0; (spec = arg_spec_at(&op->args, i)); i++)
        json_array_append_new(args, arg_spec_to_json(spec));
    return json_pack("{s:s, s:s, s:o}", "op", op->name, "summary", op->summary, "args", args);
}

static json_t *refuse_topic(Text name, Error *error)
{
    Nearest nearest = {.typed = name};
    Buffer topics = {0};
    const Topic *topic;
    for (size_t i = 0; (topic = topic_at(i)); i++) {
        nearest_offer(&nearest, topic->names[0]);
        buffer_printf(&topics, "%s%s", i ? ", " : "", topic->names[0]);
    }
    PhraseMatch match;
    for (size_t i = 0; (match = phrase_at(i)).op; i++) {
        nearest_offer(&nearest, match.op->name);
        nearest_offer(&nearest, match.phrase->words);
    }
    if (nearest_is_close(&nearest))
        refuse(error, ERROR_BAD_ARGUMENT, "topic",
               "there is no op or topic \"%.*s\": did you mean \"help %s\"?", TEXT_QUOTE(name),
               nearest.name);
    else
        refuse(
            error, ERROR_BAD_ARGUMENT, "topic",
            "there is no op or topic \"%.*s\"; \"help\" lists the commands, and the topics are %s",
            TEXT_QUOTE(name), topics.bytes);
    buffer_free(&topics);
    return NULL;
}

static json_t *run_help(Work *work)
{
    const Op *only = NULL;
    const char *name = args_string(work->args, "topic");
    if (name && !(only = phrase_op(text_of(name))) && !(only = op_look_up(text_of(name)))) {
        const Topic *topic = topic_find(text_of(name));
        return topic ? json_pack("{s:[], s:s}", "ops", "text", topic->text)
                     : refuse_topic(text_of(name), &work->error);
    }
    json_t *ops = json_array();
    const Op *op;
    for (size_t i = 0; (op = op_at(i)); i++)
        if (!only || op == only)
            json_array_append_new(ops, op_to_json(op));
    return json_pack("{s:o}", "ops", ops);
}

static void describe_arg(const json_t *arg, Buffer *text)
{
    const json_t *choices = json_object_get(arg, "choices");
    buffer_printf(text, "  %-11s %s", field_string(arg, "name"), field_string(arg, "summary"));
    for (size_t i = 0; i < json_array_size(choices); i++)
        buffer_printf(text, "%s%s", i ? ", " : ": ", json_string_value(json_array_get(choices, i)));
    if (field_is(arg, "type", "integer") && field_integer(arg, "max") < INT32_MAX)
        buffer_printf(text, ": %" PRId64 " to %" PRId64, field_integer(arg, "min"),
                      field_integer(arg, "max"));
    if (field_has(arg, "default")) {
        buffer_add_text(text, " (default ");
        buffer_add_json(text, json_object_get(arg, "default"));
        buffer_add_char(text, ')');
    }
    buffer_add_char(text, '\n');
}

// With the examples of every command that begins with the same word, as "queens solve" does.
static void describe_typing(const Op *asked, Buffer *text)
{
    const char *words = asked->phrases[0].words;
    if (!words)
        return;
    buffer_printf(text, "In plain words, type \"%s\", then any settings.\n", words);
    const Op *op;
    for (size_t i = 0; (op = op_at(i)); i++)
        for (size_t j = 0; j < OP_MAX_EXAMPLES && op->examples[j].typed; j++) {
            Text typed = text_of(op->examples[j].typed);
            if (text_is(text_next_word(&typed), words))
                buffer_printf(text, "  %-26s %s\n", op->examples[j].typed, op->examples[j].meaning);
        }
}

static void describe_help(const json_t *reply, Buffer *text)
{
    const json_t *ops = json_object_get(reply, "ops");
    if (field_has(reply, "text")) {
        buffer_add_text(text, field_string(reply, "text"));
        return;
    }
    if (json_array_size(ops) == 1) {
        const json_t *op = json_array_get(ops, 0);
        const json_t *args = json_object_get(op, "args");
        buffer_printf(text, "%s: %s\n", field_string(op, "op"), field_string(op, "summary"));
        for (size_t i = 0; i < json_array_size(args); i++)
            describe_arg(json_array_get(args, i), text);
        describe_typing(op_named(field_string(op, "op")), text);
        return;
    }
    const Op *op;
    for (size_t i = 0; (op = op_at(i)); i++)
        for (size_t j = 0; j < OP_MAX_EXAMPLES && op->examples[j].typed; j++)
            buffer_printf(text, "%-26s %s\n", op->examples[j].typed, op->examples[j].meaning);
    buffer_add_text(text, "Programs send JSON, a request to a line: try {\"op\":\"help\"}\n");
}

static const ArgSpec HELP_ARGS[] = {
    {"topic", ARG_NAME, "an op's name, or a subject such as rules", .min = 1,
     .max = HANDLE_MAX_LENGTH},
    {0},
};

static const ValueSpec ARGUMENT_SPEC;

static const FieldSpec ARGUMENT_FIELDS[] = {
    {"name", ALWAYS, &STRING, "the field's name"},
    {"type", ALWAYS, &STRING, "such as integer, choice or points"},
    {"summary", ALWAYS, &STRING, "what it means"},
    {"required", ALWAYS, &BOOLEAN, "a request must give it"},
    {"default", SOMETIMES, EITHER(&STRING, &INTEGER, &BOOLEAN), "what its absence means"},
    {"min", SOMETIMES, &INTEGER, "the least value or length"},
    {"max", SOMETIMES, &INTEGER, "the greatest value or length"},
    {"choices", SOMETIMES, ARRAY_OF(&STRING), "the values that it may have"},
    {"members", SOMETIMES, ARRAY_OF(&ARGUMENT_SPEC), "an object's fields"},
    {0},
};

static const ValueSpec ARGUMENT_SPEC = {"Argument", "A field that an op takes.",
                                        .fields = ARGUMENT_FIELDS};

static const FieldSpec OP_FIELDS[] = {
    {"op", ALWAYS, &STRING, "its name"},
    {"summary", ALWAYS, &STRING, "what it does"},
    {"args", ALWAYS, ARRAY_OF(&ARGUMENT_SPEC), "what it takes"},
    {0},
};

static const FieldSpec HELP_REPLY[] = {
    {"ops", ALWAYS, ARRAY_OF(OBJECT_OF(OP_FIELDS)), "all of them, or the one asked about"},
    {"text", SOMETIMES, &STRING, "for a subject that is no op: its explanation"},
    {0},
};

const Op HELP_OPS[] = {
    {
        .name = "help",
        .summary = "List the ops and their arguments, or explain a subject.",
        .args = {{HELP_ARGS}},
        .reply = {.fields = HELP_REPLY},
        .repeatable = true,
        .phrases = {{"help", .positional = {"topic"}}, {"?", .positional = {"topic"}}},
        .examples = {{"help new", "everything that a command takes"},
                     {"help rules",
                      "how to play; also levels, points, clock, renju, swap2, save, club"}},
        .run = run_help,
        .describe = describe_help,
    },
    {0},
};
