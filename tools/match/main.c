// queenstone-match: plays two Gomocup brains against each other and says which is stronger.

#include <signal.h>
#include <stdlib.h>

#include "tools/match/match.h"
#include "tools/match/openings.h"

int main(int argc, char **argv)
{
    Options options = options_read(argc, argv);
    signal(SIGPIPE, SIG_IGN); // a brain that has gone loses its game
    if (options.make_openings)
        openings_make(&options);
    else
        match_play(&options);
    return EXIT_SUCCESS;
}
