// The database's file: opening it, and keeping its write-ahead log short. One thread at a time.
#pragma once

#include "engine/common/control.h"
#include "protocol/text/buffer.h"
#include "server/store/store.h"

typedef struct {
    Database *writer;
    Buffer path; // empty for a database in memory
    int lock;    // on the folder, held for as long as the descriptor is open; or -1
    Micros insisted_at;
} StoreFile;

// Needs no store_file_close if it fails. `file` must not move.
bool store_file_open(StoreFile *file, const StoreSetup *setup, Error *error);
void store_file_close(StoreFile *file);
