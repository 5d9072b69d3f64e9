#include "protocol/gomocup/declined.h"

#include "protocol/gomocup/words.h"

static const char no_database[] = "MESSAGE Queenstone keeps no database";
static const char no_hash_file[] = "MESSAGE Queenstone does not save or load its hash table";

static const Declined DECLINED[] = {
    {"YXQUERYDATABASEALL", PAYLOAD_UNTIL_DONE, NULL},
    {"YXQUERYDATABASEALLT", PAYLOAD_UNTIL_DONE, NULL},
    {"YXQUERYDATABASEONE", PAYLOAD_UNTIL_DONE, no_database},
    {"YXQUERYDATABASETEXT", PAYLOAD_UNTIL_DONE, no_database},
    {"YXEDITLABELDATABASE", PAYLOAD_UNTIL_DONE, no_database},
    {"YXEDITTEXTDATABASE", PAYLOAD_UNTIL_DONE, no_database},
    {"YXEDITTVDDATABASE", PAYLOAD_UNTIL_DONE, no_database},
    {"YXDELETEDATABASEONE", PAYLOAD_UNTIL_DONE, no_database},
    {"YXDELETEDATABASEALL", PAYLOAD_UNTIL_DONE, no_database},
    {"YXSETBESTMOVEDATABASE", PAYLOAD_UNTIL_DONE, no_database},
    {"YXCLEARBESTMOVEDATABASE", PAYLOAD_UNTIL_DONE, no_database},
    {"YXSETDATABASE", PAYLOAD_ONE_LINE, no_database},
    {"YXDBMERGE", PAYLOAD_ONE_LINE, no_database},
    {"YXDBSPLIT", PAYLOAD_ONE_LINE, no_database},
    {"YXDBTOTXT", PAYLOAD_ONE_LINE, no_database},
    {"YXDBTOTXTALL", PAYLOAD_ONE_LINE, no_database},
    {"YXDBTOPOS", PAYLOAD_ONE_LINE, no_database},
    {"YXTXTTODB", PAYLOAD_ONE_LINE, no_database},
    {"YXLIBTODB", PAYLOAD_ONE_LINE, no_database},
    {"YXSAVEDATABASE", PAYLOAD_NONE, no_database},
    {"YXDBCHECK", PAYLOAD_NONE, no_database},
    {"YXDBFIX", PAYLOAD_NONE, no_database},
    {"YXHASHDUMP", PAYLOAD_ONE_LINE, no_hash_file},
    {"YXHASHLOAD", PAYLOAD_ONE_LINE, no_hash_file},
    {"YXDRAW", PAYLOAD_NONE, "MESSAGE Queenstone plays on"},
    {"YXRESIGN", PAYLOAD_NONE, "MESSAGE Thank you for the game"},
    {"YXPRINTFEATURE", PAYLOAD_NONE, "MESSAGE Queenstone has no features to print"},
};

const Declined *declined_find(const char *line)
{
    for (size_t i = 0; i < sizeof DECLINED / sizeof *DECLINED; i++)
        if (gomocup_take_word(&line, DECLINED[i].word))
            return &DECLINED[i];
    return NULL;
}

bool declined_swallows(Payload *expected, const char *line)
{
    if (*expected == PAYLOAD_NONE) {
        const Declined *command = declined_find(line);
        *expected = command ? command->payload : PAYLOAD_NONE;
        return false;
    }
    bool is_last = *expected == PAYLOAD_ONE_LINE
                       ? !gomocup_is_blank(line)
                       : gomocup_take_word(&line, "DONE") && gomocup_is_blank(line);
    if (is_last)
        *expected = PAYLOAD_NONE;
    return true;
}
