// The prover's memory: what is known of each position, and the moves listed for it. The table grows
// with the search. Once full, it forgets what took least work to find. It belongs to one thread.
#pragma once

#include <stddef.h>

#include "engine/common/control.h"
#include "engine/gomoku/rules/types.h"

// The work that a proof is expected to take: 0 once it is done, and infinite when there is none.
typedef float Cost;

typedef struct {
    Point point;
    uint16_t weight; // for an attack, how unlikely it is to win; for a defence, its first cost
} Choice;

typedef struct {
    uint64_t hash;    // 0 in a free slot
    uint64_t list_at; // where its choices were kept
    Cost cost;
    uint32_t work;   // nodes spent on it
    uint16_t listed; // how many choices were kept
    uint16_t opened; // how many attacks have been looked at
    Point move;      // the attack that wins
    uint8_t plies;   // to the five, once proven; before that, of the threat to be met
    bool all_listed; // the unlikely attacks too
} ProofNode;

typedef struct {
    ProofNode *nodes;
    size_t capacity;
    size_t max_capacity;
    size_t used;
    Choice *choices; // a ring
    uint64_t choices_kept;
} ProofTable;

// `max_nodes` is a power of two, or 0 for the most.
bool proof_table_init(ProofTable *table, size_t max_nodes);
void proof_table_clear(ProofTable *table);
void proof_table_free(ProofTable *table);

// NULL when absent. The pointer is good until the next store.
const ProofNode *proof_table_find(const ProofTable *table, uint64_t hash);

// `control` cuts short the table's growth, which takes a while.
void proof_table_store(ProofTable *table, const ProofNode *node, const Control *control);

void proof_table_keep_choices(ProofTable *table, ProofNode *node, const Choice *choices, int count);

// Returns how many there are: 0 if they were never kept, or have been overwritten.
int proof_table_recall_choices(const ProofTable *table, const ProofNode *node, Choice *choices);
