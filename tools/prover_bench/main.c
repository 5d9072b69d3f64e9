// prover-bench: runs the prover on each position of a JSON Lines file, and counts the wins proven.

#include <err.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "engine/gomoku/prover/prover.h"
#include "engine/gomoku/rules/notation.h"
#include "protocol/gomoku/position.h"
#include "protocol/text/memory.h"

enum { EXIT_USAGE = 2, ARGUMENTS = 4 };

static const char usage[] =
    "usage: prover-bench FILE METHOD LIMIT\n"
    "  FILE    rows with `moves`, or `black`, `white` and `turn` or `first`; also `rule`, `size`, "
    "`method`\n"
    "  METHOD  vcf, vct or full, for rows that name none\n"
    "  LIMIT   for each position: milliseconds such as 1000, or nodes such as 500000n\n"
    "Rows with no rule are renju if they set up stones, and freestyle otherwise.";

static const char *text_or(const json_t *row, const char *key, const char *fallback)
{
    const char *text = json_string_value(json_object_get(row, key));
    return text != NULL ? text : fallback;
}

static ProofMethod method_named(const char *name)
{
    static const char *const names[] = {"vcf", "vct", "full"};
    for (ProofMethod method = PROVE_VCF; method <= PROVE_FULL; method++)
        if (strcmp(name, names[method]) == 0)
            return method;
    errx(EXIT_USAGE, "%s", usage);
}

static bool read_position(const json_t *row, Position *position, Error *error)
{
    static const char *const same_fields[] = {"size", "black", "white", "moves"};
    const char *usual_rule = json_object_get(row, "black") != NULL ? "renju" : "freestyle";
    json_t *fields = json_pack("{s:s,s:s}", "rule", text_or(row, "rule", usual_rule), "first",
                               text_or(row, "turn", text_or(row, "first", "black")));
    for (size_t i = 0; i < COUNT_OF(same_fields); i++)
        json_object_set(fields, same_fields[i], json_object_get(row, same_fields[i]));
    bool read = position_from_json(json_is_object(row) ? fields : NULL, position, error);
    json_decref(fields);
    return read && (position->ending == ENDING_NONE ||
                    refuse(error, ERROR_GAME_OVER, NULL, "the game is over"));
}

static bool run_case(int number, const Position *position, ProofMethod method, const char *limit)
{
    static const char *const outcomes[] = {"unknown", "win", "none"};
    static const char *const wants[] = {"time", "nodes", "depth"};
    char *unit;
    int64_t amount = strtoll(limit, &unit, 10);
    if (amount < 1 || amount > INT32_MAX || (*unit != '\0' && strcmp(unit, "n") != 0))
        errx(EXIT_USAGE, "%s", usage);
    Micros start = clock_now();
    ProofLimits limits = {.method = method, .shortening_nodes = PROVER_USUAL_SHORTENING_NODES};
    if (*unit == 'n')
        limits.nodes = (uint64_t)amount;
    else
        limits.control.deadline = start + amount * MICROS_PER_MS;

    Proof proof;
    if (!prover_run(position, &limits, &proof))
        errx(EXIT_FAILURE, "not enough memory");
    printf("%4d  %-7s %9" PRIu64 " nodes %8.1f ms", number, outcomes[proof.outcome], proof.nodes,
           (double)(clock_now() - start) / MICROS_PER_MS);
    char name[POINT_NAME_SIZE];
    if (proof.outcome == PROOF_WIN)
        printf("  %s in %d", point_name(proof.pv[0], name), proof.win_in);
    if (proof.outcome == PROOF_UNKNOWN)
        printf("  for want of %s", wants[proof.limit]);
    putchar('\n');
    fflush(stdout);
    return proof.outcome == PROOF_WIN;
}

int main(int argc, char **argv)
{
    if (argc != ARGUMENTS)
        errx(EXIT_USAGE, "%s", usage);
    FILE *file = fopen(argv[1], "r");
    if (file == NULL)
        err(EXIT_FAILURE, "%s", argv[1]);

    int cases = 0;
    int wins = 0;
    for (json_t *row; (row = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)) != NULL;) {
        Position position;
        Error error;
        if (!read_position(row, &position, &error))
            errx(EXIT_FAILURE, "%s:%d: %s", argv[1], cases + 1, error.message);
        wins +=
            run_case(++cases, &position, method_named(text_or(row, "method", argv[2])), argv[3]);
        json_decref(row);
    }
    if (!feof(file))
        errx(EXIT_FAILURE, "%s:%d: not JSON", argv[1], cases + 1);
    fclose(file);
    printf("%d of %d proven\n", wins, cases);
    return EXIT_SUCCESS;
}
