#include "service/host/state/mesh_pins.h"

#include "service/sim/world_save.h"

#define REVIEW_PERIOD_SECONDS 1.0
enum { REVIEW_SLACK = 16 };

void mesh_pins_release(mesh_pins *pins)
{
    for (size_t i = 0; i < pins->by_digest.count; i++)
        levels_unpin(pins->by_digest.items[i].value);
    directory_release(&pins->by_digest);
    directory_release(&pins->recorded);
}

static level *find_in_store(void *store, const char *digest)
{
    level_pin *pin = levels_pin_digest(store, digest);
    level *found = pin ? level_retain(levels_pinned(pin)) : NULL;
    levels_unpin(pin);
    return found;
}

mesh_source mesh_pins_source(level_store *store)
{
    return (mesh_source){find_in_store, store};
}

static level_pin *held(const mesh_pins *pins, const char *digest)
{
    const directory_entry *entry = directory_find(&pins->by_digest, digest);
    return entry ? entry->value : NULL;
}

/* Takes over `pin`, whether or not it is kept. */
static bool keep(mesh_pins *pins, level_pin *pin, problem *err)
{
    if (held(pins, levels_digest(pin))) {
        levels_unpin(pin);
        return true;
    }
    pthread_mutex_lock(&pins->lock);
    const bool added = directory_add(&pins->by_digest, levels_digest(pin), pin);
    pthread_mutex_unlock(&pins->lock);
    pins->has_unrecorded = true;
    if (!added)
        levels_unpin(pin);
    return added || problem_no_memory(err);
}

static level_pin *only_in_frame(level_pin *pin, msg_frame frame)
{
    if (pin && levels_frame(pin) == frame)
        return pin;
    levels_unpin(pin);
    return NULL;
}

bool mesh_pins_resolve(mesh_pins *pins, msg_frame frame, msg_obstacle_list entries, problem *err)
{
    for (size_t i = 0; i < entries.count; i++) {
        msg_obstacle *entry = &entries.items[i];
        if (entry->has.mesh_digest && held(pins, entry->mesh_digest))
            continue;
        level_pin *pin = NULL;
        if (entry->has.mesh_digest)
            pin = only_in_frame(levels_pin_digest(pins->store, entry->mesh_digest), frame);
        if (!pin && entry->has.mesh)
            pin = only_in_frame(levels_pin(pins->store, entry->mesh), frame);
        if (pin && !keep(pins, pin, err))
            return false;
        entry->has.mesh_digest = pin != NULL;
        entry->mesh_digest = pin ? levels_digest(pin) : NULL;
    }
    return true;
}

bool mesh_pins_hold(mesh_pins *pins, const char *digest, problem *err)
{
    level_pin *pin = levels_pin_digest(pins->store, digest);
    return pin ? keep(pins, pin, err)
               : problem_fail(err, PROBLEM_NOT_FOUND, NULL, "no level has the digest %s", digest);
}

static bool recover(mesh_pins *pins, const char *digest, problem *err)
{
    if (held(pins, digest))
        return true;
    level_pin *pin = levels_recover(pins->store, digest, err);
    return pin && keep(pins, pin, err);
}

bool mesh_pins_recover_base(mesh_pins *pins, msg_text_list digests, problem *err)
{
    for (size_t i = 0; i < digests.count; i++)
        if (!recover(pins, digests.items[i], err))
            return false;
    return true;
}

bool mesh_pins_recover_tick(mesh_pins *pins, const msg_tick *tick, problem *err)
{
    for (size_t i = 0; i < tick->obstacles.count; i++) {
        const msg_obstacle *entry = &tick->obstacles.items[i];
        if (entry->has.mesh_digest && !recover(pins, entry->mesh_digest, err))
            return false;
    }
    return true;
}

typedef struct {
    mesh_pins *pins;
    msg_frame frame;
    problem *err;
    bool ok;
} adoption;

static void adopt_mesh(void *context, const char *digest, const level *mesh)
{
    (void)mesh;
    adoption *a = context;
    if (!a->ok || held(a->pins, digest))
        return;
    level_pin *pin = only_in_frame(levels_pin_digest(a->pins->store, digest), a->frame);
    a->ok = pin ? keep(a->pins, pin, a->err)
                : problem_fail(a->err, PROBLEM_INVALID, NULL,
                               "an obstacle's mesh, %s, is no level in the world's frame", digest);
}

bool mesh_pins_adopt(mesh_pins *pins, const world *sim, problem *err)
{
    adoption a = {pins, world_frame(sim), err, true};
    world_visit_meshes(sim, adopt_mesh, &a);
    return a.ok;
}

level_pin *mesh_pins_find(mesh_pins *pins, const char *digest)
{
    pthread_mutex_lock(&pins->lock);
    level_pin *pin = levels_retain(held(pins, digest));
    pthread_mutex_unlock(&pins->lock);
    return pin;
}

/* Failing to remember a digest does no harm: its level may be recorded twice. */
static bool is_new_to_recording(mesh_pins *pins, const char *digest)
{
    if (directory_find(&pins->recorded, digest))
        return false;
    (void)directory_add(&pins->recorded, digest, NULL);
    return true;
}

bool mesh_pins_record(mesh_pins *pins, recording *r)
{
    bool ok = true;
    for (size_t i = 0; ok && pins->has_unrecorded && i < pins->by_digest.count; i++) {
        const directory_entry *entry = &pins->by_digest.items[i];
        if (!is_new_to_recording(pins, entry->name))
            continue;
        buffer file = {0};
        ok = levels_write_file(entry->value, &file, &(problem){0}) &&
             recording_add_level(r, (byte_span){file.bytes, file.size});
        buffer_release(&file);
    }
    pins->has_unrecorded = false;
    return ok;
}

void mesh_pins_note_recorded(mesh_pins *pins)
{
    for (size_t i = 0; i < pins->by_digest.count; i++)
        is_new_to_recording(pins, pins->by_digest.items[i].name);
}

static void spare_mesh(void *spent, const char *digest, const level *mesh)
{
    (void)mesh;
    directory_remove(spent, digest);
}

void mesh_pins_find_spent(mesh_pins *pins, const world *sim, directory *spent)
{
    const directory *all = &pins->by_digest;
    if (world_time(sim) < pins->reviewed_time + REVIEW_PERIOD_SECONDS &&
        all->count < 2 * pins->reviewed_count + REVIEW_SLACK)
        return;
    /* Without the memory to list a pin, it waits for the next review. */
    for (size_t i = 0; i < all->count; i++)
        if (!levels_is_named(all->items[i].value))
            (void)directory_add(spent, all->items[i].name, all->items[i].value);
    if (spent->count > 0)
        world_visit_meshes(sim, spare_mesh, spent);
    pins->reviewed_time = world_time(sim);
    pins->reviewed_count = all->count - spent->count;
}

void mesh_pins_drop(mesh_pins *pins, const directory *spent)
{
    for (size_t i = 0; i < spent->count; i++) {
        pthread_mutex_lock(&pins->lock);
        level_pin *pin = directory_remove(&pins->by_digest, spent->items[i].name);
        pthread_mutex_unlock(&pins->lock);
        levels_unpin(pin);
    }
}
