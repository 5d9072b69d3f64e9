// A Gomocup manager's lines: a reply is one line, an error leaves the board alone, and a move is
// asked for only in a game that is not over, under limits that can be worked out.

#include <string.h>

#include "protocol/gomocup/declined.h"
#include "protocol/gomocup/limits.h"
#include "tests/fuzz/fuzz.h"

static void play_first_legal_move(GomocupSession *session)
{
    const Position *position = &session->position;
    REQUIRE(position->ending == ENDING_NONE);
    blocks_in_position(&session->blocks, position);
    gomocup_limit(&session->info, clock_now(), GOMOCUP_DEFAULT_RESERVE_MS, &(SearchLimits){0});
    for (int y = 0; y < position->height; y++) {
        for (int x = 0; x < position->width; x++) {
            if (position_check(position, point_at(x, y)) == MOVE_LEGAL) {
                gomocup_played(session, point_at(x, y), 1);
                return;
            }
        }
    }
}

static void check_reply(const GomocupSession *session, int stones_before)
{
    REQUIRE(session->reply[0] && !strchr(session->reply, '\n'));
    // A move that ends the game is kept, though the brain has no answer to it.
    if (strncmp(session->reply, "ERROR", strlen("ERROR")) == 0 && !strstr(session->reply, "over"))
        REQUIRE(session->stones.count == stones_before);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GomocupSession session;
    gomocup_init(&session);
    GomocupLine gathered = {0};
    Payload payload = PAYLOAD_NONE;
    for (size_t i = 0; i <= size; i++) {
        const char *line = gomocup_line_add(&gathered, (char)(i < size ? data[i] : '\n'));
        if (!line || declined_swallows(&payload, line))
            continue;
        REQUIRE(strlen(line) < GOMOCUP_LINE_SIZE && !strpbrk(line, "\r\n"));
        int stones_before = session.stones.count;
        GomocupAction action = gomocup_read(&session, line);
        if (action == GOMOCUP_END)
            break;
        if (action == GOMOCUP_MOVE || action >= YIXIN_BEST_LINES)
            play_first_legal_move(&session);
        else if (action == GOMOCUP_REPLY)
            check_reply(&session, stones_before);
    }
    return 0;
}
