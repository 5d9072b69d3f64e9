// Made by: build/balanced-book > engine/gomoku/rules/balanced_book.c
#include "engine/gomoku/rules/balanced.h"

// clang-format off
const char *const BALANCED_BOOK[BALANCED_RULES][BALANCED_POSITIONS] = {
    { // freestyle
        "a6a2b2", "f3g4b6g5", "a4e4b5a2g5", "c3f3g1", "f1d3b6e2", "c1d2c7d7f4",
        "g7e4d3", "c2b1a6d2", "g4g1b6c6a2", "c2e5f6", "e6g7b2f6", "g3f7a6f3g4",
        "b7d5e4", "c1c5c7a6", "f2e2g2f4c1", "a6c2a2", "c2f7g4f5", "e5b5d5c2a3",
        "b6e6g6", "b6c2f1f2", "a3f1g2b2c1", "f6d5d2", "e5e1a1c3", "d5c4b1f3d2",
        "e3b6a5", "a5c2f2d5", "g7b7a5e3d3", "c4f1g1", "g6f5a6e7", "d7b7a1d3b5",
        "c5f3g2", "e3b4g7d2",
    },
    { // standard
        "a7e5d6", "g6c4a4c7", "c1a2b5d2e1", "g7a3d5", "b5d4g6c5", "c4a3c1f3g7",
        "g4c5d7", "b6f6g3d5", "g5d1f2f1d2", "c6c3e2", "c2b1g1c1", "e2g3a3a2a7",
        "d4e5g7", "c1b3g4d2", "d4g7d6e3g1", "g4d6c7", "c7d6c2g6", "a1b2d5c4b3",
        "g3d5c6", "g5f6b3e6", "c5e5a5c4f5", "e7g7b4", "b2a2e4b1", "a2e3c4b4f4",
        "c5f3g3", "g1b2c4c2", "d1g1d5d3f7", "b5d7f4", "b2d1e7c3", "g5e1b7d7d1",
        "b3c2f2", "e7c4g1d7",
    },
    { // renju
        "b1c4b5", "b1f3f7c2", "d5d6f3e3b4", "d4e1d1", "f1c3b7b6", "f1g5b1c2f4",
        "d5e1g2", "b5e5f6e4", "c3f2d4e7g7", "d3b6c7", "c5c6a1b4", "a1a5f5g4b4",
        "c3g4f6", "e4c3a4d4", "e6f2d2f5f3", "c2b5b6", "d2g6g5f4", "e3g6a2d3d5",
        "d3c6d6", "c7g5g4e4", "c7e2g6g5e5", "c1b3f4", "a5d3g4b5", "e4f5g7g2g3",
        "f4d4b5", "a2d4c4c5", "c2e2d1b6d6", "d2e5d5", "c7f5e3d4", "a1d7d4e3d6",
        "f6g4g2", "a5b1g3d4",
    },
    { // caro
        "a5e1f1", "c1b5f7c3", "b7c2d5c3e3", "d4c3a7", "c1d2c6g2", "g2c3d5d7b7",
        "d7f5b3", "g5g7c2e7", "f3b3c1a3c3", "a2d7e6", "g5e3a2c4", "f6g6b2g7g5",
        "a4c4g4", "a6e4e2g4", "g6b1c5c7a1", "e6b1a2", "a7c5f1a6", "b6f3e5c5g1",
        "c6a1c2", "a3d1f4e1", "a7f2g7b7c3", "g2g1a3", "c7e7a2e5", "b1b2a3f1g4",
        "a4b5g5", "c1a4g6d4", "d4a5e6e5c1", "a1b6c5", "b1g7e5d7", "e3g4b3g7f7",
        "e1b1a4", "e7c5a2a4",
    },
};
