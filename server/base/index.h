// Finds games and jobs by name. An entry is any struct that begins with its Name; the index does
// not own it. All zeros is an empty index. One thread at a time.
#pragma once

#include "server/base/secret.h"

typedef struct {
    void *tree;
} Index;

void index_add(Index *index, Name *entry);
void index_remove(Index *index, const Name *entry);
void *index_find(const Index *index, const Name *name);
