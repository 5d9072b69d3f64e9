#include "server/session/players.h"

#include <assert.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "protocol/text/buffer.h"
#include "protocol/text/memory.h"
#include "protocol/text/text.h"

// "Level 4" and "level4" would pass for the level, so they name it.
static void spell_as_level(Buffer *key)
{
    static const char LEVEL[] = "level";
    if (strncmp(key->bytes, LEVEL, strlen(LEVEL)) != 0)
        return;
    const char *number = key->bytes + strlen(LEVEL);
    number += strspn(number, " _-");
    char *end;
    long level = strtol(number, &end, 10);
    if (*end == '\0' && player_is_level(level)) {
        key->length = 0;
        buffer_printf(key, "%s-%ld", LEVEL, level);
    }
}

char *player_key_of(const char *name)
{
    char *folded = (char *)utf8proc_NFKC_Casefold((const uint8_t *)name);
    Text rest = text_of(folded ? folded : "");
    Buffer key = {0};
    buffer_add_char(&key, '\0'); // so that even an empty key has bytes
    key.length = 0;
    for (Text word; (word = text_next_word(&rest)).length > 0;)
        buffer_printf(&key, "%s%.*s", key.length ? " " : "", (int)word.length, word.bytes);
    free(folded);
    spell_as_level(&key);
    return key.bytes;
}

static int compare_ids(const void *a, const void *b)
{
    int64_t difference = ((const Player *)a)->id - ((const Player *)b)->id;
    return (difference > 0) - (difference < 0);
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const Player *)a)->key, ((const Player *)b)->key);
}

// Its time depends on the digests, which tell nothing of the secrets.
static int compare_secrets(const void *a, const void *b)
{
    return strcmp(((const Player *)a)->secret.text, ((const Player *)b)->secret.text);
}

typedef int Comparison(const void *a, const void *b);

static void insert(void **tree, Player *player, Comparison *compare)
{
    if (!tsearch(player, tree, compare))
        abort(); // out of memory, as in allocate()
}

static Player *find(void *const *tree, const Player *wanted, Comparison *compare)
{
    Player **found = tfind(wanted, tree, compare);
    return found ? *found : NULL;
}

void players_set_secret(Players *players, Player *player, const Digest *secret)
{
    if (player->secret.text[0])
        tdelete(player, &players->by_secret, compare_secrets);
    player->secret = *secret;
    if (player->secret.text[0])
        insert(&players->by_secret, player, compare_secrets);
}

Player *players_add(Players *players, int64_t id, const char *name, const Digest *secret, bool bot)
{
    char *key = player_key_of(name);
    Player *player = allocate(sizeof *player + strlen(name) + strlen(key) + 2);
    *player = (Player){id, (char *)(player + 1), .bot = bot};
    player->key = stpcpy(player->name, name) + 1;
    stpcpy(player->key, key);
    free(key);
    uv_rwlock_wrlock(&players->lock);
    insert(&players->by_id, player, compare_ids);
    uv_rwlock_wrunlock(&players->lock);
    insert(&players->by_key, player, compare_keys);
    players_set_secret(players, player, secret);
    return player;
}

void players_remove(Players *players, Player *player)
{
    assert(player->sessions.count == 0);
    players_set_secret(players, player, &(Digest){{0}});
    tdelete(player, &players->by_key, compare_keys);
    uv_rwlock_wrlock(&players->lock);
    tdelete(player, &players->by_id, compare_ids);
    uv_rwlock_wrunlock(&players->lock);
    free(player);
}

static void keep(void *player)
{
    (void)player;
}

Players *players_new(void)
{
    Players *players = allocate(sizeof *players);
    uv_rwlock_init(&players->lock);
    return players;
}

void players_free(Players *players)
{
    tdestroy(players->by_key, keep);
    tdestroy(players->by_secret, keep);
    tdestroy(players->by_id, free);
    uv_rwlock_destroy(&players->lock);
    free(players);
}

Player *players_with_id(const Players *players, int64_t id)
{
    return id == NO_PLAYER ? NULL : find(&players->by_id, &(Player){.id = id}, compare_ids);
}

json_t *players_name_of(Players *players, int64_t id)
{
    if (id == NO_PLAYER)
        return NULL;
    uv_rwlock_rdlock(&players->lock);
    const Player *player = players_with_id(players, id);
    json_t *name = player ? json_string(player->name) : NULL;
    uv_rwlock_rdunlock(&players->lock);
    return name;
}

Player *players_with_name(const Players *players, const char *name)
{
    Player wanted = {.key = player_key_of(name)};
    Player *found = find(&players->by_key, &wanted, compare_keys);
    free(wanted.key);
    return found;
}

Player *players_with_secret(const Players *players, const Digest *secret)
{
    return find(&players->by_secret, &(Player){.secret = *secret}, compare_secrets);
}
