#include "server/cluster/task.h"

#include <inttypes.h>
#include <string.h>

#include "protocol/gomoku/position.h"
#include "protocol/ops/position.h"
#include "protocol/ops/queens.h"
#include "protocol/text/fields.h"
#include "server/cluster/message.h"

// A year: past any clock, and far from overflow.
static const int64_t MOST_MICROS = (int64_t)366 * SETTINGS_MAX_TIME_MS * MICROS_PER_MS;

static const char *const SQUARE_FIELDS[] = {"fixed", "blocked", NULL};

json_t *task_board(const Args *args)
{
    json_t *board = json_pack("{s:I}", "n", (json_int_t)args_integer(args, "n"));
    for (const char *const *field = SQUARE_FIELDS; *field; field++) {
        const json_t *squares = args_value(args, *field);
        if (json_array_size(squares) > (size_t)COUNT_MAX_N * COUNT_MAX_N) {
            json_decref(board);
            return NULL;
        }
        if (squares)
            field_set(board, *field, json_deep_copy(squares));
    }
    return board;
}

bool search_task_of_command(const Command *command, SearchTask *search)
{
    const Args *args = &command->args;
    *search = (SearchTask){.analysis = true};
    if (strcmp(command->op->name, "game.hint") == 0 && !field_has(args->values, "choices")) {
        search->settings = settings_from_args(args, USUAL_HINT);
    } else if (strcmp(command->op->name, "position.analyze") == 0 &&
               args_integer(args, "threads") == 1) {
        search->settings = settings_from_args(args, USUAL_ANALYSIS);
        search->lines = (int)args_integer(args, "lines");
    } else {
        return false;
    }
    Error error; // the op will find it again, and report it
    return position_from_args(&(Args){&(ArgSpecs){{POSITION_ARGS}}, args->values},
                              &search->position, &error) &&
           first_moves_from_args(args, &search->position, &search->first_moves, &error);
}

json_t *task_of_shards(json_t *board, const char *scheme, uint64_t first, uint64_t shards)
{
    return json_pack("{s:O, s:s, s:I, s:I}", "board", board, "scheme", scheme, "first",
                     (json_int_t)first, "shards", (json_int_t)shards);
}

json_t *task_of_search(const SearchTask *search)
{
    json_t *task = json_object();
    field_set_integer(task, "engine_version", ENGINE_VERSION);
    // A worker from before `first_moves` would ignore it and answer wrongly. Finding no `position`,
    // it refuses the task instead.
    json_t *first_moves = first_moves_to_json(&search->first_moves);
    field_set(task, first_moves ? "root" : "position", position_to_json(&search->position));
    if (first_moves)
        field_set(task, "first_moves", first_moves);
    field_set(task, "settings", settings_to_json(&search->settings));
    field_set_integer(task, "lines", search->lines);
    field_set_boolean(task, "analysis", search->analysis);
    field_set_integer(task, "time_left_us", search->time_left);
    field_set_integer(task, "increment_us", search->increment);
    field_set_integer(task, "time_limit_us", search->time_limit);
    field_set_integer(task, "hash_bytes", (int64_t)search->hash_bytes);
    field_set_integer(task, "pulse_ms", search->pulse_ms);
    return task;
}

void task_address(json_t *task, const Name *name, const Name *server, TaskKind kind)
{
    field_set_integer(task, "format", CLUSTER_FORMAT);
    field_set_string(task, "task", name->text);
    field_set_string(task, "server", server->text);
    field_set_string(task, "kind", TASK_KIND_NAMES[kind]);
}

static bool check_version(const json_t *message, const char *field, int own, Error *error)
{
    int64_t version = field_integer(message, field);
    return version == own ||
           refuse(error, ERROR_CONFLICT, field,
                  "the task's %s is %" PRId64 ", and this worker's %d", field, version, own);
}

// The board passes the same checks as a client's request.
static bool read_board(const json_t *board, Command *count, Error *error)
{
    json_t *request =
        json_pack("{s:s, s:O*}", "op", "queens.count", "n", json_object_get(board, "n"));
    for (const char *const *field = SQUARE_FIELDS; *field; field++)
        if (field_has(board, *field))
            json_object_set(request, *field, json_object_get(board, *field));
    command_from_json(count, request);
    *error = count->error;
    return count->op != NULL;
}

static bool read_shards(const json_t *message, ShardsTask *task, Error *error)
{
    int64_t first;
    int64_t shards;
    if (!message_integer(message, "first", 0, INT64_MAX, &first, error) ||
        !message_integer(message, "shards", 1, INT64_MAX, &shards, error))
        return false;
    task->first = (uint64_t)first;
    task->shards = (uint64_t)shards;
    message_label(message, "scheme", task->scheme, sizeof task->scheme);
    return read_board(json_object_get(message, "board"), &task->count, error);
}

static bool read_search(const json_t *message, SearchTask *task, Error *error)
{
    int64_t lines;
    int64_t hash_bytes;
    json_t *first_moves = json_object_get(message, "first_moves");
    json_t *position = json_object_get(message, first_moves ? "root" : "position");
    if (!check_version(message, "engine_version", ENGINE_VERSION, error) ||
        !position_from_json(position, &task->position, error) ||
        (first_moves &&
         !first_moves_from_json(first_moves, &task->position, &task->first_moves, error)) ||
        !settings_from_json(json_object_get(message, "settings"), &task->settings, error) ||
        !message_integer(message, "lines", 0, SEARCH_MAX_LINES, &lines, error) ||
        !message_integer(message, "time_left_us", 0, MOST_MICROS, &task->time_left, error) ||
        !message_integer(message, "increment_us", 0, MOST_MICROS, &task->increment, error) ||
        !message_integer(message, "time_limit_us", 1, MOST_MICROS, &task->time_limit, error) ||
        !message_integer(message, "pulse_ms", 0, INT32_MAX, &task->pulse_ms, error) ||
        !message_integer(message, "hash_bytes", 1, INT64_MAX, &hash_bytes, error))
        return false;
    task->lines = (int)lines;
    task->hash_bytes = (size_t)hash_bytes;
    task->analysis = field_boolean(message, "analysis");
    if (task->settings.trace)
        return refuse(error, ERROR_TOO_LARGE, "settings", "a trace does not fit in an answer");
    return task->position.ending == ENDING_NONE ||
           refuse(error, ERROR_GAME_OVER, "position", "the game is over in this position");
}

static bool read_task(const json_t *message, ClusterTask *task, Error *error)
{
    Name server;
    int kind;
    if (!message_name(message, "task", NAME_OF_TASK, &task->name, error) ||
        !message_name(message, "server", NAME_OF_SERVER, &server, error))
        return false;
    task->server = server;
    if (!check_version(message, "format", CLUSTER_FORMAT, error) ||
        !message_choice(message, "kind", TASK_KIND_NAMES, &kind, error))
        return false;
    task->kind = (TaskKind)kind;
    return kind == TASK_SHARDS ? read_shards(message, &task->shards, error)
                               : read_search(message, &task->search, error);
}

bool task_parse(Text body, ClusterTask *task, Error *error)
{
    *task = (ClusterTask){0};
    json_t *message = message_parse(body, error);
    bool read = message && read_task(message, task, error);
    json_decref(message);
    return read;
}

void task_free(ClusterTask *task)
{
    command_free(&task->shards.count);
}
