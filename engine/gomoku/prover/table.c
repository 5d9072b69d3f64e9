#include "engine/gomoku/prover/table.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    FIRST_CAPACITY = 1 << 12,
    MAX_CAPACITY = 1 << 20,
    GROWTH = 4,
    RING_SIZE = 1 << 22,
    WINDOW = 8,       // the slots that a position may use
    PROOF_WORTH = 16, // a proof is kept in preference to this much more work without one
    SLOTS_PER_POLL = 1 << 4,
    HUGE_PAGE = 2 << 20,
};

// Giving back a full table in small pages takes milliseconds, which would make the answer late.
// The first stretch is left in small ones, so that a short proof touches little.
static void *in_huge_pages(void *memory, size_t bytes)
{
    size_t skipped = HUGE_PAGE - (uintptr_t)memory % HUGE_PAGE;
    if (memory != NULL && bytes >= skipped + HUGE_PAGE)
        madvise((char *)memory + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return memory;
}

bool proof_table_init(ProofTable *table, size_t max_nodes)
{
    size_t ring_bytes = (RING_SIZE + BOARD_MAX_POINTS + 1) * sizeof(Choice);
    *table = (ProofTable){.nodes = calloc(FIRST_CAPACITY, sizeof(ProofNode)),
                          .max_capacity = max_nodes ? max_nodes : MAX_CAPACITY,
                          .choices = in_huge_pages(malloc(ring_bytes), ring_bytes)};
    if (table->nodes == NULL || table->choices == NULL) {
        proof_table_free(table);
        return false;
    }
    proof_table_clear(table);
    return true;
}

void proof_table_clear(ProofTable *table)
{
    table->capacity = table->max_capacity < FIRST_CAPACITY ? table->max_capacity : FIRST_CAPACITY;
    table->used = table->choices_kept = 0;
    memset(table->nodes, 0, table->capacity * sizeof(ProofNode));
}

void proof_table_free(ProofTable *table)
{
    free(table->nodes);
    free(table->choices);
}

static uint64_t worth(const ProofNode *node)
{
    return ((uint64_t)node->work + 1) * (node->cost == 0 ? PROOF_WORTH : 1);
}

// The slot that holds this position, or else the one that it should take.
static ProofNode *slot_for(const ProofTable *table, uint64_t hash)
{
    ProofNode *cheapest = NULL;
    for (size_t i = 0; i < WINDOW; i++) {
        ProofNode *slot = &table->nodes[(hash + i) & (table->capacity - 1)];
        if (slot->hash == hash || slot->hash == 0)
            return slot;
        if (cheapest == NULL || worth(slot) < worth(cheapest))
            cheapest = slot;
    }
    return cheapest;
}

const ProofNode *proof_table_find(const ProofTable *table, uint64_t hash)
{
    const ProofNode *slot = slot_for(table, hash);
    return slot->hash == hash ? slot : NULL;
}

static void put(ProofTable *table, const ProofNode *node)
{
    ProofNode *slot = slot_for(table, node->hash);
    if (slot->hash == node->hash && slot->cost == 0)
        return;
    table->used += slot->hash == 0;
    *slot = *node;
}

static bool grow(ProofTable *table, const Control *control)
{
    ProofTable larger = *table;
    larger.capacity *= GROWTH;
    larger.used = 0;
    larger.nodes = in_huge_pages(calloc(larger.capacity, sizeof(ProofNode)),
                                 larger.capacity * sizeof(ProofNode));
    for (size_t i = 0; larger.nodes != NULL && i < table->capacity; i++) {
        if (i % SLOTS_PER_POLL == 0 && control_expired(control)) {
            free(larger.nodes);
            return false;
        }
        if (table->nodes[i].hash != 0)
            put(&larger, &table->nodes[i]);
    }
    if (larger.nodes == NULL)
        return false;
    free(table->nodes);
    *table = larger;
    return true;
}

void proof_table_store(ProofTable *table, const ProofNode *node, const Control *control)
{
    if (table->used > table->capacity / 2 && table->capacity * GROWTH <= table->max_capacity &&
        !grow(table, control))
        table->max_capacity = table->capacity;
    put(table, node);
}

void proof_table_keep_choices(ProofTable *table, ProofNode *node, const Choice *choices, int count)
{
    // A list that passes the end of the ring runs on into the spare room there.
    memcpy(&table->choices[table->choices_kept % RING_SIZE], choices,
           (size_t)count * sizeof(Choice));
    node->list_at = table->choices_kept;
    node->listed = (uint16_t)count;
    table->choices_kept += (uint64_t)count;
}

int proof_table_recall_choices(const ProofTable *table, const ProofNode *node, Choice *choices)
{
    if (table->choices_kept - node->list_at > RING_SIZE)
        return 0;
    memcpy(choices, &table->choices[node->list_at % RING_SIZE], node->listed * sizeof(Choice));
    return node->listed;
}
