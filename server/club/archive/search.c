#include "server/club/archive/search.h"

#include "server/club/archive/entry.h"

// A step along a list costs about a tenth of a seek.
enum { STEPS_BEFORE_A_SEEK = 4 };

enum { COLUMN_ENTRY, COLUMN_MOVE, COLUMN_RESULT, COLUMN_LISTED };

// Statements are known by their text, so each list that is open needs a text of its own.
#define SEEK(list)                                                                                 \
    "SELECT /* " #list " */ entry, move, result, listed FROM terms"                                \
    " WHERE term = ? AND entry <= ? ORDER BY entry DESC"
static const char *const SEEKS[SEARCH_MAX_LISTS] = {SEEK(0), SEEK(1), SEEK(2),
                                                    SEEK(3), SEEK(4), SEEK(5)};

static void add_list(ArchiveSearch *search, Term term)
{
    search->lists[search->list_count++] = (Cursor){term, .entry = INT64_MAX};
}

static bool needs_no_leave(const Filters *filters)
{
    bool own = filters->viewer &&
               (filters->viewer == filters->player || filters->viewer == filters->opponent);
    return own || filters->sees_all || filters->tournament || filters->game.text[0];
}

static int64_t first_entry_since(Database *database, int64_t since)
{
    int64_t id = database_select_integer(
        database, "SELECT id FROM entries WHERE ended_at >= ? ORDER BY ended_at, id",
        SQL_VALUES(sql_integer(since)));
    return id ? id : INT64_MAX;
}

ArchiveSearch archive_search(Database *database, const Filters *filters, int64_t after)
{
    ArchiveSearch search = {database, filters, .entry = after ? after : INT64_MAX,
                            .oldest =
                                filters->since ? first_entry_since(database, filters->since) : 1};
    bool by_rule = filters->has_rule && !filters->has_position; // whose key has the rule
    if (filters->has_position)
        add_list(&search, filters->position.key);
    if (filters->opponent)
        add_list(&search, term_of_pair(filters->player, filters->opponent));
    if (filters->tournament)
        add_list(&search, term_of_tournament(filters->tournament));
    if (filters->player && by_rule)
        add_list(&search, term_of_player_under(filters->player, filters->rule));
    else if (by_rule)
        add_list(&search, term_of_rule(filters->rule));
    else if (filters->player && !filters->opponent)
        add_list(&search, term_of_player(filters->player));
    search.required = search.list_count;
    if (!needs_no_leave(filters)) {
        add_list(&search, term_listed());
        if (filters->viewer)
            add_list(&search, term_of_player(filters->viewer));
    }
    return search;
}

static void step(Cursor *cursor)
{
    cursor->entry = rows_next(&cursor->rows) ? row_integer(&cursor->rows, COLUMN_ENTRY) : 0;
}

// The latest entry in a list that is no later than `bound`, or 0.
static int64_t seek(ArchiveSearch *search, int list, int64_t bound)
{
    Cursor *cursor = &search->lists[list];
    for (int i = 0; i < STEPS_BEFORE_A_SEEK && cursor->rows.statement && cursor->entry > bound; i++)
        step(cursor);
    if (cursor->entry > bound) {
        cursor->rows = database_select(search->database, SEEKS[list],
                                       SQL_VALUES(sql_integer(cursor->term), sql_integer(bound)));
        step(cursor);
    }
    return cursor->entry;
}

// A leapfrog join: each list in turn skips to where the one before it stands, until all agree.
static int64_t latest_required(ArchiveSearch *search, int64_t bound)
{
    int agreeing = 0;
    for (int list = 0; agreeing < search->required && bound >= search->oldest;
         list = (list + 1) % search->required) {
        int64_t found = seek(search, list, bound);
        agreeing = found == bound ? agreeing + 1 : 1;
        bound = found;
    }
    return bound;
}

// The required lists stand at `bound`. The list of all listed entries is the longest there is, so
// it is read only to leap over those that are not.
static int64_t latest_visible(ArchiveSearch *search, int64_t bound)
{
    if (search->required == search->list_count ||
        (search->required > 0 && row_integer(&search->lists[0].rows, COLUMN_LISTED)))
        return bound;
    int64_t latest = 0;
    for (int list = search->required; list < search->list_count; list++) {
        int64_t found = seek(search, list, bound);
        latest = found > latest ? found : latest;
    }
    return latest;
}

static int64_t next_in_lists(ArchiveSearch *search)
{
    int64_t found;
    int64_t bound = search->entry - 1;
    do {
        found = latest_required(search, bound);
        if (found < search->oldest)
            return 0;
        bound = latest_visible(search, found);
    } while (bound != found);
    if (search->filters->has_position) {
        search->move = (Point)row_integer(&search->lists[0].rows, COLUMN_MOVE);
        search->result = (Outcome)row_integer(&search->lists[0].rows, COLUMN_RESULT);
    }
    return found;
}

static bool has_every_term(ArchiveSearch *search, int64_t entry)
{
    Trail terms;
    int matches = 0;
    if (search->list_count == 0 || !entry_terms(search->database, entry, &terms))
        return search->list_count == 0;
    for (int i = 0; i < terms.count; i++)
        for (int list = 0; list < search->list_count; list++)
            if (terms.steps[i].key == search->lists[list].term) {
                matches++;
                search->move = list == 0 ? terms.steps[i].move : search->move;
            }
    return matches == search->list_count;
}

// A game's entries may not be filed, so each is replayed.
static int64_t next_of_game(ArchiveSearch *search)
{
    Rows rows = database_select(
        search->database,
        "SELECT id, result FROM entries WHERE game = ? AND id < ? ORDER BY id DESC",
        SQL_VALUES(sql_text(search->filters->game.text), sql_integer(search->entry)));
    while (rows_next(&rows))
        if (has_every_term(search, row_integer(&rows, 0))) {
            search->result = (Outcome)row_integer(&rows, 1);
            return row_integer(&rows, 0);
        }
    return 0;
}

bool archive_search_next(ArchiveSearch *search)
{
    if (search->filters->game.text[0])
        search->entry = next_of_game(search);
    else if (search->list_count > 0)
        search->entry = next_in_lists(search);
    else
        search->entry =
            database_select_integer(search->database, "SELECT max(id) FROM entries WHERE id < ?",
                                    SQL_VALUES(sql_integer(search->entry)));
    return search->entry >= search->oldest;
}
