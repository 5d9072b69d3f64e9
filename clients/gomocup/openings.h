// The brain's part in Yixin-Board's swap2 and Soosyrv-8 openings. The GUI sends the stones anew at
// each step. For the thread that owns the Brain.
#pragma once

#include "clients/gomocup/brain.h"

void openings_swap2(const Brain *brain, GomocupSession *session);

// `step` is one of the session's YIXIN_SOOSYRV actions.
void openings_soosyrv(const Brain *brain, GomocupSession *session, GomocupAction step);
