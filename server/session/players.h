// Every player, and the sessions that are signed in as each. It mirrors the store: the club changes
// it once a change is on the disk. Seats and sessions hold ids, so a deleted player leaves no name
// behind. The directory owns its players. Loop thread only, once the server has started.
#pragma once

#include <uv.h>

#include "server/base/list.h"
#include "server/base/secret.h"

// The levels are the first players: level 4 is player 4.
enum { NO_PLAYER = 0, LEVEL_PLAYERS = 10 };

typedef struct Player {
    int64_t id; // never used again
    char *name;
    char *key;     // the name as names are compared
    Digest secret; // empty for a level
    bool bot;
    bool barred;
    List sessions;
    Link in_online;
} Player;

typedef struct Players {
    void *by_id; // these three are tsearch trees
    void *by_key;
    void *by_secret;
    uv_rwlock_t lock; // for changing `by_id`, and for reading it off the loop
    List online;      // those with a session
} Players;

static inline bool player_is_level(int64_t id)
{
    return id > NO_PLAYER && id <= LEVEL_PLAYERS;
}

static inline bool player_is_online(const Player *player)
{
    return player->sessions.count > 0 || player_is_level(player->id);
}

// Two names are the same if their keys are. Empty for a name with nothing to see in it. `name` is
// UTF-8, and the caller frees the key. Any thread.
char *player_key_of(const char *name);

Players *players_new(void);
void players_free(Players *players);

Player *players_add(Players *players, int64_t id, const char *name, const Digest *secret, bool bot);
void players_set_secret(Players *players, Player *player, const Digest *secret);

// It must have no session.
void players_remove(Players *players, Player *player);

// A new JSON string, or NULL if there is no such player. Any thread.
json_t *players_name_of(Players *players, int64_t id);

// NULL if there is none.
Player *players_with_id(const Players *players, int64_t id);
Player *players_with_name(const Players *players, const char *name);
Player *players_with_secret(const Players *players, const Digest *secret);
