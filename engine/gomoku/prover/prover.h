// Proves forced wins for the side to move, answering every defence, under any rule.
// Each call allocates its own memory, at most PROVER_MAX_BYTES, and frees it. Any thread.
#pragma once

#include "engine/common/control.h"
#include "engine/gomoku/rules/position.h"

enum {
    PROVER_MAX_BYTES = 72 << 20,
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

// Zero means "no limit" in `nodes` and `control`.
typedef struct {
    ProofMethod method;
    uint64_t nodes;
    Control control;
    uint64_t shortening_nodes; // once a win is proven, spend up to this many on a shorter one
    bool for_last_mover; // prove that the side to move loses; not by PROVE_VCF or after a pass
} ProofLimits;

typedef struct {
    ProofOutcome outcome;
    uint64_t nodes;
    // The rest is set for a win only.
    int win_in; // no defence lasts longer than this many plies, counting pv[0] and the five
    int length;
    Point pv[PROOF_MAX_PV]; // a legal line that ends in the five
} Proof;

// The game must not be over. False when memory is short.
bool prover_run(const Position *position, const ProofLimits *limits, Proof *proof);
