// One event on its way to many sessions. It is written once in each style that any of them reads.
// Loop thread only, but for notice_prepare.
#pragma once

#include "server/club/common/club.h"

// {&EVENT_X, fields} is one that takes the reference to `fields`.
typedef struct {
    const Event *event;
    json_t *fields;
    const Session *except; // optional: one that is not sent it
    Buffer lines[2];       // in JSON, and in plain words
} Notice;

// Writes both styles now, to spare the loop.
void notice_prepare(Notice *notice);

void notice_send(Notice *notice, Session *session);

// To each of its sessions. `player` may be NULL.
void notice_send_to_player(Notice *notice, const Player *player);

void notice_send_to_watchers(Notice *notice, const Club *club);

void notice_free(Notice *notice);
