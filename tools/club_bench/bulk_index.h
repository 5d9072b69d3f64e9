// The archive's index for many listed games between two players, built in memory and written in
// order. It must give the rows that server/club/archive/index.c would.
#pragma once

#include "server/club/archive/index.h"

typedef struct BulkIndex BulkIndex;

// Entries are numbered from 1.
BulkIndex *bulk_index_new(int64_t entries, int most_terms);

void bulk_index_add(BulkIndex *bulk, int64_t entry, const Filing *filing, const Trail *terms);

// Frees it.
void bulk_index_write(BulkIndex *bulk, Database *database);
