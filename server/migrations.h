// Every part's steps in making the database, in order. Version 1 is released.
#pragma once

#include "server/store/schema.h"

extern const Migration *const MIGRATIONS[];
