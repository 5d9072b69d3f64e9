#include "server/club/common/notice.h"

#include "protocol/reply.h"

static const Buffer *line_in(Notice *notice, Style style)
{
    Buffer *line = &notice->lines[style == STYLE_WORDS];
    if (line->length == 0)
        event_write(line, style, notice->event, notice->fields);
    return line;
}

void notice_prepare(Notice *notice)
{
    line_in(notice, STYLE_JSON);
    line_in(notice, STYLE_WORDS);
    json_decref(notice->fields);
    notice->fields = NULL;
}

void notice_send(Notice *notice, Session *session)
{
    if (session == notice->except)
        return;
    const Buffer *line = line_in(notice, session->style);
    buffer_add(session_output(session), line->bytes, line->length);
}

void notice_send_to_player(Notice *notice, const Player *player)
{
    if (player)
        list_foreach (link, &player->sessions)
            notice_send(notice, OWNER_OF(link, Session, in_player));
}

void notice_send_to_watchers(Notice *notice, const Club *club)
{
    list_foreach (link, &club->watchers)
        notice_send(notice, OWNER_OF(link, Session, in_club_watchers));
}

void notice_free(Notice *notice)
{
    json_decref(notice->fields);
    buffer_free(&notice->lines[0]);
    buffer_free(&notice->lines[1]);
    *notice = (Notice){0};
}
