#include "protocol/trees/opening.h"

#include <ctype.h>
#include <string.h>

#include "engine/common/numbers.h"
#include "engine/gomoku/rules/opening_names.h"
#include "protocol/trees/properties.h"

enum { FIFTH = 5 };

// The first of a rule's titles is written, and the first that a record has counts.
static const struct {
    OpeningRule rule;
    const char *title;
} TITLES[] = {
    {OPENING_SWAP2, "Swap2"},
    {OPENING_SWAP2, "Swap-2"},
    {OPENING_SWAP1, "Swap1"},
    {OPENING_SWAP1, "Swap-1"},
    {OPENING_SWAP, "Swap"},
    {OPENING_LONG_PRO, "Long-Pro"},
    {OPENING_PRO, "Pro"},
    {OPENING_YAMAGUCHI, "Yamaguchi"},
    {OPENING_SOOSYRV8, "Soosyrv-8"},
    {OPENING_SOOSYRV8, "Soosorv-8"},
    {OPENING_SOOSYRV8, "Soosõrv-8"},
    {OPENING_TARANNIKOV, "Tarannikov"},
    {OPENING_TARAGUCHI10, "Taraguchi-10"},
    {OPENING_BALANCED, "Balanced"},
    {OPENING_RIF, "RIF"}, // last, as it is also the federation whose rules the others are
    {OPENING_NONE, NULL},
};

const char *opening_title(const char *name)
{
    int rule = text_find(text_of(name), OPENING_RULE_NAMES);
    for (int i = 0; TITLES[i].title != NULL; i++)
        if ((int)TITLES[i].rule == rule)
            return TITLES[i].title;
    return name;
}

// In any letter case, and with a space or nothing for its hyphen.
static bool begins_with_title(const char *text, const char *title)
{
    for (; *title != '\0'; title++) {
        if (*title == '-')
            text += *text == '-' || *text == ' ';
        else if (tolower((unsigned char)*text++) != tolower((unsigned char)*title))
            return false;
    }
    return !isalnum((unsigned char)*text);
}

static OpeningRule rule_named_in(const char *text)
{
    for (int i = 0; text != NULL && TITLES[i].title != NULL; i++)
        for (const char *word = text; *word != '\0'; word++)
            if ((word == text || !isalnum((unsigned char)word[-1])) &&
                begins_with_title(word, TITLES[i].title))
                return TITLES[i].rule;
    return OPENING_NONE;
}

OpeningRule tree_opening_rule(const MoveTree *tree)
{
    OpeningRule rule = rule_named_in(tree_game_value(tree, "RU"));
    // ORC Game Center's title is the players, who may be Yamaguchi, and then ": RIF rule".
    const char *title = tree_game_value(tree, "GN");
    const char *ending = title != NULL ? strrchr(title, ':') : NULL;
    return rule == OPENING_NONE && ending && strstr(ending, " rule") ? rule_named_in(ending) : rule;
}

static void add_fifth(Choice *offer, Point point)
{
    PointSet offered = choice_points(offer);
    if (point >= 0 && !point_set_has(&offered, point) && offer->point_count < OPENING_MAX_FIFTHS)
        offer->points[offer->point_count++] = point;
}

Choice tree_fifths(const MoveTree *tree, const Position *position)
{
    Choice offer = {.kind = CHOICE_FIFTHS};
    for (NodeIndex node = TREE_ROOT; node != NO_NODE; node = tree->nodes[node].first_child)
        for (const TreeProperty *property = tree_first_property(tree, node); property != NULL;
             property = tree_next_property(tree, property))
            if (strcmp(property->name, "FA") == 0 || strcmp(property->name, "5A") == 0)
                add_fifth(&offer, sgf_point_parse(text_trim(text_of(tree_text(tree, property))),
                                                  position->width, position->height));
    if (offer.point_count > 0 && position->move_count >= FIFTH)
        add_fifth(&offer, position->moves[FIFTH - 1]);
    return offer;
}

static void set_if_unsaid(MoveTree *tree, const char *name, const char *first, const char *between,
                          const char *second)
{
    Buffer value = {0};
    buffer_printf(&value, "%s%s%s", first, between, second);
    if (tree_game_value(tree, name) == NULL)
        tree_set(tree, TREE_ROOT, name, buffer_text(&value));
    buffer_free(&value);
}

void tree_set_opening_rule(MoveTree *tree, const char *rule_title, OpeningRule opening)
{
    for (int i = 0; TITLES[i].title != NULL; i++)
        if (TITLES[i].rule == opening)
            set_if_unsaid(tree, "RU", rule_title, ", ", TITLES[i].title);
}

void tree_set_opening_name(MoveTree *tree, const Position *position)
{
    const NamedOpening *named = named_opening_of(position);
    if (named != NULL)
        set_if_unsaid(tree, "ON", named->code, " ", named->name);
}

void tree_add_fifths(MoveTree *tree, const Position *position, const Point *fifths, int count)
{
    for (int i = 0; i < count; i++)
        tree_add_point(tree, int_min(FIFTH, position->move_count), "FA", fifths[i],
                       position->height, NULL);
}
