#include <inttypes.h>

#include "protocol/club/words.h"
#include "protocol/text/fields.h"

void describe_challenge(const json_t *challenge, Buffer *text)
{
    buffer_printf(
        text, "Challenge %s from %s (%" PRId64 ") to %s: ", field_string(challenge, "challenge"),
        field_string(challenge, "from"), field_integer(challenge, "rating"),
        field_has(challenge, "to") ? field_string(challenge, "to") : "anyone");
    describe_terms(challenge, text);
    if (!field_is(challenge, "color", "random"))
        buffer_printf(text, ", the challenger as %s", field_string(challenge, "color"));
    buffer_printf(text, "; %s", field_string(challenge, "status"));
    if (field_has(challenge, "reason"))
        buffer_printf(text, " (\"%s\")", field_string(challenge, "reason"));
    buffer_add_text(text, ".\n");
}

void describe_challenge_event(const json_t *challenge, Buffer *text)
{
    describe_challenge(challenge, text);
    if (field_is(challenge, "status", "open"))
        buffer_printf(text, "To play: accept challenge %s\n", field_string(challenge, "challenge"));
}

// The board of an accepted one comes with the event game_start.
void describe_challenge_answer(const json_t *reply, Buffer *text)
{
    if (field_has(reply, "challenge"))
        describe_challenge(reply, text);
    else
        buffer_printf(text, "You have accepted, and are %s in game %s.\n",
                      field_string(reply, "you"), field_string(reply, "game"));
}

void describe_challenge_list(const json_t *reply, Buffer *text)
{
    const json_t *challenges = json_object_get(reply, "challenges");
    for (size_t i = 0; i < json_array_size(challenges); i++)
        describe_challenge(json_array_get(challenges, i), text);
    if (json_array_size(challenges) == 0)
        buffer_add_text(text, "No challenges: \"challenge\" makes one.\n");
}
