#include "server/club/challenges/challenges.h"

#include <stdlib.h>

#include "protocol/club/specs.h"
#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/club/common/notice.h"

enum { MOST_LISTED = 1000 };

Challenge *challenge_add(Club *club, const Player *from, const Player *to, json_t *fields)
{
    Challenge *challenge = allocate(sizeof *challenge);
    *challenge = (Challenge){name_new('c'), from->id, to ? to->id : NO_PLAYER, .fields = fields};
    json_object_update_new(fields,
                           json_pack("{s:s, s:s, s:s, s:b, s:s?}", "challenge",
                                     challenge->name.text, "status", "open", "from", from->name,
                                     "bot", from->bot, "to", to ? to->name : NULL));
    index_add(&club->challenges_by_name, &challenge->name);
    list_append(&club->challenges, &challenge->link);
    return challenge;
}

int64_t challenges_count_made_by(const Club *club, int64_t player)
{
    int64_t count = 0;
    list_foreach (link, &club->challenges)
        count += OWNER_OF(link, Challenge, link)->from == player;
    return count;
}

void challenge_announce(const Club *club, const Challenge *challenge, const Session *except)
{
    const Players *players = club->server->players;
    Notice notice = {&EVENT_CHALLENGE, json_incref(challenge->fields), .except = except};
    if (challenge->to) {
        notice_send_to_player(&notice, players_with_id(players, challenge->from));
        notice_send_to_player(&notice, players_with_id(players, challenge->to));
    } else {
        list_foreach (link, &players->online)
            notice_send_to_player(&notice, OWNER_OF(link, Player, in_online));
    }
    notice_free(&notice);
}

void challenge_discard(Club *club, Challenge *challenge)
{
    index_remove(&club->challenges_by_name, &challenge->name);
    list_remove(&challenge->link);
    json_decref(challenge->fields);
    free(challenge);
}

json_t *challenge_close(Club *club, Challenge *challenge, const char *status, const Session *except)
{
    json_t *fields = json_incref(challenge->fields);
    field_set_string(fields, "status", status);
    challenge_announce(club, challenge, except);
    challenge_discard(club, challenge);
    return fields;
}

void challenges_lapse(Club *club, int64_t player, bool for_good)
{
    list_foreach (link, &club->challenges) {
        Challenge *challenge = OWNER_OF(link, Challenge, link);
        if (!challenge_is_taken(challenge) &&
            (challenge->from == player || (for_good && challenge->to == player)))
            json_decref(challenge_close(club, challenge, "lapsed", NULL));
    }
}

// No crowd of challenges to anyone can hide a player's own.
json_t *challenges_to_json(const Club *club, int64_t player)
{
    json_t *list = json_array();
    list_foreach (link, &club->challenges) {
        const Challenge *challenge = OWNER_OF(link, Challenge, link);
        bool own = player && (challenge->from == player || challenge->to == player);
        if (!challenge_is_taken(challenge) &&
            (own || (!challenge->to && json_array_size(list) < MOST_LISTED)))
            json_array_append_new(list, json_copy(challenge->fields));
    }
    return list;
}
