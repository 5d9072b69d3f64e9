#include "server/base/list.h"

void list_remove(Link *link)
{
    List *list = link->list;
    if (!list)
        return;
    *(link->previous ? &link->previous->next : &list->first) = link->next;
    *(link->next ? &link->next->previous : &list->last) = link->previous;
    list->count--;
    *link = (Link){0};
}

void list_insert(List *list, Link *after, Link *link)
{
    list_remove(link);
    *link = (Link){.previous = after, .next = after ? after->next : list->first, .list = list};
    *(link->previous ? &link->previous->next : &list->first) = link;
    *(link->next ? &link->next->previous : &list->last) = link;
    list->count++;
}

void list_append(List *list, Link *link)
{
    list_remove(link);
    list_insert(list, list->last, link);
}

Link *list_take_first(List *list)
{
    Link *first = list->first;
    if (first)
        list_remove(first);
    return first;
}

void list_take_all(List *to, List *from)
{
    while (from->first)
        list_append(to, from->first);
}
