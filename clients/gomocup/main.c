// pbrain-queenstone: the engine as a Gomocup brain, on standard input and output.

#include <stdio.h>
#include <stdlib.h>

#include "clients/gomocup/flags.h"
#include "clients/gomocup/input.h"

static void serve(const Brain *brain, Input *input)
{
    GomocupSession session;
    gomocup_init(&session);
    char line[GOMOCUP_LINE_SIZE];
    while (fflush(stdout) == 0 && input_take(input, line)) {
        switch (gomocup_read(&session, line)) {
        case GOMOCUP_NOTHING:
            break;
        case GOMOCUP_REPLY:
            puts(session.reply);
            break;
        case GOMOCUP_MOVE:
            brain_move(brain, &session);
            break;
        case GOMOCUP_SWAP2:
            brain_swap2(brain, &session);
            break;
        case GOMOCUP_ABOUT:
            puts("name=\"Queenstone\", version=\"" QUEENSTONE_VERSION "\"");
            break;
        case GOMOCUP_END:
            return;
        }
    }
}

int main(int argc, char **argv)
{
    static Input input;
    Brain brain = {.settings = {.seed = (uint64_t)clock_now(), .control.stop = &input.stop},
                   .reserve_ms = GOMOCUP_DEFAULT_RESERVE_MS};
    flags_read(argc, argv, &brain);

    brain.searcher = searcher_new();
    bool ready = brain.searcher != NULL && input_start(&input);
    if (ready)
        serve(&brain, &input);
    else
        puts("ERROR not enough memory");
    searcher_free(brain.searcher);
    return ready ? EXIT_SUCCESS : EXIT_FAILURE;
}
