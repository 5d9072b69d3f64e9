#include "server/jobs/ledger.h"

#include "protocol/text/fields.h"

bool ledger_open(Ledger *ledger, const CountPlan *plan, const json_t *checkpoint)
{
    *ledger = (Ledger){.shards = count_plan_shards(plan)};
    if (!checkpoint)
        return true;
    const json_t *terms = json_object_get(checkpoint, "subtotal");
    uint64_t cursor = (uint64_t)field_integer(checkpoint, "cursor");
    if (!field_is(checkpoint, "scheme", count_plan_scheme(plan)) ||
        (uint64_t)field_integer(checkpoint, "shards") != ledger->shards ||
        cursor > ledger->shards || json_array_size(terms) != TALLY_TERMS)
        return false;
    ledger->cursor = ledger->next = ledger->finished = cursor;
    for (size_t i = 0; i < TALLY_TERMS; i++)
        ledger->subtotal.terms[i] = (uint64_t)json_integer_value(json_array_get(terms, i));
    return true;
}

json_t *ledger_checkpoint(const Ledger *ledger, const CountPlan *plan)
{
    // A term past 2^63 is written as the negative number with the same bits.
    json_t *terms = json_array();
    for (size_t i = 0; i < TALLY_TERMS; i++)
        json_array_append_new(terms, json_integer((json_int_t)ledger->subtotal.terms[i]));
    return json_pack("{s:s, s:I, s:I, s:o}", "scheme", count_plan_scheme(plan), "shards",
                     (json_int_t)ledger->shards, "cursor", (json_int_t)ledger->cursor, "subtotal",
                     terms);
}

void ledger_hand_out(Ledger *ledger, Span *span, uint64_t most)
{
    uint64_t left = ledger->shards - ledger->next;
    *span = (Span){.first = ledger->next, .count = most < left ? most : left};
    ledger->next += span->count;
    list_append(&ledger->window, &span->link);
}

void ledger_finish(Ledger *ledger, Span *span, const Tally *tally)
{
    if (span->finished)
        return;
    span->finished = true;
    span->tally = *tally;
    ledger->finished += span->count;
}

Span *ledger_settle_next(Ledger *ledger)
{
    Span *span = LIST_FIRST(&ledger->window, Span, link);
    if (!span || !span->finished)
        return NULL;
    list_remove(&span->link);
    tally_add(&ledger->subtotal, &span->tally);
    ledger->cursor += span->count;
    return span;
}
