// Our own JSON of a tree, as a value in a request or as a file, which can be gzipped.

#include <string.h>

#include "protocol/records/draft.h"
#include "protocol/records/formats.h"
#include "protocol/trees/json.h"

bool record_read_tree(Reading *reading, const json_t *tree)
{
    Draft draft;
    draft_init(&draft, reading, true);
    TreeBoard board = {0};
    bool read =
        reading->size == 0
            ? tree_from_json(tree, draft.tree, &board, &reading->error)
            : draft_refuse(&draft, 0, "a tree has its own width and height: leave size out");
    if (read) {
        draft.width = board.width;
        draft.height = board.height;
        draft.first = board.first;
        draft.rule = board.rule;
        reading->rule = reading->has_rule ? reading->rule : board.rule;
        reading->has_rule |= !board.rule_guessed;
        read = draft_take_main_line(&draft) && draft_finish(&draft);
    }
    tree_free(&reading->tree);
    return read;
}

bool tree_text_recognise(const char *text)
{
    text += strspn(text, " \t\n");
    return *text == '{' && text[1 + strspn(text + 1, " \t\n")] == '"' &&
           strstr(text, "\":") != NULL;
}

// Parsing cannot be stopped, so what it will build is counted first.
static bool is_too_large(const char *text)
{
    int items = 0;
    for (const char *c = text; (c = strpbrk(c, "[{,:")) != NULL && items <= RECORD_MAX_JSON_ITEMS;
         c++)
        items += *c == '[' || *c == '{' ? 2 : 1;
    return items > RECORD_MAX_JSON_ITEMS || strlen(text) > RECORD_MAX_JSON_BYTES;
}

bool tree_text_read(Reading *reading, const char *text)
{
    if (is_too_large(text))
        return refuse(&reading->error, ERROR_TOO_LARGE, NULL,
                      "a tree as JSON may have %d MiB and %d items at most: send it as SGF",
                      RECORD_MAX_JSON_BYTES >> 20, RECORD_MAX_JSON_ITEMS);
    json_error_t fault;
    json_t *tree = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    bool read = tree != NULL
                    ? record_read_tree(reading, tree)
                    : refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL,
                             "line %d: this JSON is not a tree: %s", fault.line, fault.text);
    json_decref(tree);
    return read;
}
