#include "server/exec/fair_queue.h"

#include <assert.h>

// Flows whose work differs by less than this go by deadline.
enum { ROUND_MICROS = 10000 };

static Micros later(Micros a, Micros b)
{
    return a > b ? a : b;
}

static Flow *child_at(const Flow *flow, size_t place)
{
    return OWNER_OF(flow->children.nodes[place], Flow, in_parent);
}

static bool precedes(const HeapNode *a_node, const HeapNode *b_node)
{
    const Flow *a = OWNER_OF(a_node, Flow, in_parent);
    const Flow *b = OWNER_OF(b_node, Flow, in_parent);
    if (a->running != b->running)
        return a->running < b->running;
    if (a->work / ROUND_MICROS != b->work / ROUND_MICROS)
        return a->work < b->work;
    return a->deadline < b->deadline;
}

void flow_begin(Flow *flow, Flow *parent)
{
    *flow = (Flow){parent, .work = parent ? parent->departed : 0, .children.precedes = precedes};
}

void flow_end(Flow *flow)
{
    flow->parent->departed = later(flow->parent->departed, flow->work);
}

// Brings a flow's place among its siblings up to date, and those of its ancestors.
static void reorder(Flow *flow)
{
    for (Flow *parent; (parent = flow->parent); flow = parent) {
        if (flow->turns.count == 0 && flow->children.count == 0) {
            heap_remove(&parent->children, &flow->in_parent);
            continue;
        }
        if (!flow->in_parent.place)
            flow->work = later(flow->work, parent->present);
        flow->deadline = flow->turns.first ? LIST_FIRST(&flow->turns, Turn, link)->deadline
                                           : child_at(flow, 1)->deadline;
        heap_put(&parent->children, &flow->in_parent);
    }
}

// A turn nearly always belongs at the end, or else at the very front.
static Link *last_due_by(const List *turns, Micros deadline)
{
    if (!turns->first || deadline < OWNER_OF(turns->first, Turn, link)->deadline)
        return NULL;
    Link *link = turns->last;
    while (OWNER_OF(link, Turn, link)->deadline > deadline)
        link = link->previous;
    return link;
}

void fair_queue_add(Flow *flow, Turn *turn)
{
    assert(!turn->link.list && flow->children.count == 0);
    turn->flow = flow;
    list_insert(&flow->turns, last_due_by(&flow->turns, turn->deadline), &turn->link);
    reorder(flow);
}

void fair_queue_withdraw(Turn *turn)
{
    list_remove(&turn->link);
    reorder(turn->flow);
    turn->flow = NULL;
}

void flow_merge(Flow *from, Flow *into)
{
    assert(from->parent == into->parent);
    into->work = later(into->work, from->work);
    reorder(into);
    for (Turn *turn; (turn = LIST_FIRST(&from->turns, Turn, link));) {
        fair_queue_withdraw(turn);
        fair_queue_add(into, turn);
    }
}

// A flow's first child has the fewest running, so if that is too many, so have all the others.
// Other branches are then tried, and there are no more of those than there are running tasks.
Turn *fair_queue_next(const Flow *lane, size_t most_running)
{
    for (size_t place = 1; most_running > 0 && place <= lane->children.count; place++) {
        const Flow *flow = child_at(lane, place);
        while (flow->children.count > 0)
            flow = child_at(flow, 1);
        if (flow->running < most_running)
            return LIST_FIRST(&flow->turns, Turn, link);
    }
    return NULL;
}

void fair_queue_start(Turn *turn)
{
    assert(turn->flow);
    list_remove(&turn->link);
    for (Flow *flow = turn->flow; flow; flow = flow->parent) {
        flow->running++;
        if (flow->parent)
            flow->parent->present = later(flow->parent->present, flow->work);
    }
    reorder(turn->flow);
}

// The present moves on even if only newcomers are served, or a stream of them would starve everyone
// else; but more slowly than the work of those who wait. With nobody left, all debts are forgiven.
static void move_present_on(Flow *flow, Micros took)
{
    size_t active = flow->children.count + flow->running;
    if (active == 0)
        flow->present = later(flow->present, flow->most_work);
    else
        flow->present += took / (2 * (Micros)active);
}

void fair_queue_finish(Turn *turn, Micros took)
{
    assert(turn->flow);
    for (Flow *flow = turn->flow; flow; flow = flow->parent) {
        assert(flow->running > 0);
        flow->running--;
        flow->work += took;
        move_present_on(flow, took);
        if (flow->parent)
            flow->parent->most_work = later(flow->parent->most_work, flow->work);
    }
    reorder(turn->flow);
    turn->flow = NULL;
}
