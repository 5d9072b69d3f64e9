// Half of libFuzzer's mutations, for targets that read JSON. Changing bytes seldom leaves JSON that
// parses, so this changes one value of one line and leaves the rest well formed.

#include <string.h>

#include "engine/common/random.h"
#include "protocol/text/memory.h"
#include "tests/fuzz/fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

enum { MAX_STRING_BYTES = 2048, MAX_GRAFTS = 1024, SMALL_NUMBERS = 40, NUMBER_BITS = 63 };

// A member met in an earlier input, to be put where it was not.
typedef struct {
    json_t *key;
    json_t *value;
} Graft;

static Graft grafts[MAX_GRAFTS];
static size_t graft_count;

static size_t below(Random *random, size_t bound)
{
    return random_below(random, (uint32_t)bound);
}

static void keep_graft(Random *random, const char *key, const json_t *value)
{
    Graft *graft = &grafts[graft_count < MAX_GRAFTS ? graft_count++ : below(random, MAX_GRAFTS)];
    json_decref(graft->key);
    json_decref(graft->value);
    *graft = (Graft){json_string(key), json_deep_copy(value)};
}

// Small, or beside a power of two.
static json_t *edge_number(Random *random)
{
    if (below(random, 2))
        return json_integer((json_int_t)below(random, SMALL_NUMBERS) - 2);
    json_int_t edge = INT64_MAX >> below(random, NUMBER_BITS);
    return json_integer((below(random, 4) ? edge : -edge) - (json_int_t)below(random, 2));
}

static json_t *mutated_string(const json_t *string)
{
    uint8_t bytes[MAX_STRING_BYTES];
    size_t length = strnlen(json_string_value(string), sizeof bytes);
    memcpy(bytes, json_string_value(string), length);
    length = LLVMFuzzerMutate(bytes, length, sizeof bytes);
    json_t *mutated = json_stringn((const char *)bytes, length);
    return mutated ? mutated : json_string("");
}

static json_t *replacement(Random *random, const json_t *old)
{
    static const char *const oddities[] = {"null", "true", "false", "[]", "{}", "0.5", "1e300"};
    if (json_is_string(old) && below(random, 2))
        return mutated_string(old);
    if (json_is_number(old) && below(random, 4))
        return edge_number(random);
    if (graft_count > 0 && below(random, 2))
        return json_deep_copy(grafts[below(random, graft_count)].value);
    return json_loads(oddities[below(random, COUNT_OF(oddities))], JSON_DECODE_ANY, NULL);
}

static bool change_inside(Random *random, json_t *value);

static void change_object(Random *random, json_t *object)
{
    void *member = json_object_iter(object);
    for (size_t skipped = below(random, json_object_size(object)); skipped > 0; skipped--)
        member = json_object_iter_next(object, member);
    json_t *value = json_object_iter_value(member);
    keep_graft(random, json_object_iter_key(member), value);

    const Graft *graft = &grafts[below(random, graft_count)];
    size_t choice = below(random, 8);
    if (choice == 0)
        json_object_del(object, json_object_iter_key(member));
    else if (choice <= 2)
        json_object_set_new(object, json_string_value(graft->key), json_deep_copy(graft->value));
    else if (choice == 3 || !change_inside(random, value))
        json_object_iter_set_new(object, member, replacement(random, value));
}

static void change_array(Random *random, json_t *array)
{
    size_t place = below(random, json_array_size(array));
    json_t *value = json_array_get(array, place);
    size_t choice = below(random, 8);
    if (choice == 0)
        json_array_remove(array, place);
    else if (choice <= 2)
        json_array_append_new(array,
                              choice == 1 ? json_deep_copy(value) : replacement(random, value));
    else if (choice == 3 || !change_inside(random, value))
        json_array_set_new(array, place, replacement(random, value));
}

// False if there is nothing inside.
static bool change_inside(Random *random, json_t *value)
{
    if (json_object_size(value) > 0)
        change_object(random, value);
    else if (json_array_size(value) > 0)
        change_array(random, value);
    else
        return false;
    return true;
}

static Text line_around(Text text, size_t place)
{
    Text line;
    const char *wanted = text.bytes + place;
    do
        line = fuzz_next_line(&text);
    while (text.length > 0 && text.bytes <= wanted);
    return line;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    Random random = {random_mix(seed)};
    Text input = fuzz_text(data, size);
    Text line = line_around(input, below(&random, size + 1));
    json_t *root = below(&random, 2) ? json_loadb(line.bytes, line.length, 0, NULL) : NULL;
    Buffer changed = {0};
    if (change_inside(&random, root)) {
        const char *after = line.bytes + line.length;
        buffer_add(&changed, input.bytes, (size_t)(line.bytes - input.bytes));
        buffer_add_json(&changed, root);
        buffer_add(&changed, after, (size_t)(input.bytes + size - after));
    }
    json_decref(root);

    if (changed.length > 0 && changed.length <= max_size) {
        size = changed.length;
        memcpy(data, changed.bytes, size);
    } else {
        size = LLVMFuzzerMutate(data, size, max_size);
    }
    buffer_free(&changed);
    return size;
}
