// Carries things from other threads to the loop. Its owner embeds it.
// Posting is for any thread; the rest belongs to the loop.
#pragma once

#include <uv.h>

#include "server/base/list.h"

typedef struct Mailbox {
    uv_async_t bell;
    uv_mutex_t lock;
    List posted;
    void (*deliver)(struct Mailbox *mailbox, Link *link); // on the loop, in the order posted
} Mailbox;

void mailbox_open(Mailbox *mailbox, uv_loop_t *loop, void (*deliver)(Mailbox *, Link *));
void mailbox_post(Mailbox *mailbox, Link *link);
void mailbox_post_all(Mailbox *mailbox, List *list);

// No thread may post from here on. `owner`, the block that holds the mailbox, is freed once the
// loop has let go of it.
void mailbox_close(Mailbox *mailbox, void *owner);
