// A brain's side of the Gomocup protocol and of Yixin-Board's additions: takes a manager's lines
// and says what each calls for. It neither searches nor does I/O.
// A plain value, owned by one thread.
#pragma once

#include "protocol/gomocup/blocks.h"
#include "protocol/gomocup/words.h"

enum {
    GOMOCUP_UNSET = -1,
    GOMOCUP_REPLY_SIZE = 4 * BOARD_MAX_POINTS + 16, // room for every point in a FORBID line
};

typedef enum {
    GOMOCUP_NOTHING,
    GOMOCUP_REPLY, // send `reply`
    GOMOCUP_MOVE,  // choose a move in `position`, and tell gomocup_played
    GOMOCUP_SWAP2, // open, or choose a colour, in `position`
    GOMOCUP_ABOUT,
    GOMOCUP_END,

    YIXIN_NO_MOVE, // send `reply`, then a pass: the GUI waits for a move whatever happens
    YIXIN_SHOW_INFO,
    YIXIN_HASH_CLEAR,
    YIXIN_HASH_USAGE,

    // Each of these is a search in `position`.
    YIXIN_BEST_LINES, // `argument` of them
    YIXIN_DEFENCES,
    YIXIN_BALANCE_ONE, // `argument` is the score to come near
    YIXIN_BALANCE_TWO,
    YIXIN_SWAP2,
    YIXIN_SOOSYRV_OPEN,
    YIXIN_SOOSYRV_SWAP, // after four stones, `argument` fifths have been declared
    YIXIN_SOOSYRV_FOURTH,
    YIXIN_SOOSYRV_OFFER, // `argument` fifths
    YIXIN_SOOSYRV_PICK,  // one of `fifths`
} GomocupAction;

// What INFO has said. Times are milliseconds, and GOMOCUP_UNSET until it gives them.
typedef struct {
    int64_t timeout_turn;  // 0 is as fast as possible
    int64_t timeout_match; // 0 is no limit, as in the fields below
    int64_t time_left;
    int64_t max_memory; // bytes
    int64_t max_node;
    int64_t max_depth;
    int64_t thread_num;
    int64_t rule;
    int64_t time_increment;
    int64_t hash_size; // KiB
    int64_t pondering;
    int64_t show_detail; // 1 for marks on the board during a search, and more for win rates too
    bool yixin;          // the manager has shown itself to be Yixin-Board
} GomocupInfo;

typedef struct {
    GomocupInfo info;
    bool clock_has_run; // since the manager last gave time_left; a new game then resets it
    Stones stones;
    Position position;
    int argument;
    PointSet fifths;
    Blocks blocks;
    bool may_ponder; // the brain has moved, and the manager has not gone on yet
    char reply[GOMOCUP_REPLY_SIZE];

    // A command that stones follow runs at DONE, if all of them were good.
    const struct GomocupCommand *command;
    bool listing;
    char arguments[GOMOCUP_LINE_SIZE];
    Stones listed;
    const char *listing_fault;
} GomocupSession;

void gomocup_init(GomocupSession *session);

Rule gomocup_info_rule(const GomocupInfo *info);

// Lines that declined_swallows must not come here. `line` has no line end. An error leaves the
// board as it was, except that stones which end the game stay, so that TAKEBACK can follow.
GomocupAction gomocup_read(GomocupSession *session, const char *line);

// Records the brain's move, and charges its time to the clock in case the manager does not.
void gomocup_played(GomocupSession *session, Point move, int64_t ms);

// The position to think about on the opponent's time. False if there is none, or no leave to.
bool gomocup_ponder_position(const GomocupSession *session, Position *position);
