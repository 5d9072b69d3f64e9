#include "server/base/mailbox.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

static void deliver_all(Mailbox *mailbox)
{
    for (Link *link = atomic_exchange(&mailbox->newest, NULL), *older; link; link = older) {
        older = link->next;
        list_insert(&mailbox->posted, NULL, link);
    }
    list_foreach (link, &mailbox->posted) {
        list_remove(link);
        mailbox->deliver(mailbox, link);
    }
}

// Rings are merged, so each takes everything.
static void on_bell(uv_poll_t *listener, int status, int events)
{
    (void)status;
    (void)events;
    Mailbox *mailbox = OWNER_OF(listener, Mailbox, listener);
    eventfd_read(mailbox->bell, &(eventfd_t){0});
    deliver_all(mailbox);
}

void mailbox_open(Mailbox *mailbox, uv_loop_t *loop, void (*deliver)(Mailbox *, Link *))
{
    *mailbox = (Mailbox){.bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), .deliver = deliver};
    if (mailbox->bell < 0 || uv_poll_init(loop, &mailbox->listener, mailbox->bell) != 0)
        abort(); // no descriptors, before serving has even begun
    uv_poll_start(&mailbox->listener, UV_READABLE, on_bell);
}

static void push(Mailbox *mailbox, Link *link)
{
    list_remove(link);
    Link *older = mailbox->newest;
    do
        link->next = older;
    while (!atomic_compare_exchange_weak(&mailbox->newest, &older, link));
}

// Every sender rings, since an earlier one may be kept from doing so for a long time.
void mailbox_post(Mailbox *mailbox, Link *link)
{
    push(mailbox, link);
    eventfd_write(mailbox->bell, 1);
}

void mailbox_post_all(Mailbox *mailbox, List *list)
{
    if (list->count == 0)
        return;
    while (list->first)
        push(mailbox, list->first);
    eventfd_write(mailbox->bell, 1);
}

static void free_owner(uv_handle_t *listener)
{
    close(OWNER_OF(listener, Mailbox, listener)->bell);
    free(listener->data);
}

void mailbox_close(Mailbox *mailbox, void *owner)
{
    deliver_all(mailbox);
    mailbox->listener.data = owner;
    uv_close((uv_handle_t *)&mailbox->listener, free_owner);
}
