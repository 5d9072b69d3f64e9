#include "server/base/index.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text/memory.h"

size_t index_place_after(const Index *index, const char *text)
{
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(index->entries[middle]->text, text) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_just_before(const Index *index, size_t place, const Name *name)
{
    return place > 0 && strcmp(index->entries[place - 1]->text, name->text) == 0;
}

void *index_find(const Index *index, const Name *name)
{
    size_t place = index_place_after(index, name->text);
    return is_just_before(index, place, name) ? index->entries[place - 1] : NULL;
}

// Moving even 50,000 pointers takes only microseconds.
void index_add(Index *index, Name *entry)
{
    size_t place = index_place_after(index, entry->text);
    assert(!is_just_before(index, place, entry));
    if (index->count == index->capacity) {
        index->capacity = 2 * index->capacity + 2;
        index->entries = reallocate(index->entries, index->capacity * sizeof(Name *));
    }
    memmove(index->entries + place + 1, index->entries + place,
            (index->count++ - place) * sizeof(Name *));
    index->entries[place] = entry;
}

void index_remove(Index *index, const Name *entry)
{
    size_t place = index_place_after(index, entry->text);
    if (!is_just_before(index, place, entry))
        return;
    memmove(index->entries + place - 1, index->entries + place,
            (index->count-- - place) * sizeof(Name *));
    if (index->count == 0) {
        free(index->entries);
        *index = (Index){0};
    }
}
