// Has the referee play a draft's main line, and settles its size, its rule and its faults.

#include <stdio.h>

#include "engine/common/numbers.h"
#include "engine/gomoku/rules/notation.h"
#include "protocol/gomoku/position.h"
#include "protocol/records/draft.h"
#include "protocol/records/hints.h"
#include "protocol/records/losses.h"
#include "protocol/text/memory.h"
#include "protocol/trees/properties.h"

// Only where rows count from the bottom does a larger board leave every point's name as it is.
static void settle_size(Draft *draft)
{
    if (draft->reading->size != 0)
        draft->width = draft->height = draft->reading->size;
    if (draft->width != 0)
        return;
    int reach = 0;
    for (int i = 0; i < draft->move_count && !draft->rows_from_top; i++)
        reach = int_max(reach, int_max(draft->moves[i].x, draft->moves[i].y) + 1);
    bool large = reach > BOARD_DEFAULT_SIDE && reach <= LARGE_BOARD_SIDE;
    draft->width = draft->height = large ? LARGE_BOARD_SIDE : BOARD_DEFAULT_SIDE;
    if (large)
        notes_add(&draft->record.notes,
                  "The moves do not fit 15x15, so the board is taken as 20x20.");
}

// POINT_NONE if it is off the board.
static Point point_of(const Draft *draft, const Written *written)
{
    if (written->is_pass)
        return POINT_PASS;
    if (written->x < 0 || written->x >= draft->width || written->y < 0 ||
        written->y >= draft->height)
        return POINT_NONE;
    return point_at(written->x, draft->rows_from_top ? draft->height - 1 - written->y : written->y);
}

static bool refuse_off_board(const Draft *draft, const Written *written, const char *what)
{
    char place[sizeof "column -2147483648, row -2147483648"];
    if (draft->rows_from_top)
        snprintf(place, sizeof place, "column %d, row %d", written->x + 1, written->y + 1);
    else
        snprintf(place, sizeof place, "%c%d", 'a' + written->x, written->y + 1);
    return draft_refuse(draft, written->line, "%s (%s) is off the %dx%d board; size sets another",
                        what, place, draft->width, draft->height);
}

// A later stone replaces an earlier one, as in an editor.
static bool set_up(const Draft *draft, Rule rule, Position *position)
{
    Color cells[POINT_LIMIT];
    for (int point = 0; point < POINT_LIMIT; point++)
        cells[point] = NO_COLOR;
    for (const Written *stone = draft->stones; stone < draft->stones + draft->stone_count;
         stone++) {
        if (point_of(draft, stone) < 0)
            return refuse_off_board(draft, stone, "a set-up stone");
        cells[point_of(draft, stone)] = stone->color;
    }
    int counts[NO_COLOR + 1] = {0};
    for (int point = 0; point < POINT_LIMIT; point++)
        counts[cells[point]]++;
    Color by_count = counts[BLACK] == counts[WHITE] + 1 ? WHITE : BLACK;
    position_init(position, rule, draft->width, draft->height,
                  draft->first != NO_COLOR ? draft->first : by_count);
    for (int point = 0; point < POINT_LIMIT; point++)
        if (cells[point] != NO_COLOR)
            position_set_up(position, (Point)point, cells[point]);
    return position_finish_set_up(position) ||
           draft_refuse(draft, draft->stones[0].line, "both colours are set up with a five");
}

// Plays as many of the moves as the rule allows.
static bool replay(const Draft *draft, Rule rule, Position *position)
{
    if (!set_up(draft, rule, position))
        return false;
    for (int i = 0; i < draft->move_count; i++) {
        Point move = point_of(draft, &draft->moves[i]);
        if (move == POINT_NONE || position_play(position, move) != MOVE_LEGAL)
            break;
    }
    return true;
}

static bool stops_at_foul(const Draft *draft, const Position *position)
{
    if (position->move_count == draft->move_count)
        return false;
    Point next = point_of(draft, &draft->moves[position->move_count]);
    return next != POINT_NONE && position_check(position, next) == MOVE_FORBIDDEN;
}

// Takes the rule under which the game goes furthest, and then the one under which it ends.
static void guess_rule(Draft *draft)
{
    static const Rule RULES[] = {RULE_FREESTYLE, RULE_STANDARD, RULE_CARO};
    Position *best = &draft->record.position;
    draft->record.rule_guessed = true;
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        bool whole = best->move_count == draft->move_count;
        Position next;
        if (whole && (best->ending != ENDING_NONE || best->rule == RULE_FREESTYLE))
            return;
        if (RULES[i] != best->rule && replay(draft, RULES[i], &next) &&
            (next.move_count > best->move_count ||
             (whole && next.move_count == best->move_count && next.ending != ENDING_NONE)))
            *best = next;
    }
}

static bool explain_unplayed_moves(Draft *draft)
{
    GameRecord *record = &draft->record;
    int played = record->position.move_count;
    const Written *next = &draft->moves[played];
    Point move = point_of(draft, next);
    char name[POINT_NAME_SIZE];
    char what[sizeof "move -2147483648"];
    snprintf(what, sizeof what, "move %d", played + 1);

    if (record->position.ending != ENDING_NONE) {
        notes_add(&record->notes, "The game ends with move %d; the %d after it are %s.", played,
                  draft->move_count - played, draft_fate(draft));
    } else if (move == POINT_NONE) {
        return refuse_off_board(draft, next, what);
    } else if (played + 1 == draft->move_count && stops_at_foul(draft, &record->position)) {
        notes_add(&record->notes, "Black's last move, %s, is forbidden and loses; it is %s.",
                  point_name(move, name), draft_fate(draft));
        record->result = OUTCOME_WHITE;
    } else {
        Error cause;
        position_play_or_refuse(&record->position, move, NULL, &cause);
        if (!draft->reading->keeps_tree || !draft->from_tree) // in a plain list it is a slip
            return draft_refuse(draft, next->line, "%s: %s", what, cause.message);
        notes_add(&record->notes, "From %s the main line is only in the tree: %s.", what,
                  cause.message);
    }
    return true;
}

// Gives the tree of a single line what could not be known until now.
static void complete_tree(Draft *draft)
{
    MoveTree *tree = draft->tree;
    GameRecord *record = &draft->record;
    for (int i = 0; i < draft->move_count; i++) {
        TreeNode *node = &tree->nodes[i + 1];
        node->move = point_of(draft, &draft->moves[i]);
        node->color = node->move == POINT_NONE ? NO_COLOR : position_mover(&record->position, i);
        record->notes.lossy |= node->move == POINT_NONE;
    }
    tree_add_set_up(tree, &record->position);
    for (Color color = BLACK; color <= WHITE; color++)
        if (record->names[color][0] != '\0')
            tree_set(tree, TREE_ROOT, color == BLACK ? "PB" : "PW", record->names[color]);
    if (record->result != OUTCOME_UNSTATED)
        tree_set(tree, TREE_ROOT, "RE", hint_outcome_text(record->result));
}

bool draft_finish(Draft *draft)
{
    Reading *reading = draft->reading;
    GameRecord *record = &draft->record;
    const Position *position = &record->position;
    if (reading->game_count == RECORD_MAX_GAMES)
        return refuse(&reading->error, ERROR_TOO_LARGE, NULL,
                      "a file may hold %d games at most: split it", RECORD_MAX_GAMES);
    settle_size(draft);
    if (!draft_may_go_on(draft) ||
        !replay(draft, reading->has_rule ? reading->rule : draft->rule, &record->position))
        return false;

    // Renju lets a game go on past a foul that white does not claim; our referee cannot.
    bool foul_stood =
        position->move_count + 1 < draft->move_count && stops_at_foul(draft, position);
    if (foul_stood && !reading->has_rule)
        notes_add(&record->notes,
                  "Move %d is forbidden in renju, so the game is read without fouls.",
                  position->move_count + 1);
    if (!reading->has_rule && (foul_stood || !draft->has_rule))
        guess_rule(draft);
    if (position->move_count < draft->move_count && !explain_unplayed_moves(draft))
        return false;

    if (!draft->from_tree)
        complete_tree(draft);
    if (!reading->keeps_tree)
        losses_note_unread(record);
    for (int i = 0; i < reading->file_notes.count; i++)
        notes_add(&record->notes, "%s", reading->file_notes.each[i]);
    record->notes.lossy |= reading->file_notes.lossy;

    if (position->ending != ENDING_NONE)
        record->result = OUTCOME_UNSTATED;
    reading->game_count++;
    reading->on_game(reading->context, record);
    return true;
}
