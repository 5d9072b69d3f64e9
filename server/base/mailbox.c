#include "server/base/mailbox.h"

#include <stdlib.h>

// Rings are merged, so each takes everything.
static void on_bell(uv_async_t *bell)
{
    Mailbox *mailbox = OWNER_OF(bell, Mailbox, bell);
    List taken = {0};
    uv_mutex_lock(&mailbox->lock);
    list_take_all(&taken, &mailbox->posted);
    uv_mutex_unlock(&mailbox->lock);
    list_foreach (link, &taken) {
        list_remove(link);
        mailbox->deliver(mailbox, link);
    }
}

void mailbox_open(Mailbox *mailbox, uv_loop_t *loop, void (*deliver)(Mailbox *, Link *))
{
    *mailbox = (Mailbox){.deliver = deliver};
    uv_mutex_init(&mailbox->lock);
    uv_async_init(loop, &mailbox->bell, on_bell);
}

void mailbox_post_all(Mailbox *mailbox, List *list)
{
    if (list->count == 0)
        return;
    uv_mutex_lock(&mailbox->lock);
    list_take_all(&mailbox->posted, list);
    uv_mutex_unlock(&mailbox->lock);
    uv_async_send(&mailbox->bell);
}

void mailbox_post(Mailbox *mailbox, Link *link)
{
    List one = {0};
    list_append(&one, link);
    mailbox_post_all(mailbox, &one);
}

static void free_owner(uv_handle_t *bell)
{
    free(bell->data);
}

void mailbox_close(Mailbox *mailbox, void *owner)
{
    uv_mutex_destroy(&mailbox->lock);
    mailbox->bell.data = owner;
    uv_close((uv_handle_t *)&mailbox->bell, free_owner);
}
