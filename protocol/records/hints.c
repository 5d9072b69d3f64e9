#include "protocol/records/hints.h"

#include <ctype.h>
#include <string.h>

#include "protocol/text/memory.h"

enum { NUMBER_CEILING = 100000 };

typedef struct {
    const char *word;
    int meaning;
} Hint;

// The first that appears counts, so "free renju" is renju. The Chinese are "no fouls", "fouls" and
// renju's own name.
static const Hint RULE_WORDS[] = {
    {"无禁", RULE_FREESTYLE},    {"無禁", RULE_FREESTYLE},  {"禁", RULE_RENJU},
    {"连珠", RULE_RENJU},        {"連珠", RULE_RENJU},      {"renju", RULE_RENJU},
    {"rif", RULE_RENJU},         {"soosyrv", RULE_RENJU},   {"soosorv", RULE_RENJU},
    {"soosõrv", RULE_RENJU},     {"yamaguchi", RULE_RENJU}, {"taraguchi", RULE_RENJU},
    {"tarannikov", RULE_RENJU},  {"sakata", RULE_RENJU},    {"caro-overline", RULE_CARO_OVERLINE},
    {"caro", RULE_CARO},         {"free", RULE_FREESTYLE},  {"fastgame", RULE_FREESTYLE},
    {"standard", RULE_STANDARD}, {"exact", RULE_STANDARD},
};

// Match managers write the Gomocup protocol's number.
static const Hint RULE_NUMBERS[] = {
    {"0", RULE_FREESTYLE},     {"1", RULE_STANDARD}, {"4", RULE_RENJU},
    {"8", RULE_CARO_OVERLINE}, {"9", RULE_CARO},
};

static const Hint OUTCOME_BEGINNINGS[] = {
    {"B+", OUTCOME_BLACK},    {"black", OUTCOME_BLACK}, {"1-0", OUTCOME_BLACK},
    {"1:0", OUTCOME_BLACK},   {"黑胜", OUTCOME_BLACK},  {"W+", OUTCOME_WHITE},
    {"white", OUTCOME_WHITE}, {"0-1", OUTCOME_WHITE},   {"0:1", OUTCOME_WHITE},
    {"白胜", OUTCOME_WHITE},  {"0", OUTCOME_DRAW},      {"draw", OUTCOME_DRAW},
    {"jigo", OUTCOME_DRAW},   {"1/2", OUTCOME_DRAW},    {"½", OUTCOME_DRAW},
    {"和", OUTCOME_DRAW},
};

bool hint_rule(const char *text, Rule *rule)
{
    for (size_t i = 0; i < COUNT_OF(RULE_WORDS); i++) {
        if (strcasestr(text, RULE_WORDS[i].word) != NULL) {
            *rule = (Rule)RULE_WORDS[i].meaning;
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(RULE_NUMBERS); i++) {
        if (text_is(text_trim(text_of(text)), RULE_NUMBERS[i].word)) {
            *rule = (Rule)RULE_NUMBERS[i].meaning;
            return true;
        }
    }
    return false;
}

Outcome hint_outcome(const char *text)
{
    text += strspn(text, " ");
    for (size_t i = 0; i < COUNT_OF(OUTCOME_BEGINNINGS); i++)
        if (strncasecmp(text, OUTCOME_BEGINNINGS[i].word, strlen(OUTCOME_BEGINNINGS[i].word)) == 0)
            return (Outcome)OUTCOME_BEGINNINGS[i].meaning;
    return OUTCOME_UNSTATED;
}

bool hint_take_number(const char **text, int *number)
{
    const char *start = *text;
    for (*number = 0; isdigit((unsigned char)**text); ++*text)
        if (*number < NUMBER_CEILING)
            *number = 10 * *number + (**text - '0');
    return *text > start;
}

bool hint_size(const char *text, int *width, int *height)
{
    text += strspn(text, " ");
    if (!hint_take_number(&text, width))
        return false;
    *height = *width;
    text += strspn(text, " ");
    if (*text == '\0' || strchr("xX:*", *text) == NULL)
        return true;
    text += 1 + strspn(text + 1, " ");
    return hint_take_number(&text, height);
}

const char *hint_rule_title(Rule rule)
{
    static const char *const titles[RULE_COUNT] = {"Freestyle", "Standard", "Renju", "Caro",
                                                   "Caro-overline"};
    return titles[rule];
}
