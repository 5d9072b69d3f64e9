#include "tools/match/results.h"

#include <err.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/gomoku/rules/notation.h"
#include "tools/match/openings.h"

static const char *const side_names[SIDES] = {"A", "B"};

static void count_game(Results *results, const Game *game)
{
    if (game->winning_side == NO_SIDE) {
        results->half_points += 1;
    } else {
        results->half_points += game->winning_side == 0 ? 2 : 0;
        results->wins[game->winning_side]++;
        results->faults[1 - game->winning_side][game->fault]++;
    }
    if (++results->games % 2 == 0) {
        results->pairs.counts[results->half_points]++;
        results->half_points = 0;
    }
    for (int side = 0; side < SIDES; side++) {
        Usage *sum = &results->usage[side];
        const Usage *part = &game->usage[side];
        sum->moves += part->moves;
        sum->late_moves += part->late_moves;
        sum->total += part->total;
        sum->longest = part->longest > sum->longest ? part->longest : sum->longest;
    }
}

static json_t *side_json(const Side *side)
{
    // One thread goes unsaid, so that a file which names no threads can be continued.
    json_t *threads = side->threads > 1 ? json_integer(side->threads) : NULL;
    return json_pack("{s:s,s:I,s:I,s:I,s:I,s:I,s:o*}", "command", side->command, "time_ms",
                     (json_int_t)side->time_ms, "reserve_ms", (json_int_t)side->reserve_ms,
                     "clock_ms", (json_int_t)side->clock_ms, "nodes", (json_int_t)side->nodes,
                     "depth", (json_int_t)side->depth, "threads", threads);
}

static json_t *settings_json(const Options *options)
{
    return json_pack("{s:s,s:I,s:s?,s:I,s:I,s:o,s:o}", "rule", rule_name(options->rule), "size",
                     (json_int_t)options->size, "openings", options->openings_path, "tolerance_ms",
                     (json_int_t)options->tolerance_ms, "draw_after",
                     (json_int_t)options->draw_after, "A", side_json(&options->sides[0]), "B",
                     side_json(&options->sides[1]));
}

static json_t *usage_json(const Usage *usage)
{
    return json_pack("{s:I,s:I,s:I,s:I}", "moves", (json_int_t)usage->moves, "late",
                     (json_int_t)usage->late_moves, "total_us", (json_int_t)usage->total,
                     "longest_us", (json_int_t)usage->longest);
}

static json_t *game_json(const Game *game)
{
    const char *winner = game->winning_side == NO_SIDE ? NULL : side_names[game->winning_side];
    return json_pack("{s:s,s:s?,s:s,s:o,s:o,s:o}", "black", side_names[game->black_side], "winner",
                     winner, "fault", fault_name(game->fault), "A", usage_json(&game->usage[0]),
                     "B", usage_json(&game->usage[1]), "moves", move_names(&game->position));
}

static bool field_is(const json_t *row, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(row, key));
    return value != NULL && strcmp(value, text) == 0;
}

// The bound is twelve days in microseconds, and keeps the sums far from overflowing.
static bool read_amount(const json_t *usage, const char *key, int64_t *amount)
{
    const json_t *value = json_object_get(usage, key);
    *amount = json_integer_value(value);
    return json_is_integer(value) && *amount >= 0 && *amount < INT64_C(1) << 40;
}

static bool read_usage(const json_t *stored, Usage *usage)
{
    return read_amount(stored, "moves", &usage->moves) &&
           read_amount(stored, "late", &usage->late_moves) &&
           read_amount(stored, "total_us", &usage->total) &&
           read_amount(stored, "longest_us", &usage->longest);
}

static bool count_stored_game(Results *results, const json_t *row)
{
    Game game = {.winning_side = NO_SIDE, .fault = FAULT_KINDS};
    for (Fault fault = 0; fault < FAULT_KINDS; fault++)
        if (field_is(row, "fault", fault_name(fault)))
            game.fault = fault;
    for (int side = 0; side < SIDES; side++) {
        if (field_is(row, "winner", side_names[side]))
            game.winning_side = side;
        if (!read_usage(json_object_get(row, side_names[side]), &game.usage[side]))
            return false;
    }
    bool has_outcome = game.winning_side != NO_SIDE || json_is_null(json_object_get(row, "winner"));
    if (!has_outcome || game.fault == FAULT_KINDS)
        return false;
    count_game(results, &game);
    return true;
}

static void append(const Results *results, json_t *row)
{
    if (json_dumpf(row, results->file, JSON_COMPACT) != 0 || fputc('\n', results->file) == EOF ||
        fflush(results->file) != 0)
        err(EXIT_FAILURE, "cannot write the results");
    json_decref(row);
}

// `whole_bytes` leaves out a last line that an interruption cut short.
static bool read_stored(Results *results, const char *path, const json_t *settings,
                        off_t *whole_bytes, Error *error)
{
    char *line = NULL;
    size_t capacity = 0;
    bool good = true;
    ssize_t length;
    for (int number = 1; good && (length = getline(&line, &capacity, results->file)) > 0;
         number++) {
        bool whole = line[length - 1] == '\n';
        json_t *row = json_loadb(line, (size_t)length, 0, NULL);
        if (number == 1 && !json_equal(row, settings))
            good = refuse(error, ERROR_CONFLICT, NULL,
                          "%s is not from a match with these settings; see its first line", path);
        else if (number > 1 && whole && !count_stored_game(results, row))
            good =
                refuse(error, ERROR_BAD_ARGUMENT, NULL, "%s:%d: not a game's result", path, number);
        json_decref(row);
        *whole_bytes += whole ? length : 0;
    }
    free(line);
    return good;
}

static bool refuse_file(const char *path, Error *error)
{
    return refuse(error, ERROR_STORAGE, NULL, "%s: %s", path, strerror(errno));
}

static bool resume(Results *results, const char *path, json_t *settings, Error *error)
{
    off_t whole_bytes = 0;
    if (!read_stored(results, path, settings, &whole_bytes, error))
        return false;
    if (ferror(results->file) || ftruncate(fileno(results->file), whole_bytes) != 0 ||
        fseek(results->file, 0, SEEK_END) != 0)
        return refuse_file(path, error);
    if (whole_bytes == 0)
        append(results, json_incref(settings));
    return true;
}

bool results_open(Results *results, const Options *options, Error *error)
{
    const char *path = options->results_path;
    *results = (Results){0};
    if (path == NULL)
        return true;
    results->file = fopen(path, "a+e");
    if (results->file == NULL)
        return refuse_file(path, error);
    json_t *settings = settings_json(options);
    bool resumed = resume(results, path, settings, error);
    json_decref(settings);
    if (!resumed)
        results_close(results);
    return resumed;
}

void results_close(Results *results)
{
    if (results->file != NULL)
        fclose(results->file);
}

void results_add(Results *results, const Game *game)
{
    count_game(results, game);
    if (results->file != NULL)
        append(results, game_json(game));
}

static double llr(const Results *results, const Options *options)
{
    return stats_llr(&results->pairs, (double)options->sprt_elo[0], (double)options->sprt_elo[1]);
}

bool results_decided(const Results *results, const Options *options)
{
    return options->sprt && fabs(llr(results, options)) >= stats_llr_bound();
}

static void print_side(const Results *results, const Options *options, int side)
{
    const Usage *usage = &results->usage[side];
    const int64_t *faults = results->faults[side];
    double mean = usage->moves > 0 ? (double)usage->total / (double)usage->moves : 0;
    printf("%s: %s\n", side_names[side], options->sides[side].command);
    printf("   %.1f ms a move over %" PRId64 " moves, longest %.0f ms, %" PRId64 " late\n",
           mean / MICROS_PER_MS, usage->moves, (double)usage->longest / MICROS_PER_MS,
           usage->late_moves);
    printf("   lost by crash %" PRId64 ", illegal move %" PRId64 ", time %" PRId64 "\n",
           faults[FAULT_CRASH], faults[FAULT_ILLEGAL], faults[FAULT_TIME]);
}

void results_print(const Results *results, const Options *options)
{
    for (int side = 0; side < SIDES; side++)
        print_side(results, options, side);
    printf("%" PRId64 " games: A won %" PRId64 ", lost %" PRId64 ", drew %" PRId64 "\n",
           results->games, results->wins[0], results->wins[1],
           results->games - results->wins[0] - results->wins[1]);
    if (results->games < 2)
        return;
    Estimate estimate = stats_estimate(&results->pairs);
    printf("score %.1f%% (%.1f to %.1f), Elo %+.0f (%+.0f to %+.0f), 95%% intervals\n",
           100 * estimate.score, 100 * estimate.low, 100 * estimate.high, stats_elo(estimate.score),
           stats_elo(estimate.low), stats_elo(estimate.high));
    if (!options->sprt)
        return;
    double ratio = llr(results, options);
    printf("SPRT: LLR %.2f of %.2f, ", ratio, stats_llr_bound());
    if (results_decided(results, options))
        printf("accepts Elo %+" PRId64 "\n", options->sprt_elo[ratio > 0]);
    else
        puts("undecided");
}
