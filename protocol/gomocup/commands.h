// What the session's two sets of commands share. Private to this folder.
#pragma once

#include "protocol/gomocup/session.h"

typedef struct GomocupCommand {
    const char *word;
    // Runs at once, or for a command that stones follow at DONE, with them in `listed`.
    GomocupAction (*run)(GomocupSession *session, const char *arguments);
    GomocupAction action; // for a command with nothing to run
    bool needs_board;
    enum { LISTS_NOTHING, LISTS_POINTS, LISTS_OWNED_POINTS } lists;
    int variant; // for commands that share a `run`
} GomocupCommand;

// Ends with a NULL word.
extern const GomocupCommand YIXIN_COMMANDS[];

GomocupAction session_reply(GomocupSession *session, const char *text);

// Works out the position, and returns `action` unless the game is over.
GomocupAction session_think(GomocupSession *session, GomocupAction action);
