// Carries things from other threads to the loop. Its owner embeds it.
// Posting is for any thread; the rest belongs to the loop.
//
// The loop never waits for a sender, which may be of the lowest priority and not run again for a
// long time. That rules out a mutex, and also uv_async, which spins until the sender has finished.
#pragma once

#include <stdatomic.h>
#include <uv.h>

#include "server/base/list.h"

typedef struct Mailbox {
    int bell; // an eventfd
    uv_poll_t listener;
    _Atomic(Link *) newest; // of those posted, chained by `next`
    List posted;            // those that the loop has collected, oldest first
    void (*deliver)(struct Mailbox *mailbox, Link *link); // on the loop, in the order posted
} Mailbox;

void mailbox_open(Mailbox *mailbox, uv_loop_t *loop, void (*deliver)(Mailbox *, Link *));
void mailbox_post(Mailbox *mailbox, Link *link);
void mailbox_post_all(Mailbox *mailbox, List *list);

// Delivers what is left: no thread may post from here on. `owner`, the block that holds the
// mailbox, is freed once the loop has let go of it.
void mailbox_close(Mailbox *mailbox, void *owner);
