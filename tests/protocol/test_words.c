#include <string.h>

#include "protocol/command.h"
#include "protocol/text/memory.h"
#include "tests/unit.h"

// What is typed, then the op and the fields that it means, with ' for ".
static const char *const MEANINGS[][3] = {
    {"new", "game.new", "{}"},
    {"NEW White Level 3 Renju", "game.new", "{'color':'white','level':3,'rule':'renju'}"},
    {"new 3 level=4", "game.new", "{'level':4}"},
    {"new classic 21x18 depth 3", "game.new",
     "{'engine':'classic','width':21,'height':18,'depth':3}"},
    {"new human public name \"Ann Lee\" 1.5+3", "game.new",
     "{'opponent':'human','public':true,'name':'Ann Lee',"
     "'clock':{'initial_ms':90000,'increment_ms':3000}}"},
    {"new black h8 white i9 j9", "game.new", "{'black':['h8'],'white':['i9','j9']}"},
    {"new black moves h8 i9", "game.new", "{'color':'black','moves':['h8','i9']}"},
    {"H8", "game.move", "{'move':'H8'}"},
    {"h 8", "game.move", "{'move':'h8'}"},
    {"ｈ８", "game.move", "{'move':'h8'}"},
    {"ｑｕｅｅｎｓ　８", "queens.count", "{'n':8}"},
    {"new name Ａｎｎ", "game.new", "{'name':'Ａｎｎ'}"},
    {"read 1. h8 i9 2. j8", "record.read", "{'text':'1. h8 i9 2. j8'}"},
    {"play h8", "game.move", "{'move':'h8'}"},
    {"pass", "game.move", "{'move':'pass'}"},
    {"h8 i9 j8", "game.choose", "{'moves':['h8','i9','j8']}"},
    {"choose white", "game.choose", "{'color':'white'}"},
    {"hint 1.5s", "game.hint", "{'time_ms':1500}"},
    {"join g1f i2e Bo", "game.join", "{'game':'g1f','invite':'i2e','name':'Bo'}"},
    {"takeback", "game.offer", "{'kind':'undo'}"},
    {"decline", "game.answer", "{'accept':false}"},
    {"analyse h8 i9 lines 3 500ms", "position.analyze",
     "{'moves':['h8','i9'],'lines':3,'time_ms':500}"},
    {"queens 8", "queens.count", "{'n':8}"},
    {"queens solve 1,000,000", "queens.solve", "{'n':1000000}"},
    {"queens solve 8 best-first improved", "queens.solve",
     "{'n':8,'method':'best-first','heuristic':'improved'}"},
    {"queens 8 fixed (0, 0) 2,1 blocked [[3,3]]", "queens.count",
     "{'n':8,'fixed':[[0,0],[2,1]],'blocked':[[3,3]]}"},
    {"queens check 1 - 0 null", "queens.check", "{'solution':[1,null,0,null]}"},
    {"game.list limit 5", "game.list", "{'limit':5}"},
    {"help queens solve", "help", "{'topic':'queens solve'}"},
};

// What is typed, then part of the refusal.
static const char *const MISTAKES[][2] = {
    {"nwe", "did you mean \"new\""},
    {"xyzzy", "try \"help\""},
    {"new renjuu", "did you mean \"renju\""},
    {"new level", "a whole number"},
    {"new level 0", "1 to 10"},
    {"new clock fast", "5+3"},
    {"queens", "needs n"},
    {"queens 8 fixed 1", "[row, column]"},
    {"resume g1", "needs token"},
    {"caf\xe9", "not UTF-8"},
};

static json_t *json_from_single_quotes(const char *text)
{
    Buffer json = {0};
    for (; *text; text++)
        buffer_add(&json, *text == '\'' ? "\"" : text, 1);
    json_t *value = json_loads(buffer_text(&json), 0, NULL);
    buffer_free(&json);
    return value;
}

static void typed_lines_mean_their_requests(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(MEANINGS); i++) {
        Command command;
        command_parse(&command, text_of(MEANINGS[i][0]));
        assert_string_equal(command.op ? command.op->name : command.error.message, MEANINGS[i][1]);
        json_t *expected = json_from_single_quotes(MEANINGS[i][2]);
        json_object_del(command.args.values, "diagram");
        if (!json_equal(command.args.values, expected))
            fail_msg("\"%s\" gave %s", MEANINGS[i][0], json_dumps(command.args.values, 0));
        json_decref(expected);
        command_free(&command);
    }
}

static void mistakes_are_explained(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        Command command;
        command_parse(&command, text_of(MISTAKES[i][0]));
        assert_null(command.op);
        if (!strstr(command.error.message, MISTAKES[i][1]))
            fail_msg("\"%s\" gave: %s", MISTAKES[i][0], command.error.message);
        command_free(&command);
    }
}

static void every_op_can_be_typed_and_is_answered_in_words(void **state)
{
    (void)state;
    const Op *op;
    for (size_t i = 0; (op = op_at(i)); i++)
        if (!op->phrases[0].words || !op->describe)
            fail_msg("%s has no words", op->name);
}

static void only_a_browsers_lines_look_like_http(void **state)
{
    (void)state;
    assert_true(looks_like_http(text_of("GET / HTTP/1.1")));
    assert_true(looks_like_http(text_of("Host: localhost:5588")));
    assert_false(looks_like_http(text_of("help new")));
    assert_false(looks_like_http(text_of("{\"name\": \"a HTTP/1.1\"}")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typed_lines_mean_their_requests),
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(every_op_can_be_typed_and_is_answered_in_words),
        cmocka_unit_test(only_a_browsers_lines_look_like_http),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
