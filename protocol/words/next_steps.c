#include "protocol/words/next_steps.h"

#include <string.h>

#include "protocol/text/memory.h"

static const char TO_FIND_A_GAME[] = "\"games\" lists the public games, for \"join GAME\" or "
                                     "\"watch GAME\"; a friend's invitation is "
                                     "\"join GAME INVITE\", and \"new human\" makes one.";

// Each holds whatever the cause of the refusal. The first row that fits is taken.
static const struct {
    const char *op_prefix;
    ErrorCode code; // ERROR_NONE for any
    const char *sentence;
} STEPS[] = {
    {"game.join", ERROR_NOT_FOUND, TO_FIND_A_GAME},
    {"game.join", ERROR_NOT_ALLOWED, TO_FIND_A_GAME},
    {"game.watch", ERROR_NOT_FOUND, TO_FIND_A_GAME},
    {"game.offer", ERROR_NOT_ALLOWED,
     "\"board\" shows the game, \"resign\" gives it up, and \"new\" starts another."},
    {"game.answer", ERROR_NOT_ALLOWED, "\"board\" shows the game, and \"new\" starts another."},
    {"game.choose", ERROR_NOT_ALLOWED,
     "\"board\" shows what is due; \"new white\" starts a game as white."},
    {"game.move", ERROR_OCCUPIED, "Type another point; \"board\" shows those that are free."},
    {"game.new", ERROR_GAME_OVER, NULL},
    {"game.", ERROR_GAME_OVER, "\"new\" starts another, and \"review\" goes through this one."},
    {"player.login", ERROR_NOT_ALLOWED,
     "\"login SECRET\" takes the secret that \"signup NAME\" printed, not a name; \"new\" plays "
     "without either."},
    {"player.get", ERROR_NOT_FOUND, "\"players\" lists them, and \"new human\" invites anyone."},
    {"job.", ERROR_NONE, "\"jobs\" lists your counts and searches."},
    {"tournament.start", ERROR_NOT_FOUND, "\"tournaments\" lists them, and \"new\" starts a game."},
    {"tournament.", ERROR_NOT_FOUND, "\"tournaments\" lists them."},
};

const char *next_step_after(const char *op, ErrorCode code)
{
    for (size_t i = 0; i < COUNT_OF(STEPS); i++)
        if ((STEPS[i].code == ERROR_NONE || STEPS[i].code == code) &&
            strncmp(op, STEPS[i].op_prefix, strlen(STEPS[i].op_prefix)) == 0)
            return STEPS[i].sentence;
    return NULL;
}
