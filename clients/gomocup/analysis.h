// Yixin-Board's analysis commands. Each ends, as the GUI expects, by playing what it has found.
// For the thread that owns the Brain.
#pragma once

#include "clients/gomocup/brain.h"

void analysis_best_lines(const Brain *brain, GomocupSession *session);
void analysis_defences(const Brain *brain, GomocupSession *session);
void analysis_balance_one(const Brain *brain, GomocupSession *session);
void analysis_balance_two(const Brain *brain, GomocupSession *session);
