// Proves forced wins for the side to move, answering every defence, under any rule.
// Each call allocates its own memory, at most PROVER_MAX_BYTES, and frees it. Any thread.
#pragma once

#include <stddef.h>

#include "engine/common/control.h"
#include "engine/gomoku/rules/position.h"

enum {
    PROVER_MAX_BYTES = 72 << 20,
    PROVER_SHORT_BYTES = 24 << 20, // for a search of up to 30,000 nodes
    PROOF_MAX_PV = BOARD_MAX_POINTS,
    PROVER_USUAL_SHORTENING_NODES = 100000
};

typedef enum {
    PROVE_VCF,  // every attacking move makes a four
    PROVE_VCT,  // every attacking move threatens to win by fours
    PROVE_FULL, // any moves at all
} ProofMethod;

typedef enum {
    PROOF_UNKNOWN, // a limit came first
    PROOF_WIN,
    PROOF_NONE, // the method is exhausted
} ProofOutcome;

typedef enum {
    PROOF_LIMIT_TIME, // or the caller's stop
    PROOF_LIMIT_NODES,
    PROOF_LIMIT_DEPTH, // some line was longer than the prover can follow
} ProofLimit;

// Zero means "no limit" in `nodes` and `control`.
typedef struct {
    ProofMethod method;
    uint64_t nodes;
    Control control;
    uint64_t shortening_nodes; // once a win is proven, spend up to this many on a shorter one
    bool for_last_mover; // prove that the side to move loses; not by PROVE_VCF or after a pass
    size_t table_nodes;  // a power of two, for a table smaller than the usual
} ProofLimits;

typedef struct {
    ProofOutcome outcome;
    ProofLimit limit; // the one that came first, where the outcome is unknown
    uint64_t nodes;
    // The rest is set for a win only.
    int win_in; // no defence lasts longer than this many plies, counting pv[0] and the five
    int length;
    Point pv[PROOF_MAX_PV]; // a legal line that ends in the five
} Proof;

// The game must not be over. False when memory is short.
bool prover_run(const Position *position, const ProofLimits *limits, Proof *proof);
