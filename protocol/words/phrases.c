#include "protocol/words/phrases.h"

#include "protocol/ops/game.h"
#include "protocol/ops/position.h"
#include "protocol/ops/position_solve.h"
#include "protocol/ops/queens.h"
#include "protocol/ops/record.h"
#include "protocol/ops/server.h"
#include "protocol/text/memory.h"

// clang-format off
static const Phrase PHRASES[] = {
    {"new", &OP_GAME_NEW, {"level"}, NULL, "new", "start a game, as black against level 5"},
    {"new", &OP_GAME_NEW, {"level"}, NULL, "new white level 3 renju", "choose; also classic, 19x19, swap2, clock 5+3"},
    {"new", &OP_GAME_NEW, {"level"}, NULL, "new human name Ann", "invite a person; add public to list the game"},
    {"move", &OP_GAME_MOVE, {"move"}, NULL, "h8", "play a move; or pass"},
    {"undo", &OP_GAME_UNDO, {0}, NULL, "undo, hint, board", "take back, get advice, look again"},
    {"resign", &OP_GAME_RESIGN, {0}, NULL, "resign, restart, close", "give up, begin again, leave for good"},
    {"games", &OP_GAME_LIST, {0}, NULL, "games", "list your games and the public ones"},
    {"resume", &OP_GAME_RESUME, {"game", "token"}, NULL, "resume GAME TOKEN", "come back to a game"},
    {"join", &OP_GAME_JOIN, {"game", "invite", "name"}, NULL, "join GAME INVITE", "accept an invitation"},
    {"watch", &OP_GAME_WATCH, {"game"}, NULL, "watch GAME, unwatch", "follow a game"},
    {"offer", &OP_GAME_OFFER, {"kind"}, NULL, "offer draw", "or offer undo, offer rematch"},
    {"accept", &OP_GAME_ANSWER, {0}, "accept", "accept, decline", "answer an offer"},
    {"choose", &OP_GAME_CHOOSE, {0}, NULL, "choose white", "under swap2; or choose h8 i9 j8"},
    {"analyze", &OP_POSITION_ANALYZE, {0}, NULL, "analyze lines 3 2s", "the best moves, in your game or after h8 i9"},
    {"solve", &OP_POSITION_SOLVE, {0}, NULL, "solve", "prove a forced win; add vcf or vct for a quicker search"},
    {"review", &OP_RECORD_REVIEW, {0}, NULL, "review", "mark each move of your game, or of h8 i9 j8"},
    {"write", &OP_RECORD_WRITE, {0}, NULL, "write sgf", "print your game; or psq, moves, svg"},
    {"read", &OP_RECORD_READ, {"text"}, NULL, "read \"1. h8 i9 2. j8\"", "read pasted moves, or SGF on one line"},
    {"queens", &OP_QUEENS_COUNT, {"n"}, NULL, "queens 8", "count the solutions"},
    {"queens list", &OP_QUEENS_LIST, {"n", "limit"}, NULL, "queens list 6", "draw them"},
    {"queens solve", &OP_QUEENS_SOLVE, {"n"}, NULL, "queens solve 30", "find one; also fixed 0,0 2,1 or blocked 3,3"},
    {"queens solve", &OP_QUEENS_SOLVE, {"n"}, NULL, "queens solve 8 best-first", "by a textbook method; add improved or trace"},
    {"queens check", &OP_QUEENS_CHECK, {"solution"}, NULL, "queens check 1 3 0 2", "name the queens that attack"},
    {"cancel", &OP_JOB_CANCEL, {"job"}, NULL, "cancel", "stop your running jobs"},
    {"jobs", &OP_JOB_LIST, {0}, NULL, "jobs, job JOB, wait JOB", "follow jobs; add detach to a job to leave it running"},
    {"help", &OP_HELP, {"topic"}, NULL, "help new", "everything that a command takes"},
    {"quit", &OP_QUIT, {0}, NULL, "quit", "leave; your games wait for you"},

    {"play", &OP_GAME_MOVE, .positional = {"move"}},
    {"hint", .op = &OP_GAME_HINT},
    {"board", &OP_GAME_GET, .positional = {"game"}},
    {"restart", .op = &OP_GAME_RESTART},
    {"close", &OP_GAME_CLOSE, .positional = {"game"}},
    {"unwatch", &OP_GAME_UNWATCH, .positional = {"game"}},
    {"draw", &OP_GAME_OFFER, .implies = "draw"},
    {"takeback", &OP_GAME_OFFER, .implies = "undo"},
    {"offer takeback", &OP_GAME_OFFER, .implies = "undo"},
    {"rematch", &OP_GAME_OFFER, .implies = "rematch"},
    {"decline", &OP_GAME_ANSWER, .implies = "accept no"},
    {"position", .op = &OP_POSITION_GET},
    {"analyse", .op = &OP_POSITION_ANALYZE},
    {"export", .op = &OP_RECORD_WRITE},
    {"queens count", &OP_QUEENS_COUNT, .positional = {"n"}},
    {"job", &OP_JOB_GET, .positional = {"job"}},
    {"wait", &OP_JOB_WAIT, .positional = {"job"}},
    {"hello", &OP_HELLO, .positional = {"key"}},
    {"ping", .op = &OP_PING},
    {"stats", .op = &OP_STATS},
    {"?", &OP_HELP, .positional = {"topic"}},
    {"exit", .op = &OP_QUIT},
};
// clang-format on

const Phrase *phrase_at(size_t index)
{
    return index < COUNT_OF(PHRASES) ? &PHRASES[index] : NULL;
}

static bool take_words(Text *line, const char *words)
{
    Text wanted = text_of(words);
    for (Text word; (word = text_next_word(&wanted)).length > 0;)
        if (!text_equal(text_next_word(line), word))
            return false;
    return true;
}

const Phrase *phrase_take(Text *line)
{
    const Phrase *longest = NULL;
    Text shortest_rest = *line;
    for (size_t i = 0; i < COUNT_OF(PHRASES); i++) {
        Text rest = *line;
        if (take_words(&rest, PHRASES[i].words) && rest.length < shortest_rest.length) {
            longest = &PHRASES[i];
            shortest_rest = rest;
        }
    }
    *line = shortest_rest;
    return longest;
}

const Op *phrase_op(Text words)
{
    const Phrase *phrase = phrase_take(&words);
    return phrase && text_trim(words).length == 0 ? phrase->op : NULL;
}
