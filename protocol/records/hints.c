#include "protocol/records/hints.h"

#include <assert.h>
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
    {"B+", OUTCOME_BLACK},     {"black", OUTCOME_BLACK}, {"1-0", OUTCOME_BLACK},
    {"1:0", OUTCOME_BLACK},    {"黑胜", OUTCOME_BLACK},  {"W+", OUTCOME_WHITE},
    {"white", OUTCOME_WHITE},  {"0-1", OUTCOME_WHITE},   {"0:1", OUTCOME_WHITE},
    {"白胜", OUTCOME_WHITE},   {"0", OUTCOME_DRAW},      {"draw", OUTCOME_DRAW},
    {"jigo", OUTCOME_DRAW},    {"1/2", OUTCOME_DRAW},    {"½", OUTCOME_DRAW},
    {"和", OUTCOME_DRAW},      {"平", OUTCOME_DRAW},     {"先手胜", OUTCOME_BLACK},
    {"后手胜", OUTCOME_WHITE},
};

// What may follow a colour, as in "B+Draw" or "Black resigned", and change its meaning.
static const char *const DRAW_WORDS[] = {"draw", "jigo", "和", NULL};
static const char *const VOID_WORDS[] = {"void", "unknown", "to move", "to play", NULL};
static const char *const LOSS_WORDS[] = {"resign", "lose", "lost", "forfeit", "timed", "ran", NULL};

static bool begins_with_any(const char *text, const char *const *words)
{
    while (*words != NULL && strncasecmp(text, *words, strlen(*words)) != 0)
        words++;
    return *words != NULL;
}

static Outcome qualified(Outcome winner, const char *beginning, const char *rest)
{
    rest += strspn(rest, " ");
    if (begins_with_any(rest, DRAW_WORDS))
        return OUTCOME_DRAW;
    if (begins_with_any(rest, VOID_WORDS))
        return OUTCOME_UNSTATED;
    bool is_subject = strchr(beginning, '+') == NULL && isalpha((unsigned char)*beginning);
    return is_subject && begins_with_any(rest, LOSS_WORDS) ? (Outcome)color_other((Color)winner)
                                                           : winner;
}

bool hint_rule(const char *text, Rule *rule)
{
    // As in "Standard, Soosyrv-8", where the opening is not played under its usual rule.
    Text before_comma = {text, strcspn(text, ",")};
    for (Rule each = 0; each < RULE_COUNT; each++) {
        if (text[before_comma.length] == ',' && text_is(before_comma, hint_rule_title(each))) {
            *rule = each;
            return true;
        }
    }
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
    for (size_t i = 0; i < COUNT_OF(OUTCOME_BEGINNINGS); i++) {
        const char *word = OUTCOME_BEGINNINGS[i].word;
        Outcome outcome = (Outcome)OUTCOME_BEGINNINGS[i].meaning;
        if (strncasecmp(text, word, strlen(word)) == 0)
            return outcome == OUTCOME_DRAW ? outcome
                                           : qualified(outcome, word, text + strlen(word));
    }
    return OUTCOME_UNSTATED;
}

const char *hint_outcome_text(Outcome outcome)
{
    static const char *const TEXTS[] = {"B+", "W+", "0"};
    assert(outcome != OUTCOME_UNSTATED);
    return TEXTS[outcome];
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
