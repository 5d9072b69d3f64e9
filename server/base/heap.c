#include "server/base/heap.h"

#include <stdlib.h>

#include "protocol/text/memory.h"

static void set(Heap *heap, size_t place, HeapNode *node)
{
    heap->nodes[place] = node;
    node->place = place;
}

static void sift(Heap *heap, size_t place, HeapNode *node)
{
    for (; place > 1 && heap->precedes(node, heap->nodes[place / 2]); place /= 2)
        set(heap, place, heap->nodes[place / 2]);
    for (size_t child; (child = 2 * place) <= heap->count; place = child) {
        child += child < heap->count && heap->precedes(heap->nodes[child + 1], heap->nodes[child]);
        if (!heap->precedes(heap->nodes[child], node))
            break;
        set(heap, place, heap->nodes[child]);
    }
    set(heap, place, node);
}

void heap_put(Heap *heap, HeapNode *node)
{
    if (!node->place && ++heap->count >= heap->capacity) {
        heap->capacity = 2 * heap->capacity + 4;
        heap->nodes = reallocate(heap->nodes, heap->capacity * sizeof(HeapNode *));
    }
    sift(heap, node->place ? node->place : heap->count, node);
}

void heap_remove(Heap *heap, HeapNode *node)
{
    if (!node->place)
        return;
    HeapNode *last = heap->nodes[heap->count--];
    if (last != node)
        sift(heap, node->place, last);
    node->place = 0;
    if (heap->count == 0) {
        free(heap->nodes);
        *heap = (Heap){.precedes = heap->precedes};
    }
}
