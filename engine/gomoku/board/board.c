#include "engine/gomoku/board/board.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "engine/common/numbers.h"
#include "engine/common/once.h"
#include "engine/common/random.h"

static const uint64_t TURN_KEY = 0x9e3779b97f4a7c15U;

enum {
    WHITE_KINDS = DIRECTION_COUNT * KIND_BITS, // the shift of white's half in an Outlook
    BOTH_KINDS = KIND_MASK << WHITE_KINDS | KIND_MASK,
};

// How a new stone reaches one of its neighbours. Looking this up halves the work of a move.
typedef struct {
    int16_t offset;
    uint16_t direction;
    ShapePair stone; // what the neighbour's line gains
} Influence;

static Influence influences[2][DIRECTION_COUNT * NEIGHBOUR_LANE];

// A line with no stones, by how many points it has within reach on either side.
static ShapePair bare_lines[LINE_REACH + 1][LINE_REACH + 1];

static ShapePair shape_pair(Shape shape, ShortShape shortened)
{
    return shape << SHORT_SHAPE_BITS | shortened;
}

static void fill_tables(void)
{
    static Once filled;
    if (!once_begin(&filled))
        return;
    for (Color color = BLACK; color <= WHITE; color++) {
        for (Neighbours left = neighbours_within(LINE_REACH); left;) {
            Influence *influence = &influences[color][__builtin_ctzll(left)];
            Neighbour next = neighbours_take(&left, 0);
            *influence = (Influence){next.point, (uint16_t)next.direction,
                                     shape_pair(shape_stone(color, -next.distance),
                                                short_shape_stone(color, -next.distance))};
        }
    }
    for (int before = 0; before <= LINE_REACH; before++) {
        for (int after = 0; after <= LINE_REACH; after++) {
            Shape shape = shape_empty(before, after);
            bare_lines[before][after] = shape_pair(shape, short_shape(shape));
        }
    }
    once_end(&filled);
}

static uint64_t stone_key(Color color, Point point)
{
    return random_mix((uint64_t)point * 2 + color + 1);
}

// Which line of this direction a point is on, and where along it.
static int line_of(int direction, int x, int y)
{
    const int lines[DIRECTION_COUNT] = {y, x, x - y + BOARD_MAX_SIDE - 1, x + y};
    return lines[direction];
}

static int place_on_line(int direction, int x, int y)
{
    return direction == 1 ? y : x;
}

static inline void toggle_empty_at(Board *board, int x, int y)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        board->empty_lines[direction][line_of(direction, x, y)] ^=
            1U << (place_on_line(direction, x, y) + LINE_REACH);
}

static void toggle_empty(Board *board, Point point)
{
    toggle_empty_at(board, point_x(point), point_y(point));
}

Neighbours board_neighbours(const Board *board, Point point)
{
    int x = point_x(point);
    int y = point_y(point);
    uint16_t window = (uint16_t)neighbours_within(board->patterns->reach);
    Neighbours neighbours = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        uint32_t line = board->empty_lines[direction][line_of(direction, x, y)];
        neighbours |= (Neighbours)(line >> place_on_line(direction, x, y) & window)
                      << (direction * NEIGHBOUR_LANE);
    }
    return neighbours;
}

// Replaces both colours' kinds in one direction.
static inline Outlook outlook_with(const Combo *const combos[2], Outlook old, int direction,
                                   uint32_t line_kinds)
{
    uint32_t spread = (line_kinds | line_kinds << (WHITE_KINDS - KIND_BITS)) & BOTH_KINDS;
    int shift = direction * KIND_BITS;
    uint32_t kinds = (old.kinds & ~((uint32_t)BOTH_KINDS << shift)) | spread << shift;
    return (Outlook){kinds, {combos[BLACK][(Kinds)kinds], combos[WHITE][kinds >> WHITE_KINDS]}};
}

static inline void show_threats(Board *board, int point, Outlook outlook)
{
    board->threats[BLACK][point] = (uint8_t)combo_threat(outlook.combos[BLACK]);
    board->threats[WHITE][point] = (uint8_t)combo_threat(outlook.combos[WHITE]);
}

static inline TallyLanes share_of(const Tally *const tallies[2], Color color,
                                  const Outlook *outlook)
{
    return tallies[color][combo_index(outlook->combos[color])].lanes;
}

Spot board_bare_spot(const Board *board, int x, int y)
{
    int left = int_min(x, LINE_REACH);
    int below = int_min(y, LINE_REACH);
    int right = int_min(board->width - 1 - x, LINE_REACH);
    int above = int_min(board->height - 1 - y, LINE_REACH);
    return (Spot){.shapes = {bare_lines[left][right], bare_lines[below][above],
                             bare_lines[int_min(left, below)][int_min(right, above)],
                             bare_lines[int_min(left, above)][int_min(right, below)]}};
}

static void set_empty_spot(Board *board, int x, int y)
{
    board->spots[point_at(x, y)] = board_bare_spot(board, x, y);
    toggle_empty_at(board, x, y);
    board->empty_count++;
}

static void set_stone(Board *board, Point point)
{
    Color color = (Color)board->cells[point];
    board->states[0].hash ^= stone_key(color, point);
    for (Neighbours left = board_neighbours(board, point); left; left &= left - 1) {
        const Influence *influence = &influences[color][__builtin_ctzll(left)];
        board->spots[point + influence->offset].shapes[influence->direction] += influence->stone;
    }
}

static void set_outlook(Board *board, Point point)
{
    Spot *spot = &board->spots[point];
    Outlook outlook = {0};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        outlook = outlook_with(board->patterns->combos, outlook, direction,
                               board->patterns->kinds[spot_shape(spot, direction)]);
    spot->outlook = outlook;
    show_threats(board, point, outlook);
    for (Color color = BLACK; color <= WHITE; color++)
        board->states[0].tallies[color].lanes += share_of(board->values->tallies, color, &outlook);
}

// The levels' noise is drawn from the hash, so adding a rule must leave the others' keys alone.
static uint64_t game_key(const Board *board)
{
    uint64_t size = (uint64_t)point_at(board->width, board->height);
    return random_mix(~((uint64_t)(board->rule / 4) << 32 | size << 2 | board->rule % 4));
}

void board_set(Board *board, const Position *position)
{
    fill_tables();
    board->patterns = patterns_for(position->rule);
    board->values = pattern_values_for(position->rule);
    board->rule = position->rule;
    board->width = position->width;
    board->height = position->height;
    board->turn = position_turn(position);
    board->ply = 0;
    board->empty_count = 0;
    memcpy(board->cells, position->cells, sizeof board->cells);
    memset(board->threats, THREAT_NONE, sizeof board->threats);
    memset(board->empty_lines, 0, sizeof board->empty_lines);

    board->states[0] = (BoardState){
        .hash = game_key(board) ^ (board->turn == WHITE ? TURN_KEY : 0),
        .move = position->move_count ? position->moves[position->move_count - 1] : POINT_NONE,
    };
    for (int y = 0; y < board->height; y++)
        for (int x = 0; x < board->width; x++)
            if (board->cells[point_at(x, y)] == NO_COLOR)
                set_empty_spot(board, x, y);
    for (int y = 0; y < board->height; y++)
        for (int x = 0; x < board->width; x++)
            if (board->cells[point_at(x, y)] != NO_COLOR)
                set_stone(board, point_at(x, y));
    for (int y = 0; y < board->height; y++)
        for (uint32_t row = board_empty_row(board, y); row; row &= row - 1)
            set_outlook(board, point_at(__builtin_ctz(row), y));
}

uint64_t board_hash_after(const Board *board, Point move)
{
    uint64_t hash = board_state(board)->hash ^ TURN_KEY;
    return move == POINT_PASS ? hash : hash ^ stone_key(board->turn, move);
}

// A move takes three table look-ups for each neighbour, each of which needs the one before. With a
// loop for each, the processor can wait for many at once.

// Adds the stone to its neighbours' shapes, and finds their new kinds. Returns how many there are.
static inline int change_shapes(Board *board, Neighbours neighbours, Color color, Point point,
                                Change *trail, uint8_t *line_kinds)
{
    const uint8_t *kinds = board->patterns->kinds;
    int count = 0;
    for (Neighbours left = neighbours; left; left &= left - 1) {
        const Influence *influence = &influences[color][__builtin_ctzll(left)];
        int neighbour = point + influence->offset;
        Spot *spot = &board->spots[neighbour];
        ShapePair shape = spot->shapes[influence->direction];
        trail[count] = (Change){spot->outlook, shape, (uint16_t)neighbour, influence->direction};
        spot->shapes[influence->direction] = shape += influence->stone;
        line_kinds[count++] = kinds[shape >> SHORT_SHAPE_BITS];
    }
    return count;
}

static void place_stone(Board *board, BoardState *state, Color color, Point point)
{
    Change *trail = &board->trail[state->trail_size];
    uint8_t line_kinds[MAX_NEIGHBOURS];
    state->touched = board_neighbours(board, point);
    int count = change_shapes(board, state->touched, color, point, trail, line_kinds);
    state->trail_size += count;

    const Combo *const combos[2] = {board->patterns->combos[BLACK], board->patterns->combos[WHITE]};
    Outlook outlooks[MAX_NEIGHBOURS];
    for (int i = 0; i < count; i++)
        outlooks[i] = outlook_with(combos, trail[i].outlook, trail[i].direction, line_kinds[i]);

    const Tally *const tallies[2] = {board->values->tallies[BLACK], board->values->tallies[WHITE]};
    Outlook covered = board->spots[point].outlook;
    TallyLanes black = state->tallies[BLACK].lanes - share_of(tallies, BLACK, &covered);
    TallyLanes white = state->tallies[WHITE].lanes - share_of(tallies, WHITE, &covered);
    for (int i = 0; i < count; i++) {
        const Outlook *now = &outlooks[i];
        black += share_of(tallies, BLACK, now) - share_of(tallies, BLACK, &trail[i].outlook);
        white += share_of(tallies, WHITE, now) - share_of(tallies, WHITE, &trail[i].outlook);
        int neighbour = trail[i].point;
        show_threats(board, neighbour, board->spots[neighbour].outlook = *now);
    }
    state->tallies[BLACK].lanes = black;
    state->tallies[WHITE].lanes = white;

    board->cells[point] = (uint8_t)color;
    show_threats(board, point, (Outlook){0});
    toggle_empty(board, point);
    board->empty_count--;
}

void board_play(Board *board, Point move)
{
    BoardState *state = &board->states[board->ply + 1];
    *state = *board_state(board);
    state->hash = board_hash_after(board, move);
    state->move = move;
    state->touched = 0;
    if (move != POINT_PASS)
        place_stone(board, state, board->turn, move);
    board->ply++;
    board->turn = color_other(board->turn);
}

void board_undo(Board *board)
{
    const BoardState *undone = &board->states[board->ply--];
    board->turn = color_other(board->turn);
    Point point = undone->move;
    if (point == POINT_PASS)
        return;

    const Change *end = &board->trail[undone->trail_size];
    for (const Change *change = &board->trail[board_state(board)->trail_size]; change < end;
         change++) {
        Spot *spot = &board->spots[change->point];
        spot->shapes[change->direction] = change->shape;
        show_threats(board, change->point, spot->outlook = change->outlook);
    }
    board->cells[point] = NO_COLOR;
    show_threats(board, point, board->spots[point].outlook);
    toggle_empty(board, point);
    board->empty_count++;
}

bool board_is_forbidden(const Board *board, Point point)
{
    Threat threat = board_threat(board, BLACK, point);
    if (threat < THREAT_DOUBLE_THREE || threat == THREAT_FIVE || board->rule != RULE_RENJU)
        return threat == THREAT_FOUL;
    if (kinds_count(board_kinds(board, BLACK, point), KIND_NARROW_THREE, KIND_OPEN_THREE) < 2)
        return false;
    Grid grid = {board->width, board->height, board->cells};
    return rules_forbidden(&grid, point) != FORBIDDEN_NO;
}

// The points of a row where `color` would make `least` or more.
static inline uint32_t threat_row(const Board *board, Color color, Threat least, int y)
{
    const uint8_t *threats = &board->threats[color][point_at(0, y)];
#ifdef __SSE2__
    __m128i below = _mm_set1_epi8((char)(least - 1));
    __m128i left = _mm_cmpgt_epi8(_mm_loadu_si128((const __m128i *)threats), below);
    __m128i right = _mm_cmpgt_epi8(_mm_loadu_si128((const __m128i *)threats + 1), below);
    return (uint32_t)_mm_movemask_epi8(left) | (uint32_t)_mm_movemask_epi8(right) << 16;
#else
    uint32_t row = 0;
    for (int x = 0; x < board->width; x++)
        row |= (uint32_t)(threats[x] >= least) << x;
    return row;
#endif
}

int board_find_threats(const Board *board, Color color, Threat least, Point *points)
{
    // Gathering the rows first leaves one hard branch for each point found, not one for each row.
    uint32_t rows[BOARD_MAX_SIDE];
    uint32_t occupied_rows = 0;
    for (int y = 0; y < board->height; y++) {
        rows[y] = threat_row(board, color, least, y);
        occupied_rows |= (uint32_t)(rows[y] != 0) << y;
    }
    int count = 0;
    while (occupied_rows) {
        int y = __builtin_ctz(occupied_rows);
        points[count++] = point_at(__builtin_ctz(rows[y]), y);
        rows[y] &= rows[y] - 1;
        occupied_rows ^= (uint32_t)(rows[y] == 0) << y;
    }
    return count;
}

void board_near_points(const Board *board, PointSet *near)
{
    enum { RADIUS = 2 };
    uint32_t widened[BOARD_MAX_SIDE + 2 * RADIUS] = {0};
    for (int y = 0; y < board->height; y++) {
        uint32_t stones = ~board_empty_row(board, y) & ((1U << board->width) - 1);
        widened[y + RADIUS] = stones | stones << 1 | stones << 2 | stones >> 1 | stones >> 2;
    }
    for (int y = 0; y < board->height; y++) {
        const uint32_t *band = &widened[y];
        uint32_t close = band[0] | band[1] | band[2] | band[3] | band[4];
        near->rows[y] = (close & board_empty_row(board, y)) |
                        threat_row(board, BLACK, THREAT_LEAD, y) |
                        threat_row(board, WHITE, THREAT_LEAD, y);
    }
    if (board->empty_count == board->width * board->height)
        near->rows[board->height / 2] = 1U << (board->width / 2);
}
