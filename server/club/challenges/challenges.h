// Open challenges. They last only while their makers are online, so they are never stored.
// Loop thread only.
#pragma once

#include "engine/gomoku/rules/types.h"
#include "server/club/common/club.h"

// Those that this player made or may accept, oldest first. NO_PLAYER sees those that are to anyone.
json_t *challenges_to_json(const Club *club, int64_t player);

// Ends those that this player has made; and, if it is not coming back, those made to it.
void challenges_lapse(Club *club, int64_t player, bool for_good);

// The rest is for server/club/challenges/.

typedef struct {
    Name name; // first, for the index
    int64_t from;
    int64_t to;         // NO_PLAYER for anyone
    json_t *fields;     // as replies have it, its terms among them
    int64_t players[2]; // by Color, while its game is being made; else NO_PLAYER
    Link link;
} Challenge;

// Takes the reference to `fields`, and adds its name, its status and its players to them.
Challenge *challenge_add(Club *club, const Player *from, const Player *to, json_t *fields);

int64_t challenges_count_made_by(const Club *club, int64_t player);

static inline bool challenge_is_taken(const Challenge *challenge)
{
    return challenge->players[BLACK] != NO_PLAYER;
}

// To its maker and whoever may accept it. `except` will be told by its reply, or is NULL.
void challenge_announce(const Club *club, const Challenge *challenge, const Session *except);

// Announces its end and frees it. Returns its fields.
json_t *challenge_close(Club *club, Challenge *challenge, const char *status,
                        const Session *except);

// Frees it without a word.
void challenge_discard(Club *club, Challenge *challenge);
