#include "clients/gomocup/openings.h"

#include <stdio.h>

#include "engine/gomoku/rules/symmetry.h"
#include "engine/gomoku/study/opening_choices.h"

enum { FIRST_STONES = 3, MAX_FIFTHS = 8 };

// An opening, played again as far as the GUI has taken it.
typedef struct {
    const GomocupSession *session;
    Opening opening;
    Position position;
    bool legal;
} Replay;

static Replay replay_begin(const GomocupSession *session, OpeningRule rule)
{
    const Position *shown = &session->position;
    Replay replay = {session, {.rule = rule}, .legal = true};
    position_init(&replay.position, shown->rule, shown->width, shown->height, BLACK);
    return replay;
}

static void replay_choice(Replay *replay, Choice choice)
{
    replay->legal = replay->legal &&
                    opening_play(&replay->opening, &replay->position, &choice).kind == FAULT_NONE;
}

static void replay_stones(Replay *replay, int count, int declared)
{
    Choice choice = {CHOICE_STONES, .count = declared, .point_count = count};
    for (int i = 0; i < count; i++)
        choice.points[i] = replay->session->stones.list[replay->position.move_count + i].point;
    replay_choice(replay, choice);
}

// Who holds which colour is the GUI's business, and changes no later step.
static void replay_keep(Replay *replay)
{
    if (replay->legal)
        replay_choice(replay,
                      (Choice){CHOICE_COLOR, opening_step(&replay->opening)->actor, 0, 0, {0}});
}

// The GUI lets its user offer mirror images, which the rule does not. One of each pair will do.
static Choice distinct_fifths(const GomocupSession *session)
{
    Symmetries symmetries = symmetries_of_position(&session->position);
    PointSet seen = {0};
    Choice offer = {.kind = CHOICE_FIFTHS};
    for (Point point = 0; point < (Point)POINT_LIMIT && offer.point_count < MAX_FIFTHS; point++) {
        if (!point_set_has(&session->fifths, point) ||
            point_set_has(&seen, symmetries_canonical(&symmetries, point)))
            continue;
        point_set_add(&seen, symmetries_canonical(&symmetries, point));
        offer.points[offer.point_count++] = point;
    }
    return offer;
}

static Replay replay_soosyrv(const GomocupSession *session, GomocupAction step)
{
    Replay replay = replay_begin(session, OPENING_SOOSYRV8);
    Choice offer = distinct_fifths(session);
    if (session->stones.count >= FIRST_STONES)
        replay_stones(&replay, FIRST_STONES, 0);
    if (session->stones.count > FIRST_STONES) {
        replay_keep(&replay);
        replay_stones(&replay, 1,
                      step == YIXIN_SOOSYRV_PICK ? offer.point_count : session->argument);
    }
    if (step != YIXIN_SOOSYRV_OPEN && step != YIXIN_SOOSYRV_SWAP)
        replay_keep(&replay);
    if (step == YIXIN_SOOSYRV_PICK)
        replay_choice(&replay, offer);
    return replay;
}

// False, having said so, if the stones or the board break the opening's rule.
static bool choose(const Brain *brain, GomocupSession *session, const Replay *replay,
                   Choice *choice)
{
    const OpeningTable *table = opening_table(replay->opening.rule);
    const Position *position = &replay->position;
    bool has_centre = position->width % 2 == 1 && position->height % 2 == 1;
    if (position->width < table->min_side || position->height < table->min_side ||
        (table->needs_centre && !has_centre)) {
        printf("ERROR this opening needs a board with %ssides of at least %d\n",
               table->needs_centre ? "odd " : "", table->min_side);
        return false;
    }
    if (!replay->legal) {
        puts("ERROR those stones break the opening's rule");
        return false;
    }
    Turn turn;
    brain_begin_turn(brain, session, &turn);
    turn.limits.exclude = NULL;
    *choice = opening_choose(brain->searcher, &replay->opening, position, &turn.limits);
    return true;
}

static void print_point(const char *words, Point point)
{
    printf("MESSAGE %s %d %d\n", words, point_x(point), point_y(point));
}

static void place_stones(GomocupSession *session, const char *rule, const Choice *choice)
{
    for (int i = 0; i < choice->point_count; i++) {
        Point point = choice->points[i];
        stones_add(&session->stones, point, OWNER_BRAIN);
        printf("MESSAGE %s MOVE%d %d %d", rule, session->stones.count, point_x(point),
               point_y(point));
        if (choice->count)
            printf(" %d", choice->count);
        putchar('\n');
    }
    stones_alternate(&session->stones);
    stones_change_sides(&session->stones);
}

void openings_swap2(const Brain *brain, GomocupSession *session)
{
    int stones = session->stones.count;
    Replay replay = replay_begin(session, OPENING_SWAP2);
    if (stones >= FIRST_STONES)
        replay_stones(&replay, FIRST_STONES, 0);
    if (stones > FIRST_STONES)
        replay_stones(&replay, stones - FIRST_STONES, 0);
    Choice choice;
    if (!choose(brain, session, &replay, &choice))
        return;
    if (choice.kind == CHOICE_STONES) {
        place_stones(session, "SWAP2", &choice);
        return;
    }
    printf("MESSAGE SWAP2 SWAP%d %s\n", stones == FIRST_STONES ? 1 : 2,
           choice.color == BLACK ? "YES" : "NO");
    if (choice.color == BLACK)
        stones_change_sides(&session->stones);
}

void openings_soosyrv(const Brain *brain, GomocupSession *session, GomocupAction step)
{
    Replay replay = replay_soosyrv(session, step);
    Choice choice;
    if (!choose(brain, session, &replay, &choice))
        return;
    if (choice.kind == CHOICE_STONES) {
        place_stones(session, "SOOSORV", &choice);
    } else if (choice.kind == CHOICE_COLOR) {
        printf("MESSAGE SOOSORV SWAP%d %c\n", session->stones.count == FIRST_STONES ? 1 : 2,
               choice_swaps(&choice, opening_step(&replay.opening)->actor) ? 'Y' : 'N');
    } else if (choice.kind == CHOICE_FIFTHS) {
        puts("MESSAGE SOOSORV MOVE5 REFRESH");
        for (int i = 0; i < choice.point_count; i++)
            print_point("SOOSORV MOVE5", choice.points[i]);
        puts("MESSAGE SOOSORV MOVE5 DONE");
    } else {
        print_point("SOOSORV MOVE5C", choice.points[0]);
    }
}
