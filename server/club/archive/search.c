#include "server/club/archive/search.h"

#include "server/club/archive/entry.h"

static void require(ArchiveSearch *search, Term term, Term or_else)
{
    search->lists[search->list_count++] = (TermList){{term, or_else}};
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
        require(&search, filters->position.key, 0);
    if (filters->opponent)
        require(&search, term_of_pair(filters->player, filters->opponent), 0);
    if (filters->tournament)
        require(&search, term_of_tournament(filters->tournament), 0);
    if (filters->player && by_rule)
        require(&search, term_of_player_under(filters->player, filters->rule), 0);
    else if (by_rule)
        require(&search, term_of_rule(filters->rule), 0);
    else if (filters->player && !filters->opponent)
        require(&search, term_of_player(filters->player), 0);
    if (!needs_no_leave(filters))
        require(&search, term_listed(), filters->viewer ? term_of_player(filters->viewer) : 0);
    return search;
}

// The latest entry in a list that is no later than `bound`, or 0.
static int64_t seek(ArchiveSearch *search, int list, int64_t bound)
{
    int64_t found = 0;
    for (int i = 0; i < 2 && search->lists[list].terms[i] && found < bound; i++) {
        Rows rows = database_select(
            search->database,
            "SELECT entry, move FROM terms WHERE term = ? AND entry <= ? ORDER BY entry DESC",
            SQL_VALUES(sql_integer(search->lists[list].terms[i]), sql_integer(bound)));
        if (!rows_next(&rows) || row_integer(&rows, 0) < found)
            continue;
        found = row_integer(&rows, 0);
        if (list == 0)
            search->move = (Point)row_integer(&rows, 1);
    }
    return found;
}

// A leapfrog join: each list in turn skips to where the one before it stands, until all agree.
static int64_t next_in_all_lists(ArchiveSearch *search)
{
    int64_t candidate = search->entry - 1;
    int agreeing = 0;
    for (int list = 0; agreeing < search->list_count && candidate >= search->oldest;
         list = (list + 1) % search->list_count) {
        int64_t found = seek(search, list, candidate);
        agreeing = found == candidate ? agreeing + 1 : 1;
        candidate = found;
    }
    return candidate;
}

static bool has_every_term(ArchiveSearch *search, int64_t entry)
{
    Trail terms;
    int matches = 0;
    if (search->list_count == 0 || !entry_terms(search->database, entry, &terms))
        return search->list_count == 0;
    for (int i = 0; i < terms.count; i++)
        for (int list = 0; list < search->list_count; list++)
            if (terms.steps[i].key == search->lists[list].terms[0]) {
                matches++;
                search->move = list == 0 ? terms.steps[i].move : search->move;
            }
    return matches == search->list_count;
}

// A game's entries may not be filed, so each is replayed.
static int64_t next_of_game(ArchiveSearch *search)
{
    Rows rows = database_select(
        search->database, "SELECT id FROM entries WHERE game = ? AND id < ? ORDER BY id DESC",
        SQL_VALUES(sql_text(search->filters->game.text), sql_integer(search->entry)));
    while (rows_next(&rows))
        if (has_every_term(search, row_integer(&rows, 0)))
            return row_integer(&rows, 0);
    return 0;
}

bool archive_search_next(ArchiveSearch *search)
{
    if (search->filters->game.text[0])
        search->entry = next_of_game(search);
    else if (search->list_count > 0)
        search->entry = next_in_all_lists(search);
    else
        search->entry =
            database_select_integer(search->database, "SELECT max(id) FROM entries WHERE id < ?",
                                    SQL_VALUES(sql_integer(search->entry)));
    return search->entry >= search->oldest;
}
