#include "tools/match/results.h"

#include <err.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/gomoku/notation.h"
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
    return json_pack("{s:s,s:I,s:I,s:I,s:I,s:I}", "command", side->command, "time_ms",
                     (json_int_t)side->time_ms, "reserve_ms", (json_int_t)side->reserve_ms,
                     "clock_ms", (json_int_t)side->clock_ms, "nodes", (json_int_t)side->nodes,
                     "depth", (json_int_t)side->depth);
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

static void count_stored_game(Results *results, const json_t *row)
{
    Game game = {.winning_side = NO_SIDE};
    for (Fault fault = 0; fault < FAULT_KINDS; fault++)
        if (field_is(row, "fault", fault_name(fault)))
            game.fault = fault;
    for (int side = 0; side < SIDES; side++) {
        if (field_is(row, "winner", side_names[side]))
            game.winning_side = side;
        const json_t *usage = json_object_get(row, side_names[side]);
        game.usage[side] = (Usage){json_integer_value(json_object_get(usage, "moves")),
                                   json_integer_value(json_object_get(usage, "late")),
                                   json_integer_value(json_object_get(usage, "total_us")),
                                   json_integer_value(json_object_get(usage, "longest_us"))};
    }
    count_game(results, &game);
}

static void append(const Results *results, json_t *row)
{
    if (json_dumpf(row, results->file, JSON_COMPACT) != 0 || fputc('\n', results->file) == EOF ||
        fflush(results->file) != 0)
        err(EXIT_FAILURE, "cannot write the results");
    json_decref(row);
}

// Returns the bytes read, less a last line that an interruption cut short.
static off_t read_stored(Results *results, const char *path, const json_t *settings)
{
    off_t good_bytes = 0;
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, results->file)) > 0;) {
        if (good_bytes > 0 && line[length - 1] != '\n')
            break;
        json_t *row = json_loads(line, 0, NULL);
        if (good_bytes == 0 ? !json_equal(row, settings) : !json_is_object(row))
            errx(EXIT_FAILURE, "%s is not from a match with these settings", path);
        if (good_bytes > 0)
            count_stored_game(results, row);
        json_decref(row);
        good_bytes += length;
    }
    free(line);
    return good_bytes;
}

Results results_open(const Options *options)
{
    const char *path = options->results_path;
    Results results = {0};
    if (path == NULL)
        return results;
    results.file = fopen(path, "a+e");
    if (results.file == NULL)
        err(EXIT_FAILURE, "%s", path);
    json_t *settings = settings_json(options);
    off_t good_bytes = read_stored(&results, path, settings);
    if (ftruncate(fileno(results.file), good_bytes) != 0 || fseek(results.file, 0, SEEK_END) != 0)
        err(EXIT_FAILURE, "%s", path);
    if (good_bytes == 0)
        append(&results, json_incref(settings));
    json_decref(settings);
    return results;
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
