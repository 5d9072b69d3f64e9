// Made by: build/balanced-book > engine/gomoku/rules/balanced_book.c
#include "engine/gomoku/rules/balanced.h"

// clang-format off
const char *const BALANCED_BOOK[BALANCED_RULES][BALANCED_POSITIONS] = {
    { // freestyle
        "a6a2b2", "f3g4b6g5", "a4e4b5a2g5",
    },
    { // standard
        "a7e5d6", "g6c4a4c7", "c1a2b5d2e1",
    },
    { // renju
        "b1c4b5", "b1f3f7c2", "d5d6f3e3b4",
    },
    { // caro
        "a5e1f1", "c1b5f7c3", "b7c2d5c3e3",
    },
};
