// Names what is left out when a tree is cut down to its main line, or to what a format holds.
// Any thread.
#pragma once

#include "protocol/records/record.h"

// For a reading that does not keep the tree.
void losses_note_unread(GameRecord *record);

// RenLib's writer notes for itself the variations that it has to drop.
void losses_note_unwritten(const GameRecord *record, RecordFormat format, RecordNotes *notes);
