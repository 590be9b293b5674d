#include "service/store/levels.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "service/codec/mesh/level_file.h"

/* All pins of a level are this one object. A name holds a pin too. */
struct level_pin {
    level_store *store;
    level *stage;
    size_t holders, names; /* Under the store's lock. */
    level_label label;
    atomic_bool is_on_disk;
};

struct level_store {
    pthread_mutex_t lock;
    directory by_name, by_digest;
    size_t max_levels, max_triangles;
    data_dir *disk;
    pthread_mutex_t disk_lock; /* Keeps a sweep from a file that is being stored. Taken first. */
};

level_store *levels_create(const msg_process_limits *limits)
{
    level_store *store = mem_alloc(1, sizeof *store);
    if (store)
        *store = (level_store){.lock = PTHREAD_MUTEX_INITIALIZER,
                               .disk_lock = PTHREAD_MUTEX_INITIALIZER,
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

void levels_keep_on(level_store *store, data_dir *disk)
{
    store->disk = disk;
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

level_pin *levels_pin_digest(level_store *store, const char *digest)
{
    level_pin *pin = pin_from(store, &store->by_digest, digest);
    if (!pin || !store->disk || atomic_load(&pin->is_on_disk))
        return pin;
    levels_unpin(pin); /* Its upload has not finished. */
    return NULL;
}

level_pin *levels_retain(level_pin *pin)
{
    return pin ? pin_from(pin->store, &pin->store->by_digest, pin->label.digest) : NULL;
}

static void destroy_pin(level_pin *pin)
{
    level_release(pin->stage);
    mem_free(pin);
}

void levels_unpin(level_pin *pin)
{
    if (!pin)
        return;
    level_store *store = pin->store;
    pthread_mutex_lock(&store->lock);
    const bool last = --pin->holders == 0;
    if (last)
        directory_remove(&store->by_digest, pin->label.digest);
    pthread_mutex_unlock(&store->lock);
    if (last)
        destroy_pin(pin);
}

level *levels_pinned(const level_pin *pin)
{
    return pin->stage;
}

const char *levels_digest(const level_pin *pin)
{
    return pin->label.digest;
}

msg_frame levels_frame(const level_pin *pin)
{
    return pin->label.frame;
}

bool levels_is_named(const level_pin *pin)
{
    pthread_mutex_lock(&pin->store->lock);
    const bool is_named = pin->names > 0;
    pthread_mutex_unlock(&pin->store->lock);
    return is_named;
}

/* Files `fresh` under its digest and returns it, unless another upload got there first. */
static level_pin *share(level_store *store, level_pin *fresh)
{
    pthread_mutex_lock(&store->lock);
    const directory_entry *entry = directory_find(&store->by_digest, fresh->label.digest);
    level_pin *pin = entry ? entry->value : NULL;
    if (!pin && directory_add(&store->by_digest, fresh->label.digest, fresh))
        pin = fresh;
    if (pin)
        pin->holders++;
    pthread_mutex_unlock(&store->lock);
    return pin;
}

/* Takes over `stage`, which is NULL after a failure. */
static level_pin *pin_new(level_store *store, level *stage, const level_label *label, problem *err)
{
    if (!stage)
        return NULL;
    level_pin *fresh = mem_alloc(1, sizeof *fresh);
    if (!fresh) {
        level_release(stage);
        problem_no_memory(err);
        return NULL;
    }
    *fresh = (level_pin){.store = store, .stage = stage, .label = *label};
    level_pin *pin = share(store, fresh);
    if (pin != fresh)
        destroy_pin(fresh);
    if (!pin)
        problem_no_memory(err);
    return pin;
}

bool levels_write_file(const level_pin *pin, buffer *out, problem *err)
{
    return level_file_write(out, pin->stage, &pin->label, err);
}

static bool put_on_disk(level_pin *pin, problem *err)
{
    level_store *store = pin->store;
    buffer file = {0};
    pthread_mutex_lock(&store->disk_lock);
    const int fd = atomic_load(&pin->is_on_disk) || !levels_write_file(pin, &file, err)
                       ? -1
                       : data_dir_write(store->disk, SHELF_LEVELS, pin->label.digest, file.bytes,
                                        file.size, err);
    if (fd >= 0) {
        close(fd);
        atomic_store(&pin->is_on_disk, data_dir_sync_shelf(store->disk, SHELF_LEVELS, err));
    }
    const bool ok = atomic_load(&pin->is_on_disk);
    pthread_mutex_unlock(&store->disk_lock);
    buffer_release(&file);
    return ok;
}

level_pin *levels_load(level_store *store, const char *file, size_t size, mesh_options options,
                       problem *err)
{
    level_label label = {.frame = options.frame};
    level_pin *pin = NULL;
    mesh_import read;
    if (mesh_file_read(file, size, options, store->max_triangles, &read, err)) {
        memcpy(label.digest, read.digest, sizeof label.digest);
        pin = pin_from(store, &store->by_digest, label.digest);
        pin = pin ? pin : pin_new(store, mesh_draft_build(&read.draft, err), &label, err);
    }
    mesh_import_release(&read);
    if (!pin || !store->disk || put_on_disk(pin, err))
        return pin;
    levels_unpin(pin);
    return NULL;
}

static bool is_digest(const char *text)
{
    return strspn(text, "0123456789abcdef") == LEVEL_DIGEST_SIZE - 1 &&
           text[LEVEL_DIGEST_SIZE - 1] == '\0';
}

static level *open_file(byte_span file, const char *digest, level_label *label, problem *err)
{
    problem fault;
    /* A later release's file is not damaged, and must not be swept away as if it were. */
    if (chunk_is_format(file, FORMAT_LEVEL) &&
        !chunk_begin(&(chunk_reader){0}, FORMAT_LEVEL, file, &fault)) {
        problem_fail(err, fault.code, NULL, "cannot open levels/%s: %s", digest, fault.detail);
        return NULL;
    }
    /* It was accepted once, so a limit that has been lowered since does not apply. */
    level *stage = level_file_read(file, SIZE_MAX, label, err);
    if (stage ? strcmp(label->digest, digest) == 0 : problem_is_transient(err->code))
        return stage;
    level_release(stage);
    problem_fail(err, PROBLEM_NOT_FOUND, NULL, "the file levels/%s is damaged", digest);
    return NULL;
}

level_pin *levels_recover(level_store *store, const char *digest, problem *err)
{
    level_pin *pin = levels_pin_digest(store, digest);
    if (pin)
        return pin;
    buffer file = {0};
    level_label label;
    if (!is_digest(digest) || !store->disk || !data_dir_has(store->disk, SHELF_LEVELS, digest))
        problem_fail(err, PROBLEM_NOT_FOUND, NULL, "the file levels/%s is missing", digest);
    else if (data_dir_read(store->disk, SHELF_LEVELS, digest, &file, err))
        pin = pin_new(store, open_file((byte_span){file.bytes, file.size}, digest, &label, err),
                      &label, err);
    if (pin)
        atomic_store(&pin->is_on_disk, true);
    buffer_release(&file);
    return pin;
}

bool levels_sweep(level_store *store, problem *err)
{
    directory files = {0};
    pthread_mutex_lock(&store->disk_lock);
    bool ok = data_dir_list(store->disk, SHELF_LEVELS, &files, err);
    for (size_t i = 0; ok && i < files.count; i++) {
        const char *name = files.items[i].name;
        level_pin *held = pin_from(store, &store->by_digest, name);
        if (!held && is_digest(name))
            ok = data_dir_remove(store->disk, SHELF_LEVELS, name, err);
        levels_unpin(held);
    }
    pthread_mutex_unlock(&store->disk_lock);
    directory_release(&files);
    return ok;
}

bool levels_describe(const char *name, const level_pin *pin, arena *memory, msg_level *reply,
                     problem *err)
{
    const level_facts *facts = level_describe(pin->stage);
    const char **materials = arena_alloc(memory, facts->material_count, sizeof *materials);
    *reply = (msg_level){.name = arena_text(memory, name),
                         .digest = arena_text(memory, pin->label.digest),
                         .triangles = (int64_t)facts->triangles,
                         .degenerate = (int64_t)facts->degenerate,
                         .bounds = {.min = facts->min, .max = facts->max},
                         .materials = {.items = materials},
                         .frame = pin->label.frame};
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

static bool refuse_missing(const char *name, problem *err)
{
    return problem_fail(err, PROBLEM_NOT_FOUND, NULL, "there is no level \"%s\"", name);
}

bool levels_may_name(level_store *store, const char *name, const level_pin *pin, problem *err)
{
    pthread_mutex_lock(&store->lock);
    const bool exists = directory_find(&store->by_name, name) != NULL;
    const bool has_room = store->by_name.count < store->max_levels;
    pthread_mutex_unlock(&store->lock);
    if (!pin)
        return exists || refuse_missing(name, err);
    return exists || has_room ||
           problem_fail(err, PROBLEM_OVER_LIMIT, NULL, "max_levels is %zu; delete a level first",
                        store->max_levels);
}

bool levels_name(level_store *store, const char *name, level_pin *pin)
{
    pthread_mutex_lock(&store->lock);
    directory_entry *entry = directory_find(&store->by_name, name);
    level_pin *before = entry ? entry->value : NULL;
    bool ok = true;
    if (!pin)
        directory_remove(&store->by_name, name);
    else if (entry)
        entry->value = pin;
    else
        ok = directory_add(&store->by_name, name, pin);
    if (pin && ok) {
        pin->holders++;
        pin->names++;
    }
    if (before)
        before->names--;
    pthread_mutex_unlock(&store->lock);
    levels_unpin(before);
    return ok;
}

bool levels_get(level_store *store, const char *name, arena *memory, msg_level *reply, problem *err)
{
    level_pin *pin = levels_pin(store, name);
    const bool ok =
        pin ? levels_describe(name, pin, memory, reply, err) : refuse_missing(name, err);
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
        ok = levels_describe(named->items[i].name, named->items[i].value, memory, &items[i], err);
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
