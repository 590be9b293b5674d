#include "service/host/worlds/registry.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "service/base/message.h"
#include "service/host/events/streams.h"
#include "service/host/runtime/clock.h"
#include "service/store/directory.h"

struct registry {
    pthread_mutex_t lock;
    directory by_id;
    const char *node;
    size_t max_worlds;
    bool is_closed;
    int64_t last_epoch;
};

registry *registry_create(const char *node, size_t max_worlds)
{
    registry *worlds = mem_alloc(1, sizeof *worlds);
    if (worlds)
        *worlds =
            (registry){.lock = PTHREAD_MUTEX_INITIALIZER, .node = node, .max_worlds = max_worlds};
    return worlds;
}

void registry_destroy(registry *worlds)
{
    if (!worlds)
        return;
    for (size_t i = 0; i < worlds->by_id.count; i++)
        hosted_release(worlds->by_id.items[i].value);
    directory_release(&worlds->by_id);
    mem_free(worlds);
}

void registry_spell_id(const registry *worlds, const char *name, char id[HOSTED_ID_SIZE])
{
    (void)snprintf(id, HOSTED_ID_SIZE, "%s%s%s", worlds->node ? worlds->node : "",
                   worlds->node ? "." : "", name);
}

void registry_close(registry *worlds)
{
    pthread_mutex_lock(&worlds->lock);
    worlds->is_closed = true;
    pthread_mutex_unlock(&worlds->lock);
}

static bool has_room_locked(const registry *worlds, const char *name, problem *err)
{
    if (worlds->is_closed)
        return problem_fail(err, PROBLEM_DRAINING, NULL,
                            "this daemon is draining, and takes no new world; ask another node");
    char id[HOSTED_ID_SIZE];
    registry_spell_id(worlds, name ? name : "", id);
    if (name && directory_find(&worlds->by_id, id))
        return problem_fail(err, PROBLEM_EXISTS, PATH_KEY(NULL, "name"),
                            "there is already a world \"%s\"; delete it or choose another name",
                            id);
    if (worlds->by_id.count >= worlds->max_worlds)
        return problem_fail(err, PROBLEM_OVER_LIMIT, NULL,
                            "max_worlds is %zu; delete a world first", worlds->max_worlds);
    return true;
}

bool registry_has_room(registry *worlds, const char *name, problem *err)
{
    pthread_mutex_lock(&worlds->lock);
    const bool ok = has_room_locked(worlds, name, err);
    pthread_mutex_unlock(&worlds->lock);
    return ok;
}

/* Microseconds since 1970 differ across restarts with nothing saved, and stay below 2^53 until the
 * year 2255. */
static int64_t next_epoch(registry *worlds)
{
    const int64_t now = clock_wall_us();
    worlds->last_epoch = now > worlds->last_epoch ? now : worlds->last_epoch + 1;
    return worlds->last_epoch;
}

static bool reserve_locked(registry *worlds, hosted_world *w, const char *name, problem *err)
{
    if (!has_room_locked(worlds, name, err))
        return false;
    do {
        w->epoch = next_epoch(worlds);
        char fresh[HOSTED_NAME_SIZE];
        (void)snprintf(fresh, sizeof fresh, "w%" PRIx64, (uint64_t)w->epoch);
        registry_spell_id(worlds, name ? name : fresh, w->id);
    } while (!name && directory_find(&worlds->by_id, w->id));
    if (!directory_add(&worlds->by_id, w->id, w))
        return problem_no_memory(err);
    hosted_retain(w);
    return true;
}

bool registry_reserve(registry *worlds, hosted_world *w, const char *name, problem *err)
{
    pthread_mutex_lock(&worlds->lock);
    const bool ok = reserve_locked(worlds, w, name, err);
    pthread_mutex_unlock(&worlds->lock);
    return ok;
}

void registry_list_world(registry *worlds, hosted_world *w)
{
    hosted_publish(w);
    pthread_mutex_lock(&worlds->lock);
    w->is_listed = true;
    pthread_mutex_unlock(&worlds->lock);
}

void registry_withdraw(registry *worlds, hosted_world *w)
{
    pthread_mutex_lock(&worlds->lock);
    directory_remove(&worlds->by_id, w->id);
    pthread_mutex_unlock(&worlds->lock);
    hosted_release(w);
}

bool registry_adopt(registry *worlds, hosted_world *w, problem *err)
{
    pthread_mutex_lock(&worlds->lock);
    const bool ok = directory_add(&worlds->by_id, w->id, w);
    if (w->epoch > worlds->last_epoch)
        worlds->last_epoch = w->epoch;
    pthread_mutex_unlock(&worlds->lock);
    if (ok)
        registry_list_world(worlds, hosted_retain(w));
    return ok || problem_no_memory(err);
}

void registry_remove(registry *worlds, hosted_world *w)
{
    streams_end(w, STREAM_ENDING_DELETED);
    registry_withdraw(worlds, w);
    hosted_retire(w);
}

int64_t registry_new_epoch(registry *worlds, int64_t after)
{
    pthread_mutex_lock(&worlds->lock);
    if (after > worlds->last_epoch)
        worlds->last_epoch = after;
    const int64_t epoch = next_epoch(worlds);
    pthread_mutex_unlock(&worlds->lock);
    return epoch;
}

void registry_name_successor(registry *worlds, const hosted_world *w, hosted_world *successor)
{
    memcpy(successor->id, w->id, sizeof successor->id);
    successor->epoch = registry_new_epoch(worlds, w->epoch);
}

void registry_replace(registry *worlds, hosted_world *w, hosted_world *successor)
{
    streams_end(w, successor->epoch == w->epoch ? STREAM_ENDING_RELOADED : STREAM_ENDING_RESTORED);
    w->replaced = true;
    hosted_retire(w);
    hosted_publish(successor);
    pthread_mutex_lock(&worlds->lock);
    directory_find(&worlds->by_id, w->id)->value = hosted_retain(successor);
    successor->is_listed = true;
    pthread_mutex_unlock(&worlds->lock);
    hosted_release(w);
}

hosted_world *registry_find(registry *worlds, const char *id)
{
    pthread_mutex_lock(&worlds->lock);
    const directory_entry *entry = directory_find(&worlds->by_id, id);
    hosted_world *w = entry ? entry->value : NULL;
    w = w && w->is_listed ? hosted_retain(w) : NULL;
    pthread_mutex_unlock(&worlds->lock);
    return w;
}

hosted_world **registry_collect(registry *worlds, arena *memory, size_t *count)
{
    *count = 0;
    pthread_mutex_lock(&worlds->lock);
    hosted_world **listed = arena_alloc(memory, worlds->by_id.count, sizeof(hosted_world *));
    for (size_t i = 0; listed && i < worlds->by_id.count; i++) {
        hosted_world *w = worlds->by_id.items[i].value;
        if (w->is_listed)
            listed[(*count)++] = hosted_retain(w);
    }
    pthread_mutex_unlock(&worlds->lock);
    return listed;
}

/* Visits none if PUB has no audience, or memory runs out. */
static void visit_published(registry *worlds, streams *s, void (*visit)(hosted_world *w))
{
    if (atomic_load(&s->audience[STREAM_PUB]) == 0)
        return;
    arena memory = {0};
    size_t count = 0;
    hosted_world **all = registry_collect(worlds, &memory, &count);
    for (size_t i = 0; i < count; i++) {
        visit(all[i]);
        hosted_release(all[i]);
    }
    arena_release(&memory);
}

void registry_beat_streams(registry *worlds, streams *s)
{
    visit_published(worlds, s, streams_beat);
}

static void stop_streams(hosted_world *w)
{
    streams_end(w, STREAM_ENDING_STOPPING);
}

void registry_stop_streams(registry *worlds, streams *s)
{
    streams_stop_listeners(s);
    visit_published(worlds, s, stop_streams);
}

bool registry_list(registry *worlds, arena *memory, msg_worlds_reply *reply, problem *err)
{
    /* Every call needs the lock, so it is held only to take references. */
    size_t count = 0;
    hosted_world **listed = registry_collect(worlds, memory, &count);
    if (!listed)
        return problem_no_memory(err);

    msg_world_summary *items = arena_alloc(memory, count, sizeof *items);
    bool ok = items != NULL;
    for (size_t i = 0; i < count; i++) {
        const msg_world_summary summary = hosted_summary(listed[i]);
        ok = ok && message_copy(&msg_world_summary_type, &items[i], &summary, memory);
        hosted_release(listed[i]);
    }
    reply->worlds = (msg_world_summary_list){.items = items, .count = count};
    return ok || problem_no_memory(err);
}

size_t registry_count(registry *worlds)
{
    pthread_mutex_lock(&worlds->lock);
    const size_t count = worlds->by_id.count;
    pthread_mutex_unlock(&worlds->lock);
    return count;
}

size_t registry_count_by_health(registry *worlds, hosted_health health)
{
    size_t count = 0;
    pthread_mutex_lock(&worlds->lock);
    for (size_t i = 0; i < worlds->by_id.count; i++) {
        const hosted_world *w = worlds->by_id.items[i].value;
        count += atomic_load(&w->health) == health;
    }
    pthread_mutex_unlock(&worlds->lock);
    return count;
}
