// The brain's command line. Main thread only.
#pragma once

#include "clients/gomocup/brain.h"

// Changes the settings that the flags name. Exits after --help, --version or a mistake.
void flags_read(int argc, char **argv, Brain *brain);
