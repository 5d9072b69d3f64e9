// Intrusive doubly linked lists: nothing here allocates. All zeros is an empty list, and a link
// that is in no list. One thread at a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Link {
    struct Link *previous;
    struct Link *next;
    struct List *list;
} Link;

typedef struct List {
    Link *first;
    Link *last;
    size_t count;
} List;

// The struct whose `member` this is.
#define OWNER_OF(pointer, Type, member) ((Type *)(void *)((char *)(pointer)-offsetof(Type, member)))

// NULL for an empty list.
#define LIST_FIRST(list, Type, member)                                                             \
    ((list)->first ? OWNER_OF((list)->first, Type, member) : NULL)

// The body may remove `link`, but no other.
#define list_foreach(link, list)                                                                   \
    for (Link * (link) = (list)->first, *link##_next;                                              \
         (link) && (link##_next = (link)->next, true); (link) = link##_next)

// Does nothing to a link that is in no list.
void list_remove(Link *link);

// These first take `link` out of any list that it is in. `after` is NULL for the front.
void list_insert(List *list, Link *after, Link *link);
void list_append(List *list, Link *link);

// NULL for an empty list.
Link *list_take_first(List *list);

// Moves all of `from` to the end of `to`.
void list_take_all(List *to, List *from);
