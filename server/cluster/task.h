// Tasks as they travel. Each holds all that its answer depends on, and no secret: no token, and no
// name of a game or a job. Any thread.
#pragma once

#include "protocol/command.h"
#include "protocol/gomoku/first_moves.h"
#include "protocol/gomoku/settings.h"
#include "server/cluster/terms.h"

// Consecutive shards of a count.
typedef struct {
    Command count;   // a `queens.count` with nothing but the board
    char scheme[64]; // as the server's plan names it
    uint64_t first;
    uint64_t shards;
} ShardsTask;

// One search on one thread: an AI's move, a hint or an analysis.
typedef struct {
    Position position;
    SearchSettings settings;
    int lines; // 0 for a result with no `lines`, and then no progress
    bool analysis;
    FirstMoves first_moves;
    Micros time_left; // on the mover's clock; 0 without one
    Micros increment;
    Micros time_limit; // from when the worker takes it, since no two machines' clocks agree
    size_t hash_bytes;
    int64_t pulse_ms; // between reports, when there is no progress to report
} SearchTask;

typedef struct {
    Name name;
    Name server; // which is owed the reports
    TaskKind kind;
    ShardsTask shards;
    SearchTask search;
} ClusterTask;

// `args` are those of a `queens.count`. NULL if they repeat so many squares that they may not fit.
json_t *task_board(const Args *args);

// The search that a checked `game.hint` or `position.analyze` asks for. False for any other op,
// and for one that a worker could not do.
bool search_task_of_command(const Command *command, SearchTask *search);

// The members that belong to each kind. `board` is only borrowed.
json_t *task_of_shards(json_t *board, const char *scheme, uint64_t first, uint64_t shards);
json_t *task_of_search(const SearchTask *search);

// Adds the members that every task has.
void task_address(json_t *task, const Name *name, const Name *server, TaskKind kind);

// Refuses a task that is malformed or of another version. If `server` is not left empty, both
// names were read, and the refusal can be reported. Call task_free either way.
bool task_parse(Text body, ClusterTask *task, Error *error);
void task_free(ClusterTask *task);
