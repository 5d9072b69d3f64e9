#include "protocol/ops/phrases.h"

#include "protocol/ops/table.h"

static size_t phrase_count(const Op *op)
{
    size_t count = 0;
    while (count < OP_MAX_PHRASES && op->phrases[count].words)
        count++;
    return count;
}

PhraseMatch phrase_at(size_t index)
{
    const Op *op;
    for (size_t i = 0; (op = op_at(i)); i++) {
        if (index < phrase_count(op))
            return (PhraseMatch){op, &op->phrases[index]};
        index -= phrase_count(op);
    }
    return (PhraseMatch){0};
}

static bool take_words(Text *line, const char *words)
{
    Text wanted = text_of(words);
    for (Text word; (word = text_next_word(&wanted)).length > 0;)
        if (!text_equal(text_next_word(line), word))
            return false;
    return true;
}

PhraseMatch phrase_take(Text *line)
{
    PhraseMatch longest = {0};
    Text shortest_rest = *line;
    const Op *op;
    for (size_t i = 0; (op = op_at(i)); i++) {
        for (const Phrase *phrase = op->phrases; phrase < op->phrases + phrase_count(op);
             phrase++) {
            Text rest = *line;
            if (take_words(&rest, phrase->words) && rest.length < shortest_rest.length) {
                longest = (PhraseMatch){op, phrase};
                shortest_rest = rest;
            }
        }
    }
    *line = shortest_rest;
    return longest;
}

const Op *phrase_op(Text words)
{
    const Op *op = phrase_take(&words).op;
    return text_trim(words).length == 0 ? op : NULL;
}
