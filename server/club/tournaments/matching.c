// The primal-dual method, in the terms of Galil's survey "Efficient algorithms for finding maximum
// matching in graphs". Each stage grows alternating trees from the unmatched vertices along edges
// with no slack, shrinks odd cycles into blossoms, and moves the duals when it is stuck, until two
// trees touch and the path between their roots can be flipped.
#include "server/club/tournaments/matching.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text/memory.h"

// Vertices are 1 to n, and blossoms have the numbers above.
typedef int16_t NodeId;
enum { NOBODY = 0 };

// Between two vertices.
typedef struct {
    NodeId from;
    NodeId to;
} Edge;

// A node's depth in its tree is even if it is outer, and odd if inner.
typedef enum { UNREACHED, OUTER, INNER } Label;

typedef struct {
    int64_t dual;
    Label label;
    NodeId top;     // the outermost blossom around it, or itself; NOBODY for an unused number
    NodeId mate;    // the vertex that its base is matched with
    NodeId parent;  // of an inner node: the outer vertex that reached it
    NodeId nearest; // the outer vertex with the least slack to it
    int visit;

    Edge *edges;     // by node: the edge to it with the least slack
    NodeId *holders; // of a blossom, by vertex: the child that holds it
    NodeId *cycle;   // of a blossom: its children in order, from the one with the base
    int size;
} Node;

typedef struct {
    int vertices;
    int last; // the highest node in use
    const int64_t *costs;
    Node *nodes;
    NodeId *pending; // outer vertices whose edges have not been scanned
    int pending_count;
    int visits;
} Graph;

// Costs are doubled, which keeps every dual a whole number.
static int64_t slack(const Graph *graph, Edge edge)
{
    return 2 * graph->costs[(edge.from - 1) * graph->vertices + edge.to - 1] -
           graph->nodes[edge.from].dual - graph->nodes[edge.to].dual;
}

static Edge edge_between(const Graph *graph, int a, int b)
{
    return graph->nodes[a].edges[b];
}

static bool is_blossom(const Graph *graph, int node)
{
    return node > graph->vertices;
}

static NodeId top_of(const Graph *graph, int node)
{
    return graph->nodes[node].top;
}

static void offer_nearest(Graph *graph, int vertex, int node)
{
    NodeId *nearest = &graph->nodes[node].nearest;
    if (!*nearest || slack(graph, edge_between(graph, vertex, node)) <
                         slack(graph, edge_between(graph, *nearest, node)))
        *nearest = vertex;
}

static void find_nearest(Graph *graph, int node)
{
    graph->nodes[node].nearest = NOBODY;
    for (int vertex = 1; vertex <= graph->vertices; vertex++)
        if (top_of(graph, vertex) != node && graph->nodes[top_of(graph, vertex)].label == OUTER)
            offer_nearest(graph, vertex, node);
}

static void schedule_scan(Graph *graph, int node)
{
    if (!is_blossom(graph, node)) {
        assert(graph->pending_count < graph->vertices);
        graph->pending[graph->pending_count++] = node;
    }
    for (int i = 0; i < graph->nodes[node].size; i++)
        schedule_scan(graph, graph->nodes[node].cycle[i]);
}

static void make_outer(Graph *graph, int node)
{
    graph->nodes[node].label = OUTER;
    graph->nodes[node].nearest = NOBODY;
    schedule_scan(graph, node);
}

static void set_top(Graph *graph, int node, int top)
{
    graph->nodes[node].top = top;
    for (int i = 0; i < graph->nodes[node].size; i++)
        set_top(graph, graph->nodes[node].cycle[i], top);
}

static void reverse(NodeId *first, NodeId *end)
{
    for (; first + 1 < end; first++, end--) {
        NodeId kept = *first;
        *first = end[-1];
        end[-1] = kept;
    }
}

// Turns the cycle round, if need be, so that an even number of steps lead from the base to the
// child that holds `vertex`, and returns that number.
static int even_path_to(Node *blossom, int vertex)
{
    int place = 0;
    while (blossom->cycle[place] != blossom->holders[vertex])
        place++;
    if (place % 2 == 0)
        return place;
    reverse(blossom->cycle + 1, blossom->cycle + blossom->size);
    return blossom->size - place;
}

// One side of a new match. A blossom is rematched inside, and gets a new base.
static void match_with(Graph *graph, int id, int other)
{
    Node *node = &graph->nodes[id];
    Edge edge = node->edges[other];
    node->mate = edge.to;
    if (!is_blossom(graph, id))
        return;
    int base = even_path_to(node, edge.from);
    for (int i = 0; i < base; i++)
        match_with(graph, node->cycle[i], node->cycle[i ^ 1]);
    match_with(graph, node->cycle[base], other);
    reverse(node->cycle, node->cycle + base);
    reverse(node->cycle + base, node->cycle + node->size);
    reverse(node->cycle, node->cycle + node->size);
}

// The node above this one in its tree; NOBODY above the root.
static NodeId above(const Graph *graph, int id)
{
    const Node *node = &graph->nodes[id];
    return top_of(graph, node->label == INNER ? node->parent : node->mate);
}

// Matches an outer node with `other`, and flips the path from it to its root.
static void augment(Graph *graph, int outer, int other)
{
    for (int inner; (inner = above(graph, outer)); outer = above(graph, inner), other = inner) {
        match_with(graph, outer, other);
        match_with(graph, inner, above(graph, inner));
    }
    match_with(graph, outer, other);
}

// NOBODY if they are in different trees.
static NodeId common_ancestor(Graph *graph, int a, int b)
{
    graph->visits++;
    for (; a; a = above(graph, a))
        graph->nodes[a].visit = graph->visits;
    while (b && graph->nodes[b].visit != graph->visits)
        b = above(graph, b);
    return b;
}

static void add_path(Graph *graph, Node *blossom, int from, int base)
{
    for (; from != base; from = above(graph, from)) {
        blossom->cycle[blossom->size++] = from;
        if (graph->nodes[from].label == INNER)
            schedule_scan(graph, from);
    }
}

static void gather_edges(Graph *graph, int id)
{
    Node *blossom = &graph->nodes[id];
    for (int other = 1; other <= graph->last; other++) {
        if (top_of(graph, other) == id || !top_of(graph, other))
            continue;
        Edge best = edge_between(graph, blossom->cycle[0], other);
        for (int i = 1; i < blossom->size; i++)
            if (slack(graph, edge_between(graph, blossom->cycle[i], other)) < slack(graph, best))
                best = edge_between(graph, blossom->cycle[i], other);
        blossom->edges[other] = best;
        graph->nodes[other].edges[id] = (Edge){best.to, best.from};
    }
}

static void shrink_blossom(Graph *graph, int a, int b, int base)
{
    int id = graph->vertices + 1;
    while (top_of(graph, id))
        id++;
    if (id > graph->last)
        graph->last = id;
    Node *blossom = &graph->nodes[id];
    blossom->cycle[0] = base;
    blossom->size = 1;
    add_path(graph, blossom, a, base);
    reverse(blossom->cycle + 1, blossom->cycle + blossom->size);
    add_path(graph, blossom, b, base);
    blossom->dual = 0;
    blossom->label = OUTER;
    blossom->mate = graph->nodes[base].mate;
    for (int vertex = 1; vertex <= graph->vertices; vertex++)
        blossom->holders[vertex] = top_of(graph, vertex);
    set_top(graph, id, id);
    gather_edges(graph, id);
    find_nearest(graph, id);
}

// An inner blossom gives its place in the tree to the even path through it.
static void expand_blossom(Graph *graph, int id)
{
    Node *blossom = &graph->nodes[id];
    int entrance = even_path_to(blossom, blossom->edges[blossom->parent].from);
    for (int i = 0; i < blossom->size; i++) {
        set_top(graph, blossom->cycle[i], blossom->cycle[i]);
        graph->nodes[blossom->cycle[i]].label = UNREACHED;
    }
    for (int i = 0; i <= entrance; i += 2) {
        Node *inner = &graph->nodes[blossom->cycle[i]];
        inner->label = INNER;
        inner->parent = i == entrance ? blossom->parent : inner->edges[blossom->cycle[i + 1]].to;
        if (i < entrance)
            make_outer(graph, blossom->cycle[i + 1]);
    }
    for (int i = entrance + 1; i < blossom->size; i++)
        find_nearest(graph, blossom->cycle[i]);
    blossom->top = NOBODY;
    blossom->size = 0;
}

// Follows an edge with no slack from an outer vertex. True if that has grown the matching.
static bool follow(Graph *graph, Edge edge)
{
    int from = top_of(graph, edge.from);
    int to = top_of(graph, edge.to);
    Node *reached = &graph->nodes[to];
    if (reached->label == UNREACHED) {
        reached->label = INNER;
        reached->parent = edge.from;
        make_outer(graph, top_of(graph, reached->mate));
    } else if (reached->label == OUTER) {
        int base = common_ancestor(graph, from, to);
        if (!base) {
            augment(graph, from, to);
            augment(graph, to, from);
            return true;
        }
        shrink_blossom(graph, from, to, base);
    }
    return false;
}

static bool scan(Graph *graph, int vertex)
{
    for (int other = 1; other <= graph->vertices; other++) {
        Edge edge = {vertex, other};
        if (top_of(graph, vertex) == top_of(graph, other))
            continue;
        if (slack(graph, edge) > 0)
            offer_nearest(graph, vertex, top_of(graph, other));
        else if (follow(graph, edge))
            return true;
    }
    return false;
}

// How far the duals can move before this outermost node stops them.
static int64_t room_at(const Graph *graph, int id)
{
    const Node *node = &graph->nodes[id];
    if (node->label == INNER)
        return is_blossom(graph, id) ? node->dual / 2 : INT64_MAX;
    if (!node->nearest)
        return INT64_MAX;
    return slack(graph, edge_between(graph, node->nearest, id)) / (node->label == OUTER ? 2 : 1);
}

// Moves the duals as far as they go, and returns the node that stopped them.
static int move_duals(Graph *graph)
{
    int64_t room = INT64_MAX;
    int tightest = NOBODY;
    for (int id = 1; id <= graph->last; id++)
        if (top_of(graph, id) == id && room_at(graph, id) < room) {
            room = room_at(graph, id);
            tightest = id;
        }
    assert(tightest && room >= 0);
    for (int id = 1; id <= graph->last; id++) {
        Label label = graph->nodes[top_of(graph, id)].label;
        int64_t change = label == OUTER ? room : label == INNER ? -room : 0;
        if (!is_blossom(graph, id))
            graph->nodes[id].dual += change;
        else if (top_of(graph, id) == id)
            graph->nodes[id].dual += 2 * change;
    }
    return tightest;
}

// One stage, which matches two more vertices.
static void grow_matching(Graph *graph)
{
    graph->pending_count = 0;
    for (int id = 1; id <= graph->last; id++) {
        graph->nodes[id].label = UNREACHED;
        graph->nodes[id].nearest = NOBODY;
        if (top_of(graph, id) == id && !graph->nodes[id].mate)
            make_outer(graph, id);
    }
    for (;;) {
        while (graph->pending_count > 0)
            if (scan(graph, graph->pending[--graph->pending_count]))
                return;
        int id = move_duals(graph);
        if (graph->nodes[id].label == INNER)
            expand_blossom(graph, id);
        else if (follow(graph, edge_between(graph, graph->nodes[id].nearest, id)))
            return;
    }
}

void matching_find(int count, const int64_t *costs, int *partners)
{
    assert(count % 2 == 0 && count <= MATCHING_MAX_VERTICES);
    size_t most = count + count / 2 + 1; // each blossom has at least three children
    size_t row = count + 1;
    Graph graph = {count, count, costs, .nodes = allocate(most * sizeof(Node)),
                   .pending = allocate(row * sizeof(NodeId))};
    Edge *edges = allocate(most * most * sizeof *edges);
    NodeId *insides = allocate((most - count) * 2 * row * sizeof *insides);
    for (size_t id = 1; id < most; id++) {
        Node *node = &graph.nodes[id];
        node->edges = edges + id * most;
        if (is_blossom(&graph, id)) {
            node->holders = insides + (id - row) * 2 * row;
            node->cycle = node->holders + row;
            continue;
        }
        node->top = id;
        for (int other = 1; other <= count; other++)
            node->edges[other] = (Edge){id, other};
    }

    for (int pairs = 0; pairs < count / 2; pairs++)
        grow_matching(&graph);
    for (int vertex = 1; vertex <= count; vertex++)
        partners[vertex - 1] = graph.nodes[vertex].mate - 1;
    free(insides);
    free(edges);
    free(graph.pending);
    free(graph.nodes);
}
