#include "server/games/announce.h"

#include "protocol/gomoku/position.h"
#include "protocol/ops/game_specs.h"
#include "protocol/reply.h"
#include "protocol/text/fields.h"
#include "server/games/view.h"

typedef enum { FORM_JSON, FORM_JSON_DRAWN, FORM_WORDS, FORM_COUNT } Form;

static bool hears(const Member *member, const Session *except)
{
    return member->session != except && member_takes_part(member);
}

static Form form_for(const Member *member)
{
    if (member->session->style == STYLE_WORDS)
        return FORM_WORDS;
    return member->diagram ? FORM_JSON_DRAWN : FORM_JSON;
}

void announce_state(const Game *game, const Session *except)
{
    // Each way of seeing the game is written once, however many see it so.
    Buffer lines[NO_SEAT + 1][FORM_COUNT] = {0};
    list_foreach (link, &game->members) {
        const Member *member = OWNER_OF(link, Member, in_game);
        if (!hears(member, except))
            continue;
        SeatId seat = member_only_seat(member);
        Buffer *line = &lines[seat][form_for(member)];
        if (line->length == 0) {
            json_t *state = view_of_game(game, seat, form_for(member) != FORM_JSON);
            event_write(line, member->session->style, &EVENT_STATE, state);
            json_decref(state);
        }
        buffer_add(session_output(member->session), line->bytes, line->length);
    }
    for (SeatId seat = HOST; seat <= NO_SEAT; seat++)
        for (Form form = 0; form < FORM_COUNT; form++)
            buffer_free(&lines[seat][form]);
}

void announce_presence(const Game *game, SeatId seat, const Session *except)
{
    json_t *event = json_pack("{s:s, s:o, s:b}", "game", game->name.text, "color",
                              color_to_json(state_color(game_state(game), seat)), "connected",
                              members_hold(game, seat));
    list_foreach (link, &game->members) {
        const Member *member = OWNER_OF(link, Member, in_game);
        if (hears(member, except))
            event_write(session_output(member->session), member->session->style, &EVENT_PRESENCE,
                        event);
    }
    json_decref(event);
}

void announce_thinking(const Game *game, json_t *progress)
{
    field_set_string(progress, "game", game->name.text);
    list_foreach (link, &game->members) {
        const Member *member = OWNER_OF(link, Member, in_game);
        // One whose game.resume waits for this search takes no part yet, and wants to know most.
        if (member->session->style == STYLE_JSON)
            event_write(session_output(member->session), STYLE_JSON, &EVENT_THINKING, progress);
    }
}
