#include "server/club/archive/trail.h"

#include "engine/common/random.h"

// A Zobrist sum of the stones, as each of the board's symmetries shows them.
typedef struct {
    Symmetries board;
    uint64_t sums[SYMMETRY_COUNT];
    uint64_t terms; // the rule and the size
} Hashes;

static Point mapped(const Symmetries *symmetries, int which, Point point)
{
    return symmetry_map(symmetries->members[which], symmetries->width, symmetries->height, point);
}

static void add_stone(Hashes *hashes, Point point, Color color)
{
    for (int i = 0; i < hashes->board.count && point != POINT_PASS; i++)
        hashes->sums[i] += random_next(&(Random){2 * mapped(&hashes->board, i, point) + color});
}

static Hashes hash_set_up(const Position *position)
{
    Hashes hashes = {
        .board = symmetries_of_board(position->width, position->height),
        .terms = (uint64_t)position->rule << 24 | position->width << 16 | position->height << 8,
    };
    for (Color color = BLACK; color <= WHITE; color++) {
        Point stones[BOARD_MAX_POINTS];
        for (int count = position_set_up_stones(position, color, stones); count > 0; count--)
            add_stone(&hashes, stones[count - 1], color);
    }
    return hashes;
}

// The key sees the board through whichever symmetries give the least sum; `views` gets them.
static PositionKey key_of(const Hashes *hashes, Color turn, Symmetries *views)
{
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < hashes->board.count; i++)
        if (hashes->sums[i] < least)
            least = hashes->sums[i];
    *views = (Symmetries){.width = hashes->board.width, .height = hashes->board.height};
    for (int i = 0; i < hashes->board.count; i++)
        if (hashes->sums[i] == least)
            views->members[views->count++] = hashes->board.members[i];
    return -1 - (PositionKey)(random_mix(least + random_mix(hashes->terms + turn)) >> 1);
}

// Of the moves that are alike, the one furthest up and to the right, as openings are usually drawn.
static Point highest_image(const Symmetries *symmetries, Point move)
{
    Point highest = mapped(symmetries, 0, move);
    for (int i = 1; i < symmetries->count; i++)
        if (mapped(symmetries, i, move) > highest)
            highest = mapped(symmetries, i, move);
    return highest;
}

void trail_of_game(const Position *position, Trail *trail)
{
    Hashes hashes = hash_set_up(position);
    Symmetries views;
    for (int ply = 0; ply < position->move_count; ply++) {
        Color mover = position_mover(position, ply);
        trail->steps[ply].key = key_of(&hashes, mover, &views);
        trail->steps[ply].move = highest_image(&views, position->moves[ply]);
        add_stone(&hashes, position->moves[ply], mover);
    }
    trail->count = position->move_count;
    if (position->ending != ENDING_PASSES) // which come back to a position that it has
        trail->steps[trail->count++] =
            (TrailStep){key_of(&hashes, position_turn(position), &views), POINT_NONE};
}

Viewpoint viewpoint_of(const Position *position)
{
    Hashes hashes = hash_set_up(position);
    for (int ply = 0; ply < position->move_count; ply++)
        add_stone(&hashes, position->moves[ply], position_mover(position, ply));
    Viewpoint viewpoint;
    viewpoint.key = key_of(&hashes, position_turn(position), &viewpoint.ways_back);
    for (int i = 0; i < SYMMETRY_COUNT; i++) // those past the count are the identity
        viewpoint.ways_back.members[i] = symmetry_inverse(viewpoint.ways_back.members[i]);
    return viewpoint;
}

Point viewpoint_show(const Viewpoint *viewpoint, Point move)
{
    return highest_image(&viewpoint->ways_back, move);
}
