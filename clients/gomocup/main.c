// pbrain-queenstone: the engine as a Gomocup brain, on standard input and output.

#include <stdio.h>
#include <stdlib.h>

#include "clients/gomocup/analysis.h"
#include "clients/gomocup/flags.h"
#include "clients/gomocup/input.h"
#include "clients/gomocup/openings.h"

static void show_hash_usage(const Searcher *searcher)
{
    HashUsage usage = searcher_hash_usage(searcher);
    printf("MESSAGE Hash table: %zu KiB, %d%% full\n", usage.bytes >> 10, usage.percent_full);
}

// False after END.
static bool act(const Brain *brain, GomocupSession *session, GomocupAction action)
{
    switch (action) {
    case GOMOCUP_NOTHING:
        break;
    case GOMOCUP_REPLY:
        puts(session->reply);
        break;
    case GOMOCUP_MOVE:
        brain_move(brain, session);
        break;
    case GOMOCUP_SWAP2:
        brain_swap2(brain, session);
        break;
    case GOMOCUP_ABOUT:
        puts("name=\"Queenstone\", version=\"" QUEENSTONE_VERSION "\"");
        break;
    case GOMOCUP_END:
        return false;
    case YIXIN_NO_MOVE:
        printf("%s\n-1,-1\n", session->reply);
        break;
    case YIXIN_SHOW_INFO:
        printf("MESSAGE INFO MAX_THREAD_NUM %d\nMESSAGE INFO MAX_HASH_SIZE %d\n"
               "MESSAGE Queenstone " QUEENSTONE_VERSION "\n",
               SEARCH_MAX_THREADS, YIXIN_MAX_HASH_BITS);
        break;
    case YIXIN_HASH_CLEAR:
        searcher_clear(brain->searcher);
        break;
    case YIXIN_HASH_USAGE:
        show_hash_usage(brain->searcher);
        break;
    case YIXIN_BEST_LINES:
        analysis_best_lines(brain, session);
        break;
    case YIXIN_DEFENCES:
        analysis_defences(brain, session);
        break;
    case YIXIN_BALANCE_ONE:
        analysis_balance_one(brain, session);
        break;
    case YIXIN_BALANCE_TWO:
        analysis_balance_two(brain, session);
        break;
    case YIXIN_SWAP2:
        openings_swap2(brain, session);
        break;
    case YIXIN_SOOSYRV_OPEN:
    case YIXIN_SOOSYRV_SWAP:
    case YIXIN_SOOSYRV_FOURTH:
    case YIXIN_SOOSYRV_OFFER:
    case YIXIN_SOOSYRV_PICK:
        openings_soosyrv(brain, session, action);
        break;
    }
    return true;
}

static void serve(const Brain *brain, Input *input)
{
    GomocupSession session;
    gomocup_init(&session);
    char line[GOMOCUP_LINE_SIZE];
    while (input_take(input, line) && act(brain, &session, gomocup_read(&session, line)) &&
           fflush(stdout) == 0)
        if (!input->has_news)
            brain_ponder(brain, &session, &input->has_news);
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
