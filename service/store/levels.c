#include "service/store/levels.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <xxhash.h>

#include "service/codec/mesh_file.h"
#include "service/store/directory.h"

enum { DIGEST_SIZE = 33 };

/* All pins of a level are this one object. A name holds a pin too. */
struct level_pin {
    level_store *store;
    level *stage;
    size_t holders; /* Under the store's lock. */
    char digest[DIGEST_SIZE];
};

struct level_store {
    pthread_mutex_t lock;
    directory by_name, by_digest;
    size_t max_levels, max_triangles;
};

level_store *levels_create(const msg_process_limits *limits)
{
    level_store *store = mem_alloc(1, sizeof *store);
    if (store)
        *store = (level_store){.lock = PTHREAD_MUTEX_INITIALIZER,
                               .max_levels = (size_t)limits->max_levels,
                               .max_triangles = (size_t)limits->max_triangles};
    return store;
}

void levels_destroy(level_store *store)
{
    if (!store)
        return;
    for (size_t i = 0; i < store->by_name.count; i++)
        levels_unpin(store->by_name.items[i].value);
    directory_release(&store->by_name);
    directory_release(&store->by_digest);
    mem_free(store);
}

static level_pin *pin_from(level_store *store, const directory *index, const char *key)
{
    pthread_mutex_lock(&store->lock);
    const directory_entry *entry = directory_find(index, key);
    level_pin *pin = entry ? entry->value : NULL;
    if (pin)
        pin->holders++;
    pthread_mutex_unlock(&store->lock);
    return pin;
}

level_pin *levels_pin(level_store *store, const char *name)
{
    return pin_from(store, &store->by_name, name);
}

void levels_unpin(level_pin *pin)
{
    if (!pin)
        return;
    level_store *store = pin->store;
    pthread_mutex_lock(&store->lock);
    const bool last = --pin->holders == 0;
    if (last)
        directory_remove(&store->by_digest, pin->digest);
    pthread_mutex_unlock(&store->lock);
    if (last) {
        level_release(pin->stage);
        mem_free(pin);
    }
}

level *levels_pinned(const level_pin *pin)
{
    return pin->stage;
}

const char *levels_digest(const level_pin *pin)
{
    return pin->digest;
}

/* Files `fresh` under its digest and returns it, unless another upload got there first. */
static level_pin *share(level_store *store, level_pin *fresh)
{
    pthread_mutex_lock(&store->lock);
    const directory_entry *entry = directory_find(&store->by_digest, fresh->digest);
    level_pin *pin = entry ? entry->value : NULL;
    if (!pin && directory_add(&store->by_digest, fresh->digest, fresh))
        pin = fresh;
    if (pin)
        pin->holders++;
    pthread_mutex_unlock(&store->lock);
    return pin;
}

static level_pin *pin_file(level_store *store, const char *file, size_t size, problem *err)
{
    level_pin wanted = {.store = store};
    const XXH128_hash_t hash = XXH3_128bits(file, size);
    (void)snprintf(wanted.digest, DIGEST_SIZE, "%016" PRIx64 "%016" PRIx64, hash.high64,
                   hash.low64);
    level_pin *pin = pin_from(store, &store->by_digest, wanted.digest);
    if (pin)
        return pin;

    wanted.stage = mesh_file_load(file, size, store->max_triangles, err);
    if (!wanted.stage)
        return NULL;
    level_pin *fresh = mem_alloc(1, sizeof *fresh);
    if (fresh) {
        *fresh = wanted;
        pin = share(store, fresh);
    }
    if (!pin || pin != fresh) {
        level_release(wanted.stage);
        mem_free(fresh);
    }
    if (!pin)
        problem_no_memory(err);
    return pin;
}

static bool describe(const char *name, const level_pin *pin, arena *memory, msg_level *reply,
                     problem *err)
{
    const level_facts *facts = level_describe(pin->stage);
    const char **materials = arena_alloc(memory, facts->material_count, sizeof *materials);
    *reply = (msg_level){.name = arena_text(memory, name),
                         .digest = arena_text(memory, pin->digest),
                         .triangles = (int64_t)facts->triangles,
                         .degenerate = (int64_t)facts->degenerate,
                         .bounds = {.min = facts->min, .max = facts->max},
                         .materials = {.items = materials}};
    if (!materials || !reply->name || !reply->digest)
        return problem_no_memory(err);
    for (size_t i = 0; i < facts->material_count; i++) {
        if (facts->materials[i][0] == '\0')
            continue;
        const char *copy = arena_text(memory, facts->materials[i]);
        if (!copy)
            return problem_no_memory(err);
        materials[reply->materials.count++] = copy;
    }
    return true;
}

/* Gives `*pin` to the name, and leaves in its place the pin that the name had, if any. */
static bool swap_name(level_store *store, const char *name, level_pin **pin, problem *err)
{
    directory_entry *entry = directory_find(&store->by_name, name);
    level_pin *before = entry ? entry->value : NULL;
    if (entry)
        entry->value = *pin;
    else if (store->by_name.count >= store->max_levels)
        return problem_fail(err, PROBLEM_OVER_LIMIT, NULL,
                            "max_levels is %zu; delete a level first", store->max_levels);
    else if (!directory_add(&store->by_name, name, *pin))
        return problem_no_memory(err);
    *pin = before;
    return true;
}

bool levels_put(level_store *store, const char *name, const char *file, size_t size, arena *memory,
                msg_level *reply, problem *err)
{
    level_pin *pin = pin_file(store, file, size, err);
    bool ok = pin && describe(name, pin, memory, reply, err);
    if (ok) {
        pthread_mutex_lock(&store->lock);
        ok = swap_name(store, name, &pin, err);
        pthread_mutex_unlock(&store->lock);
    }
    levels_unpin(pin);
    return ok;
}

/* Under the lock. */
static bool describe_name(level_store *store, const char *name, arena *memory, msg_level *reply,
                          problem *err)
{
    const directory_entry *entry = directory_find(&store->by_name, name);
    if (!entry)
        return problem_fail(err, PROBLEM_NOT_FOUND, NULL, "there is no level \"%s\"", name);
    return describe(name, entry->value, memory, reply, err);
}

bool levels_get(level_store *store, const char *name, arena *memory, msg_level *reply, problem *err)
{
    pthread_mutex_lock(&store->lock);
    const bool ok = describe_name(store, name, memory, reply, err);
    pthread_mutex_unlock(&store->lock);
    return ok;
}

bool levels_delete(level_store *store, const char *name, arena *memory, msg_level *reply,
                   problem *err)
{
    pthread_mutex_lock(&store->lock);
    const bool ok = describe_name(store, name, memory, reply, err);
    level_pin *pin = ok ? directory_remove(&store->by_name, name) : NULL;
    pthread_mutex_unlock(&store->lock);
    levels_unpin(pin);
    return ok;
}

bool levels_list(level_store *store, arena *memory, msg_levels_reply *reply, problem *err)
{
    pthread_mutex_lock(&store->lock);
    const directory *named = &store->by_name;
    msg_level *items = arena_alloc(memory, named->count, sizeof *items);
    bool ok = items || problem_no_memory(err);
    for (size_t i = 0; items && ok && i < named->count; i++)
        ok = describe(named->items[i].name, named->items[i].value, memory, &items[i], err);
    reply->levels = (msg_level_list){.items = items, .count = ok ? named->count : 0};
    pthread_mutex_unlock(&store->lock);
    return ok;
}

size_t levels_count(level_store *store)
{
    pthread_mutex_lock(&store->lock);
    const size_t count = store->by_name.count;
    pthread_mutex_unlock(&store->lock);
    return count;
}
