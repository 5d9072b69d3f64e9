#include "engine/queens/split/cover.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// A row further out makes a prefix's lists this much longer,
static const float OUTER_COST = 1.02F;
// and making those lists costs as much as finishing this many sets from them.
static const float GROUP_COST = 12;

// Sets of one size, and for each a subset that is to be placed first.
typedef struct {
    int count;
    LineSet sets[MOST_BLOCK_SETS];
    uint16_t parents[MOST_BLOCK_SETS]; // places in the next tier
} Tier;

typedef struct {
    int dropped; // how many rows fewer a parent has: 1 or 2
    int count;
    LineSet candidates[MOST_SETS_OF_A_SIZE];
    float costs[MOST_SETS_OF_A_SIZE];
    uint8_t waiting[LINE_SETS]; // by candidate: the sets that include it, and have no parent yet
} Greedy;

// Central queens leave fewer placements, so their lists are shorter.
static float cost_of(LineSet prefix)
{
    float cost = 1;
    for (unsigned rows = prefix; rows; rows &= rows - 1)
        for (int steps = bits_first(rows); steps > 0; steps--)
            cost /= OUTER_COST;
    return cost;
}

static void note_waiting(Greedy *greedy, LineSet set, int change)
{
    for (unsigned first = set; first; first &= first - 1) {
        unsigned rest = set ^ (first & -first);
        if (greedy->dropped == 1)
            greedy->waiting[rest] += change;
        else
            for (unsigned second = first & (first - 1); second; second &= second - 1)
                greedy->waiting[rest ^ (second & -second)] += change;
    }
}

static void find_candidates(Greedy *greedy, const Lines *rows, const Tier *tier)
{
    memset(greedy->waiting, 0, all_of(rows) + 1);
    for (int i = 0; i < tier->count; i++)
        note_waiting(greedy, tier->sets[i], 1);
    greedy->count = 0;
    unsigned first = (unsigned)bits_below(bits_count(tier->sets[0]) - greedy->dropped);
    for (unsigned set = first; set <= all_of(rows); set = next_of_size(set)) {
        if (greedy->waiting[set] > 0) {
            greedy->costs[greedy->count] = cost_of((LineSet)set);
            greedy->candidates[greedy->count++] = (LineSet)set;
        }
    }
}

static LineSet best_candidate(const Greedy *greedy)
{
    LineSet best = 0;
    float best_worth = 0;
    for (int i = 0; i < greedy->count; i++) {
        float sets = greedy->waiting[greedy->candidates[i]];
        float worth = sets / (greedy->costs[i] * (GROUP_COST + sets));
        if (worth >= best_worth) {
            best = greedy->candidates[i];
            best_worth = worth;
        }
    }
    return best;
}

// Greedy set cover: again and again, takes the parent that serves the most sets for its cost.
static void choose_parents(const Lines *rows, int dropped, Tier *tier, Tier *parents)
{
    Greedy greedy;
    greedy.dropped = dropped;
    find_candidates(&greedy, rows, tier);
    bool served[MOST_BLOCK_SETS] = {0};
    parents->count = 0;
    for (int left = tier->count; left > 0; parents->count++) {
        LineSet parent = best_candidate(&greedy);
        parents->sets[parents->count] = parent;
        for (int i = 0, room = MOST_GROUP_SETS; i < tier->count && room > 0; i++) {
            if (!served[i] && (tier->sets[i] & parent) == parent) {
                served[i] = true;
                tier->parents[i] = (uint16_t)parents->count;
                note_waiting(&greedy, tier->sets[i], -1);
                left--;
                room--;
            }
        }
    }
}

static void order_rows(Cover *cover, const Lines *rows, const Tier *prefixes)
{
    uint16_t ancestors[MOST_BLOCK_SETS];
    for (int i = 0; i < prefixes->count; i++)
        ancestors[i] = (uint16_t)i;
    Tier tier = *prefixes;
    for (int size = bits_count(tier.sets[0]); size > 0; size--) {
        Tier parents;
        choose_parents(rows, 1, &tier, &parents);
        for (int i = 0; i < prefixes->count; i++) {
            LineSet set = tier.sets[ancestors[i]];
            ancestors[i] = tier.parents[ancestors[i]];
            cover->groups[i].rows[size - 1] = bits_first(set ^ parents.sets[ancestors[i]]);
        }
        tier = parents;
    }
}

static int by_rows(const void *a, const void *b)
{
    return memcmp(((const Group *)a)->rows, ((const Group *)b)->rows, MOST_LINES);
}

void cover_sets(Cover *cover, const Lines *rows, const LineSet *sets, int count)
{
    assert(count > 0 && count <= MOST_BLOCK_SETS);
    Tier whole = {.count = count};
    for (int i = 0; i < count; i++) {
        whole.sets[i] = sets[i];
        whole.parents[i] = (uint16_t)i;
    }
    Tier prefixes = whole;
    if (bits_count(sets[0]) >= LAST_ROWS)
        choose_parents(rows, LAST_ROWS, &whole, &prefixes);

    cover->group_count = prefixes.count;
    int members = 0;
    for (int g = 0; g < prefixes.count; g++) {
        Group *group = &cover->groups[g];
        *group = (Group){.prefix = prefixes.sets[g], .first = members};
        for (int i = 0; i < count; i++)
            if (whole.parents[i] == g)
                cover->members[members++] = (uint16_t)i;
        group->count = members - group->first;
    }
    order_rows(cover, rows, &prefixes);
    qsort(cover->groups, (size_t)cover->group_count, sizeof *cover->groups, by_rows);
}
