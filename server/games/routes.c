#include "server/games/routes.h"

#include "protocol/ops/position.h"
#include "protocol/text/memory.h"

static const Route ROUTES[] = {
    {&OP_GAME_MOVE, action_move, .needs_seat = true},
    {&OP_GAME_NEW, action_new, MEMBER_SITS, .takes_seat = true, .creates = true,
     .reads_only = true},
    {&OP_GAME_JOIN, action_join, MEMBER_SITS, .takes_seat = true, .reads_only = true},
    {&OP_GAME_RESUME, action_resume, MEMBER_SITS, .needs_seat = true, .reads_only = true},
    {&OP_GAME_CLOSE, action_close, MEMBER_LEAVES, .needs_seat = true, .interrupts = true},
    {&OP_GAME_RESIGN, action_resign, .needs_seat = true, .interrupts = true},
    {&OP_GAME_UNDO, action_undo, .needs_seat = true},
    {&OP_GAME_RESTART, action_restart, .needs_seat = true},
    {&OP_GAME_CHOOSE, action_choose, .needs_seat = true},
    {&OP_GAME_OFFER, action_offer, .needs_seat = true},
    {&OP_GAME_ANSWER, action_answer, .needs_seat = true},
    {&OP_GAME_HINT, .needs_seat = true},
    {&OP_GAME_GET, .reads_only = true},
    {&OP_GAME_WATCH, .membership = MEMBER_WATCHES, .reads_only = true},
    {&OP_GAME_UNWATCH, .membership = MEMBER_UNWATCHES, .reads_only = true},
};

static const Route BORROWS_POSITION = {0};

static const Route *find(const Op *op)
{
    for (size_t i = 0; i < COUNT_OF(ROUTES); i++)
        if (ROUTES[i].op == op)
            return &ROUTES[i];
    return &BORROWS_POSITION;
}

bool route_exists(const Op *op)
{
    return find(op) != &BORROWS_POSITION;
}

const Route *route_of(const Request *request)
{
    return find(request->command.op);
}
