#include "server/base/index.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static int compare(const void *a, const void *b)
{
    return strcmp(((const Name *)a)->text, ((const Name *)b)->text);
}

void index_add(Index *index, Name *entry)
{
    if (!tsearch(entry, &index->tree, compare))
        abort(); // out of memory, as in allocate()
}

void index_remove(Index *index, const Name *entry)
{
    tdelete(entry, &index->tree, compare);
}

void *index_find(const Index *index, const Name *name)
{
    void **node = tfind(name, &index->tree, compare);
    return node ? *node : NULL;
}
