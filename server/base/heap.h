// An intrusive binary heap, whose nodes can be moved or removed wherever they are. It does not own
// them. An empty heap holds no memory. One thread at a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// All zeros is a node that is in no heap.
typedef struct {
    size_t place; // from 1
} HeapNode;

// All zeros, but for `precedes`, is an empty heap.
typedef struct {
    bool (*precedes)(const HeapNode *a, const HeapNode *b);
    HeapNode **nodes; // the first is at [1]
    size_t count;
    size_t capacity;
} Heap;

// Adds a node, or moves one whose key has changed.
void heap_put(Heap *heap, HeapNode *node);

// Does nothing to a node that is in no heap.
void heap_remove(Heap *heap, HeapNode *node);
