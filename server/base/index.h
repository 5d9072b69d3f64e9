// Finds things by name, and goes through them in order of name. An entry is any struct that begins
// with its Name; the index does not own it. All zeros is an empty index, and an empty one holds no
// memory. One thread at a time.
#pragma once

#include "server/base/secret.h"

typedef struct {
    Name **entries; // in order
    size_t count;
    size_t capacity;
} Index;

// Its name must not be there yet.
void index_add(Index *index, Name *entry);

// Does nothing if it is not there.
void index_remove(Index *index, const Name *entry);

void *index_find(const Index *index, const Name *name);

// The place of the first entry whose name comes after this text.
size_t index_place_after(const Index *index, const char *text);
