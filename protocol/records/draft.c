#include "protocol/records/draft.h"

#include <stdarg.h>
#include <stdio.h>

#include "engine/common/numbers.h"
#include "protocol/records/hints.h"
#include "protocol/text/memory.h"
#include "protocol/trees/properties.h"

enum { NODES_BETWEEN_POLLS = 4096 };

void draft_init(Draft *draft, Reading *reading, bool rows_from_top)
{
    draft->reading = reading;
    draft->tree = &reading->tree;
    draft->from_tree = false;
    tree_clear(draft->tree);
    draft->record = (GameRecord){.result = OUTCOME_UNSTATED, .tree = draft->tree};
    draft->width = draft->height = draft->stone_count = draft->move_count = 0;
    draft->rows_from_top = rows_from_top;
    draft->has_rule = false;
    draft->rule = RULE_FREESTYLE;
    draft->first = NO_COLOR;
}

bool draft_refuse(const Draft *draft, int line, const char *format, ...)
{
    Reading *reading = draft->reading;
    char cause[sizeof reading->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (line == 0)
        return refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL, "%s", cause);
    if (reading->game_count == 0)
        return refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL, "line %d: %s", line, cause);
    return refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL, "game %d, line %d: %s",
                  reading->game_count + 1, line, cause);
}

bool draft_set_size(Draft *draft, const char *text, int line)
{
    if (draft->reading->size != 0)
        return true;
    if (hint_size(text, &draft->width, &draft->height) &&
        int_min(draft->width, draft->height) >= BOARD_MIN_SIDE &&
        int_max(draft->width, draft->height) <= BOARD_MAX_SIDE)
        return true;
    return draft_refuse(draft, line, "the board's size must be from %d to %d, not \"%.*s\"",
                        BOARD_MIN_SIDE, BOARD_MAX_SIDE, TEXT_QUOTE(text_of(text)));
}

static bool refuse_too_many(Draft *draft, int line, const char *what)
{
    draft_refuse(draft, line, "there are more %s than any board can hold", what);
    draft->reading->error.code = ERROR_TOO_LARGE;
    return false;
}

bool draft_may_go_on(const Draft *draft)
{
    Reading *reading = draft->reading;
    return !control_expired(&reading->control) ||
           refuse(&reading->error, ERROR_CANCELLED, NULL, "the reading was stopped");
}

bool draft_add_node(Draft *draft, NodeIndex *node, int line)
{
    Reading *reading = draft->reading;
    if (++reading->node_total > TREE_MAX_NODES)
        return refuse(&reading->error, ERROR_TOO_LARGE, NULL,
                      "a file may hold %d moves and other nodes at most: split it", TREE_MAX_NODES);
    *node = tree_add_node(draft->tree, *node, NO_COLOR, POINT_NONE);
    draft->tree->nodes[*node].line = line;
    return reading->node_total % NODES_BETWEEN_POLLS != 0 || draft_may_go_on(draft);
}

bool draft_count_values(Reading *reading, int count)
{
    reading->value_total += count;
    return reading->value_total <= TREE_MAX_VALUES ||
           refuse(&reading->error, ERROR_TOO_LARGE, NULL,
                  "a file may hold %d comments, labels, set-up stones and other values at most: "
                  "split it",
                  TREE_MAX_VALUES);
}

bool draft_add_value(Draft *draft, NodeIndex node, const char *name, Text value)
{
    MoveTree *tree = draft->tree;
    tree_add(tree, node, name, value);
    const char *kept = tree_text(tree, &tree->properties[tree->property_count - 1]);
    return draft_count_values(draft->reading, property_weight(name, kept));
}

const char *draft_fate(const Draft *draft)
{
    return draft->reading->keeps_tree ? "only in the tree" : "left out";
}

bool draft_add_stone(Draft *draft, Written stone)
{
    if (draft->stone_count == (int)COUNT_OF(draft->stones))
        return refuse_too_many(draft, stone.line, "set-up stones");
    draft->stones[draft->stone_count++] = stone;
    return draft->from_tree || draft_count_values(draft->reading, 1);
}

bool draft_add_move(Draft *draft, Written move)
{
    if (draft->move_count == POSITION_MAX_MOVES)
        return refuse_too_many(draft, move.line, "moves");
    NodeIndex last = draft->move_count;
    draft->moves[draft->move_count++] = move;
    return draft->from_tree || draft_add_node(draft, &last, move.line);
}

bool draft_add_turn(Draft *draft, Color color, Written move)
{
    if (draft->move_count == 0)
        draft->first = color;
    bool in_turn = (color == draft->first) == (draft->move_count % 2 == 0);
    return (in_turn || draft_add_move(draft, (Written){.line = move.line, .is_pass = true})) &&
           draft_add_move(draft, move);
}

bool draft_cut_off(Draft *draft, int line)
{
    if (draft->move_count + draft->stone_count + draft->reading->game_count == 0)
        return draft_refuse(draft, line, "the record is cut off before its first move");
    notes_add_loss(&draft->record.notes, "The record is cut off on line %d, after move %d.", line,
                   draft->move_count);
    return true;
}
