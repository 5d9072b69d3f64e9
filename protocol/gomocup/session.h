// A brain's side of the Gomocup protocol: takes a manager's lines and says what each calls for.
// It neither searches nor does I/O. A plain value, owned by one thread.
#pragma once

#include "protocol/gomocup/stones.h"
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
} GomocupInfo;

typedef enum { LISTING_NONE, LISTING_BOARD, LISTING_YXBOARD, LISTING_SWAP2 } GomocupListing;

typedef struct {
    GomocupInfo info;
    bool clock_has_run; // since the manager last gave time_left; a new game then resets it
    Stones stones;
    Position position;
    char reply[GOMOCUP_REPLY_SIZE];

    // A board that is being listed replaces `stones` at DONE, if all of it was good.
    GomocupListing listing;
    Stones listed;
    const char *listing_fault;
} GomocupSession;

void gomocup_init(GomocupSession *session);

// `line` has no line end. An error leaves the board as it was, except that stones which end the
// game stay, so that TAKEBACK can follow.
GomocupAction gomocup_read(GomocupSession *session, const char *line);

// Records the brain's move, and charges its time to the clock in case the manager does not.
void gomocup_played(GomocupSession *session, Point move, int64_t ms);
