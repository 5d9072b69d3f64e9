#include "protocol/records/draft.h"

#include <stdarg.h>
#include <stdio.h>

#include "engine/common/numbers.h"
#include "engine/gomoku/rules/notation.h"
#include "protocol/gomoku/position.h"
#include "protocol/records/hints.h"
#include "protocol/text/memory.h"

enum { LARGE_BOARD_SIDE = 20 };

void draft_init(Draft *draft, Reading *reading, bool rows_from_top)
{
    draft->reading = reading;
    draft->record = (Record){.result = OUTCOME_UNSTATED};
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

bool draft_add_stone(Draft *draft, Written stone)
{
    if (draft->stone_count == (int)COUNT_OF(draft->stones))
        return refuse_too_many(draft, stone.line, "set-up stones");
    draft->stones[draft->stone_count++] = stone;
    return true;
}

bool draft_add_move(Draft *draft, Written move)
{
    if (draft->move_count == POSITION_MAX_MOVES)
        return refuse_too_many(draft, move.line, "moves");
    draft->moves[draft->move_count++] = move;
    return true;
}

bool draft_cut_off(Draft *draft, int line)
{
    if (draft->move_count + draft->stone_count + draft->reading->game_count == 0)
        return draft_refuse(draft, line, "the record is cut off before its first move");
    record_add_note(&draft->record, "The record is cut off on line %d, after %d moves.", line,
                    draft->move_count);
    return true;
}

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
        record_add_note(&draft->record,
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
    Record *record = &draft->record;
    int played = record->position.move_count;
    const Written *next = &draft->moves[played];
    Point move = point_of(draft, next);
    char name[POINT_NAME_SIZE];
    char what[sizeof "move -2147483648"];
    snprintf(what, sizeof what, "move %d", played + 1);

    if (record->position.ending != ENDING_NONE) {
        record_add_note(record, "The game ends with move %d; the %d after it are left out.", played,
                        draft->move_count - played);
    } else if (move == POINT_NONE) {
        return refuse_off_board(draft, next, what);
    } else if (played + 1 == draft->move_count && stops_at_foul(draft, &record->position)) {
        record_add_note(record, "Black's last move, %s, is forbidden and loses; it is left out.",
                        point_name(move, name));
        record->result = OUTCOME_WHITE;
    } else {
        Error cause;
        position_play_or_refuse(&record->position, move, NULL, &cause);
        return draft_refuse(draft, next->line, "%s: %s", what, cause.message);
    }
    return true;
}

bool draft_finish(Draft *draft)
{
    Reading *reading = draft->reading;
    Record *record = &draft->record;
    const Position *position = &record->position;
    if (reading->game_count == RECORD_MAX_GAMES)
        return refuse(&reading->error, ERROR_TOO_LARGE, NULL,
                      "a file may hold %d games at most: split it", RECORD_MAX_GAMES);
    settle_size(draft);
    if (!replay(draft, reading->has_rule ? reading->rule : draft->rule, &record->position))
        return false;

    // Renju lets a game go on past a foul that white does not claim; our referee cannot.
    bool foul_stood =
        position->move_count + 1 < draft->move_count && stops_at_foul(draft, position);
    if (foul_stood && !reading->has_rule)
        record_add_note(record, "Move %d is forbidden in renju, so the game is read without fouls.",
                        position->move_count + 1);
    if (!reading->has_rule && (foul_stood || !draft->has_rule))
        guess_rule(draft);
    if (position->move_count < draft->move_count && !explain_unplayed_moves(draft))
        return false;

    if (position->ending != ENDING_NONE)
        record->result = OUTCOME_UNSTATED;
    reading->game_count++;
    reading->on_game(reading->context, record);
    return true;
}
