#include "service/api/fingerprint.h"

#include <math.h>
#include <string.h>
#define XXH_INLINE_ALL /* A request is thousands of hashes of 16 bytes. */
#include <xxhash.h>

#include "service/api/if_epoch.h"

static uint64_t fold_value(uint64_t seed, json_t *value, bool may_be_guarded);

uint64_t fingerprint_bytes(uint64_t seed, const void *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t fingerprint_text(uint64_t seed, const char *text)
{
    return fingerprint_bytes(seed, text, text ? strlen(text) + 1 : 0);
}

static uint64_t fold(uint64_t seed, json_type type, uint64_t content)
{
    const uint64_t words[] = {(uint64_t)type, content};
    return XXH3_64bits_withSeed(words, sizeof words, seed);
}

static uint64_t fold_real(uint64_t seed, double number)
{
    if (fabs(number) < 0x1p63 && number == (double)(int64_t)number)
        return fold(seed, JSON_INTEGER, (uint64_t)(int64_t)number);
    return fold(seed, JSON_REAL, XXH3_64bits_withSeed(&number, sizeof number, 0));
}

/* Only a request or an item of a list can have `if_epoch`. Elsewhere it is the game's name for
 * something. */
static uint64_t fold_object(uint64_t seed, json_t *object, bool may_be_guarded)
{
    uint64_t sum = 0; /* Addition forgets the order. */
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        json_t *member = json_object_iter_value(at);
        const char *name = json_object_iter_key(at);
        if (!json_is_null(member) && !(may_be_guarded && strcmp(name, IF_EPOCH) == 0))
            sum += fold_value(fingerprint_text(0, name), member, false);
    }
    return fold(seed, JSON_OBJECT, sum);
}

static uint64_t fold_array(uint64_t seed, const json_t *array)
{
    const size_t count = json_array_size(array);
    for (size_t i = 0; i < count; i++)
        seed = fold_value(seed, json_array_get(array, i), true);
    return fold(seed, JSON_ARRAY, count);
}

static uint64_t fold_value(uint64_t seed, json_t *value, bool may_be_guarded)
{
    if (!value || json_is_null(value) || json_is_object(value))
        return fold_object(seed, value, may_be_guarded);
    switch (json_typeof(value)) {
    case JSON_ARRAY:
        return fold_array(seed, value);
    case JSON_STRING:
        return fold(seed, JSON_STRING, fingerprint_text(0, json_string_value(value)));
    case JSON_INTEGER:
        return fold(seed, JSON_INTEGER, (uint64_t)json_integer_value(value));
    case JSON_REAL:
        return fold_real(seed, json_real_value(value));
    default:
        return fold(seed, json_typeof(value), 0);
    }
}

uint64_t fingerprint_json(uint64_t seed, json_t *request)
{
    return fold_value(seed, request, true);
}
