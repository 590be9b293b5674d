#include "service/sim/scene/collision_world.h"

#include <assert.h>

enum {
    MAX_NEWCOMERS = 256,
    /* The settled tree is rebuilt once more than this many, and one in this many, wait to join. */
    PATIENT_OBSTACLES = 64,
};

static void release_set(obstacle_set *set)
{
    for (size_t i = 0; i < set->list.count; i++)
        if (set->list.items[i])
            obstacle_destroy(set->list.items[i]);
    mem_free(set->list.items);
    aabb_tree_destroy(set->tree);
}

void collision_release(collision_world *map)
{
    level_release(map->level);
    release_set(&map->settled);
    release_set(&map->recent);
    mem_free(map->obstacles.items);
    mem_free(map->indices.items);
    mem_free(map->found.items);
}

/* The index of the first obstacle from `low` up to `high` whose id is not below `id`. */
static size_t place_of(const collision_world *map, size_t low, size_t high, int64_t id)
{
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (map->obstacles.items[middle]->given.id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static obstacle **find_between(const collision_world *map, size_t low, size_t high, int64_t id)
{
    const size_t place = place_of(map, low, high, id);
    return place < high && map->obstacles.items[place]->given.id == id
               ? &map->obstacles.items[place]
               : NULL;
}

static obstacle **find(const collision_world *map, int64_t id)
{
    const size_t count = map->obstacles.count, sorted = count - map->newcomers;
    obstacle **found = find_between(map, 0, sorted, id);
    return found ? found : find_between(map, sorted, count, id);
}

obstacle *collision_obstacle(const collision_world *map, int64_t id)
{
    obstacle **found = find(map, id);
    return found ? *found : NULL;
}

static bool reserve_set(obstacle_set *set, size_t wanted)
{
    const size_t capacity = set->list.capacity;
    if (!set->tree)
        set->tree = aabb_tree_create();
    if (!set->tree || !ARRAY_RESERVE(&set->list, wanted))
        return false;
    if (set->list.capacity == capacity)
        return true;
    set->is_stale = true;
    if (aabb_tree_reserve(set->tree, set->list.capacity))
        return true;
    set->list.capacity = capacity;
    return false;
}

bool collision_reserve(collision_world *map)
{
    /* Either set may come to hold them all. */
    const size_t wanted = map->settled.list.count + map->recent.list.count + 1;
    return reserve_set(&map->settled, wanted) && reserve_set(&map->recent, wanted) &&
           ARRAY_RESERVE(&map->obstacles, wanted) && ARRAY_RESERVE(&map->indices, wanted) &&
           ARRAY_RESERVE(&map->found, wanted);
}

static void join_recent(collision_world *map, obstacle *o)
{
    assert(map->recent.list.count < map->recent.list.capacity);
    map->recent.list.items[map->recent.list.count++] = o;
    o->is_recent = true;
}

void collision_note_change(collision_world *map, obstacle *o)
{
    if (!o->is_recent) {
        map->settled.list.items[o->settled_index] = NULL;
        join_recent(map, o);
    }
    o->version = ++map->version;
    map->recent.is_stale = true;
}

void collision_add(collision_world *map, obstacle *o)
{
    join_recent(map, o);
    collision_note_change(map, o);
    if (o->gone_ns != TIMER_NEVER) {
        map->gone_count++;
        return;
    }
    assert(!find(map, o->given.id));
    const size_t count = map->obstacles.count++;
    const size_t place = place_of(map, count - map->newcomers, count, o->given.id);
    obstacle **gap = &map->obstacles.items[place];
    memmove(gap + 1, gap, (count - place) * sizeof *gap);
    *gap = o;
    if (++map->newcomers == MAX_NEWCOMERS)
        collision_sort(map);
}

void collision_sort(collision_world *map)
{
    obstacle *waiting[MAX_NEWCOMERS], **all = map->obstacles.items;
    size_t sorted = map->obstacles.count - map->newcomers;
    if (map->newcomers > 0)
        memcpy(waiting, all + sorted, map->newcomers * sizeof *all);
    for (; map->newcomers > 0; map->newcomers--) {
        obstacle *last = waiting[map->newcomers - 1];
        const size_t place = place_of(map, 0, sorted, last->given.id);
        memmove(all + place + map->newcomers, all + place, (sorted - place) * sizeof *all);
        all[place + map->newcomers - 1] = last;
        sorted = place;
    }
}

/* One that no rewind is to meet went long ago, so that the next trim frees it. */
static void retire(collision_world *map, obstacle *o, int64_t now_ns, size_t most_gone)
{
    const bool is_kept = map->gone_count < most_gone && o->born_ns < now_ns;
    collision_note_change(map, o);
    if (is_kept)
        obstacle_set_motion(
            o, (motion_span){now_ns,
                             {.start = motion_at(&o->present.motion,
                                                 clock_seconds(now_ns - o->present.starts_ns))}});
    o->gone_ns = is_kept ? now_ns : LONG_AGO_NS;
    map->gone_count++;
}

void collision_replace(collision_world *map, obstacle *old, obstacle *fresh, int64_t now_ns,
                       size_t most_gone)
{
    *find(map, old->given.id) = fresh;
    retire(map, old, now_ns, most_gone);
    join_recent(map, fresh);
    collision_note_change(map, fresh);
}

void collision_remove(collision_world *map, msg_int_list ids, int64_t now_ns, size_t most_gone)
{
    assert(map->newcomers == 0);
    size_t kept = map->obstacles.count;
    for (size_t i = 0; i < ids.count; i++) {
        obstacle **found = find(map, ids.items[i]);
        if (!found || (*found)->gone_ns != TIMER_NEVER)
            continue;
        retire(map, *found, now_ns, most_gone);
        const size_t place = (size_t)(found - map->obstacles.items);
        kept = place < kept ? place : kept;
    }
    for (size_t i = kept; i < map->obstacles.count; i++)
        if (map->obstacles.items[i]->gone_ns == TIMER_NEVER)
            map->obstacles.items[kept++] = map->obstacles.items[i];
    map->obstacles.count = kept;
}

void collision_cover(collision_world *map, int64_t until_ns)
{
    map->recent.is_stale |= map->top_speed > 0 && until_ns != map->covered_ns;
    map->covered_ns = until_ns;
}

/* Moves every settled obstacle into the settled set. */
static void gather_settled(collision_world *map)
{
    obstacle_set *settled = &map->settled, *recent = &map->recent;
    size_t count = 0, left = 0;
    for (size_t i = 0; i < settled->list.count; i++)
        if (settled->list.items[i])
            settled->list.items[count++] = settled->list.items[i];
    for (size_t i = 0; i < recent->list.count; i++) {
        obstacle *o = recent->list.items[i];
        o->is_recent = !obstacle_is_settled(o);
        *(o->is_recent ? &recent->list.items[left++] : &settled->list.items[count++]) = o;
    }
    for (uint32_t i = 0; i < count; i++)
        settled->list.items[i]->settled_index = i;
    settled->list.count = count;
    recent->list.count = left;
    settled->is_stale = recent->is_stale = true;
}

void collision_trim(collision_world *map, int64_t since_ns, size_t limit)
{
    obstacle_set *recent = &map->recent;
    size_t kept = 0, waiting = 0;
    for (size_t i = 0; i < recent->list.count; i++) {
        obstacle *o = recent->list.items[i];
        if (o->gone_ns <= since_ns) {
            obstacle_destroy(o);
            map->gone_count--;
            recent->is_stale = true;
            continue;
        }
        obstacle_trim(o, since_ns, limit);
        waiting += obstacle_is_settled(o);
        recent->list.items[kept++] = o;
    }
    recent->list.count = kept;
    if (waiting > PATIENT_OBSTACLES + map->obstacles.count / PATIENT_OBSTACLES)
        gather_settled(map);
}

static aabb settled_bounds(const void *context, size_t index)
{
    const obstacle *o = ((const collision_world *)context)->settled.list.items[index];
    return o ? obstacle_swept_bounds(o, &o->present.motion, 0) : (aabb){0};
}

static aabb recent_bounds(const void *context, size_t index)
{
    const collision_world *map = context;
    const obstacle *o = map->recent.list.items[index];
    const double seconds = clock_seconds(map->covered_ns - o->present.starts_ns);
    aabb bounds = obstacle_swept_bounds(o, &o->present.motion, max_of(seconds, 0));
    for (size_t i = 0; i < o->past.count; i++)
        bounds = aabb_join(bounds, o->past.items[i].bounds);
    return bounds;
}

static void refresh(collision_world *map)
{
    if (map->settled.is_stale)
        aabb_tree_build(map->settled.tree, map->settled.list.count, settled_bounds, map);
    if (map->recent.is_stale) {
        aabb_tree_build(map->recent.tree, map->recent.list.count, recent_bounds, map);
        map->top_speed = 0;
        map->moves_until_ns = LONG_AGO_NS;
        for (size_t i = 0; i < map->recent.list.count; i++) {
            const obstacle *o = map->recent.list.items[i];
            const motion *m = &o->present.motion;
            map->top_speed =
                max_of(map->top_speed, vec_length(m->velocity) + vec_length(m->spin) * o->reach);
            const int64_t until_ns = motion_is_still(m) ? o->present.starts_ns : TIMER_NEVER;
            if (until_ns > map->moves_until_ns)
                map->moves_until_ns = until_ns;
        }
    }
    map->settled.is_stale = map->recent.is_stale = false;
}

bool collision_may_move(collision_world *map, int64_t time_ns)
{
    if (!collision_has_obstacles(map))
        return false;
    refresh(map);
    return time_ns <= map->moves_until_ns;
}

/* Adds to `found`. False if it gave up. */
static bool search(collision_world *map, const obstacle_set *set, dvec3 from, dvec3 to,
                   double radius, size_t most)
{
    const size_t count =
        set->list.count ? aabb_tree_near_few(set->tree, from, to, radius, most, map->indices.items)
                        : 0;
    for (size_t i = 0; i < count; i++)
        if (set->list.items[map->indices.items[i]])
            map->found.items[map->found.count++] = set->list.items[map->indices.items[i]];
    return count <= most;
}

static bool search_recent(collision_world *map, dvec3 from, dvec3 to, double radius,
                          int64_t until_ns, size_t most)
{
    map->found.count = 0;
    refresh(map);
    const double beyond = max_of(clock_seconds(until_ns - map->covered_ns), 0);
    return search(map, &map->recent, from, to, radius + map->top_speed * beyond, most);
}

obstacle_list collision_recent_near(collision_world *map, dvec3 from, dvec3 to, double radius,
                                    int64_t until_ns)
{
    if (!collision_has_obstacles(map))
        return (obstacle_list){0};
    search_recent(map, from, to, radius, until_ns, SIZE_MAX);
    return (obstacle_list){map->found.items, map->found.count, false};
}

obstacle_list collision_near_few(collision_world *map, dvec3 from, dvec3 to, double radius,
                                 int64_t until_ns, size_t most)
{
    if (!collision_has_obstacles(map))
        return (obstacle_list){0};
    const bool is_whole = search_recent(map, from, to, radius, until_ns, most) &&
                          search(map, &map->settled, from, to, radius, most);
    return (obstacle_list){map->found.items, map->found.count, !is_whole};
}

obstacle_list collision_near(collision_world *map, dvec3 from, dvec3 to, double radius,
                             int64_t until_ns)
{
    return collision_near_few(map, from, to, radius, until_ns, SIZE_MAX);
}

void collision_cull(collision_world *map, const float_box *boxes, size_t count, bool *may_overlap)
{
    if (!collision_has_obstacles(map))
        return;
    refresh(map);
    if (map->settled.list.count)
        aabb_tree_cull(map->settled.tree, boxes, count, may_overlap);
    if (map->recent.list.count)
        aabb_tree_cull(map->recent.tree, boxes, count, may_overlap);
}
