// Reads the game out of a tree: its first branch at every fork, and the properties along it.

#include <string.h>

#include "protocol/records/draft.h"
#include "protocol/records/hints.h"
#include "protocol/trees/properties.h"

// What sites write in place of a point when a player gives up, or changes colour.
static const char *const DEFEATS[] = {"resign", "resigns", "timeout", "time", "forfeit", NULL};
static const char *const NON_MOVES[] = {"swap", "draw", NULL};

// A B or W that is still a property names no point of the board.
static bool use_odd_move(Draft *draft, Color color, Text value, int line)
{
    PointBlock block;
    if (value.length == 2 && block_parse(value, &block))
        return draft_add_turn(draft, color, (Written){block.left, block.top, .line = line});
    if (text_find(value, DEFEATS) >= 0) {
        if (draft->record.result == OUTCOME_UNSTATED)
            draft->record.result = (Outcome)color_other(color);
        return true;
    }
    return text_find(value, NON_MOVES) >= 0 ||
           draft_refuse(draft, line,
                        "move %d: \"%.*s\" is not a point: SGF has two letters, like hh",
                        draft->move_count + 1, TEXT_QUOTE(value));
}

static bool add_stones(Draft *draft, Color color, Text value, int line)
{
    PointBlock block;
    if (!block_parse(value, &block))
        return draft_refuse(draft, line, "the set-up stone \"%.*s\" is not a point",
                            TEXT_QUOTE(value));
    for (int x = block.left; x <= block.right; x++)
        for (int y = block.top; y <= block.bottom; y++)
            if (!draft_add_stone(draft, (Written){x, y, line, .color = color}))
                return false;
    return true;
}

// Sets `*edits` at an edit of the board in mid-game, which a position cannot follow.
static bool use_node(Draft *draft, NodeIndex index, bool *edits)
{
    static const char *const MOVES[] = {"B", "W", NULL};
    static const char *const STONES[] = {"AB", "AW", "AE", NULL};
    const MoveTree *tree = draft->tree;
    const TreeNode *node = &tree->nodes[index];
    Written move = {point_x(node->move), draft->height - 1 - point_y(node->move), node->line,
                    .is_pass = node->move == POINT_PASS};
    bool good = node->move == POINT_NONE || draft_add_turn(draft, (Color)node->color, move);

    // A move comes before its node's other properties, even one that names no point.
    for (const TreeProperty *property = tree_first_property(tree, index); good && property != NULL;
         property = tree_next_property(tree, property)) {
        int color = text_find(text_of(property->name), MOVES);
        if (color >= 0)
            good = use_odd_move(draft, (Color)color, text_trim(text_of(tree_text(tree, property))),
                                node->line);
    }
    for (const TreeProperty *property = tree_first_property(tree, index);
         good && !*edits && property != NULL; property = tree_next_property(tree, property)) {
        Text name = text_of(property->name);
        Text value = text_trim(text_of(tree_text(tree, property)));
        int stone = value.length > 0 ? text_find(name, STONES) : -1;
        if (stone >= 0 && draft->move_count > 0)
            *edits = true;
        else if (stone >= 0)
            good = add_stones(draft, (Color)stone, value, node->line);
        else if (text_is(name, "PL") && draft->move_count == 0)
            draft->first = strpbrk(tree_text(tree, property), "Ww2") != NULL ? WHITE : BLACK;
    }
    return good;
}

static const char *game_value(const Draft *draft, const char *name)
{
    const char *value = tree_game_value(draft->tree, name);
    return value != NULL ? value : "";
}

// ORC Game Center has no RU, and ends the game's name like this: "Bo-Ann(B) : RIF rule".
static bool rule_in_title(const char *title, Rule *rule)
{
    const char *end = strrchr(title, ':');
    return end != NULL && strcasestr(end, " rule") != NULL && hint_rule(end, rule);
}

static void use_information(Draft *draft)
{
    static const char *const GOMOKU_NUMBERS[] = {"4", "1", "5", "", NULL};
    GameRecord *record = &draft->record;
    record_set_name(record, BLACK, text_of(game_value(draft, "PB")));
    record_set_name(record, WHITE, text_of(game_value(draft, "PW")));
    record->result = hint_outcome(game_value(draft, "RE"));
    draft->has_rule = draft->has_rule || hint_rule(game_value(draft, "RU"), &draft->rule) ||
                      rule_in_title(game_value(draft, "GN"), &draft->rule);
    if (text_find(text_trim(text_of(game_value(draft, "GM"))), GOMOKU_NUMBERS) < 0)
        notes_add(&record->notes, "Its GM says that this record is of another game.");
}

bool draft_take_main_line(Draft *draft)
{
    draft->from_tree = draft->rows_from_top = true;
    use_information(draft);
    bool edits = false;
    for (NodeIndex node = TREE_ROOT; node != NO_NODE && !edits;
         node = draft->tree->nodes[node].first_child)
        if (!use_node(draft, node, &edits))
            return false;
    if (edits)
        notes_add(&draft->record.notes,
                  "After move %d the board is edited in mid-game; the rest is %s.",
                  draft->move_count, draft_fate(draft));
    return true;
}
