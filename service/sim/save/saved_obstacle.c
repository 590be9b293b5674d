#include <stdlib.h>

#include "service/base/message.h"
#include "service/sim/save/save.h"

/* Whether obstacle_create would make it again from its entry alone. */
static bool is_as_given(const obstacle *o)
{
    static const obstacle fresh = {
        .born_ns = LONG_AGO_NS, .gone_ns = TIMER_NEVER, .placed_ns = LONG_AGO_NS};
    const motion standing = {.start = obstacle_place_of(&o->given)};
    return obstacle_is_settled(o) && OBSTACLE_EQUAL(o, &fresh) &&
           state_same_bits(&o->present.motion, &standing, sizeof standing);
}

static bool save_obstacle(const obstacle *live, arena *memory, msg_saved_obstacle *saved)
{
    OBSTACLE_SAVE(live, saved);
    save_settings(&msg_obstacle_type, &live->given, &saved->given);
    if (!SAVE_LIST(memory, &saved->spans, live->past.count + 1))
        return false;
    for (size_t i = 0; i < saved->spans.count; i++) {
        const motion_span *span = i < live->past.count ? &live->past.items[i].span : &live->present;
        const motion *m = &span->motion;
        saved->spans.items[i] = (msg_saved_motion_span){
            .starts_ns = span->starts_ns,
            .start = {.position = m->start.position, .rotation = m->start.rotation},
            .velocity = m->velocity,
            .spin = m->spin};
    }
    return true;
}

/* Those of one id are in the order in which they went. */
static int by_id_and_age(const void *a, const void *b)
{
    const obstacle *one = *(const obstacle *const *)a, *other = *(const obstacle *const *)b;
    if (one->given.id != other->given.id)
        return one->given.id < other->given.id ? -1 : 1;
    if (one->gone_ns != other->gone_ns)
        return one->gone_ns < other->gone_ns ? -1 : 1;
    return one->version < other->version ? -1 : 1;
}

bool save_obstacles(const collision_world *map, arena *memory, msg_saved_simulation *saved)
{
    const obstacle **others =
        arena_alloc(memory, map->obstacles.count + map->gone_count, sizeof *others);
    msg_obstacle_list *still = &saved->still_obstacles;
    if (!others || !SAVE_LIST(memory, still, map->obstacles.count))
        return false;
    size_t count = still->count = 0;
    for (size_t i = 0; i < map->obstacles.count; i++) {
        const obstacle *o = map->obstacles.items[i];
        if (is_as_given(o))
            save_settings(&msg_obstacle_type, &o->given, &still->items[still->count++]);
        else
            others[count++] = o;
    }
    for (size_t i = 0; i < map->recent.list.count; i++)
        if (map->recent.list.items[i]->gone_ns != TIMER_NEVER)
            others[count++] = map->recent.list.items[i];
    qsort(others, count, sizeof *others, by_id_and_age);
    bool ok = SAVE_LIST(memory, &saved->obstacles, count);
    for (size_t i = 0; ok && i < count; i++)
        ok = save_obstacle(others[i], memory, &saved->obstacles.items[i]);
    return ok;
}

static bool has_one_shape(const msg_obstacle *given)
{
    if (given->has.min || given->has.max)
        return given->has.min && given->has.max && !given->has.mesh && !given->has.shapes &&
               vec_equal(vec_min(given->min, given->max), given->min);
    return given->has.half_size + given->has.mesh + given->has.shapes == 1 &&
           (!given->has.mesh || given->mesh_digest);
}

static bool has_mesh(const obstacle *o, const char *digest)
{
    return o && o->mesh && strcmp(o->given.mesh_digest, digest) == 0;
}

/* A new reference, or NULL. */
static level *find_mesh(const restorer *from, const msg_obstacle *given)
{
    const collision_world *map = from->original;
    if (!map)
        return from->meshes->find ? from->meshes->find(from->meshes->context, given->mesh_digest)
                                  : NULL;
    const obstacle *o = collision_obstacle(map, given->id);
    for (size_t i = 0; !has_mesh(o, given->mesh_digest); i++) /* Then it has gone. */
        o = map->recent.list.items[i];
    return level_retain(o->mesh);
}

/* Makes an obstacle that has always stood there, and that the map has room for. */
static obstacle *restore_shape(const restorer *from, const msg_obstacle *saved)
{
    scene *s = from->ctx->scene;
    msg_obstacle given = *saved;
    if (!message_prepare(&msg_obstacle_type, &given, s->frame->per_metre,
                         PATH_KEY(NULL, "obstacles"), from->err) ||
        !restore_require(from, has_one_shape(&given), "an obstacle's shape"))
        return NULL;
    level *its_mesh = given.has.mesh ? find_mesh(from, &given) : NULL;
    if (given.has.mesh && !its_mesh) {
        problem_fail(from->err, PROBLEM_INVALID, NULL,
                     "the saved world needs the level `%s`, with digest %s, as obstacle %lld",
                     given.mesh, given.mesh_digest, (long long)given.id);
        return NULL;
    }
    obstacle *o =
        collision_reserve(&s->map) ? obstacle_create(&given, its_mesh, s->frame, &s->names) : NULL;
    level_release(its_mesh);
    if (!o) {
        problem_no_memory(from->err);
        return NULL;
    }
    o->given.material = restore_name(from, given.material);
    o->given.on_break = restore_name(from, given.on_break);
    o->given.mesh = restore_name(from, given.mesh);
    o->given.mesh_digest = restore_name(from, given.mesh_digest);
    for (size_t i = 0; i < given.shapes.count; i++)
        o->given.shapes.items[i].zone = restore_name(from, given.shapes.items[i].zone);
    return o;
}

static bool restore_motion(const restorer *from, const msg_saved_obstacle *saved, obstacle *live)
{
    OBSTACLE_LOAD(live, saved, from);
    for (size_t i = 0; i < saved->spans.count; i++) {
        const msg_saved_motion_span *next = &saved->spans.items[i];
        const motion_span span = {
            next->starts_ns,
            {{next->start.position, next->start.rotation}, next->velocity, next->spin}};
        if (i == 0)
            live->present = span;
        else if (span.starts_ns > live->present.starts_ns)
            obstacle_set_motion(live, span);
    }
    return restore_require(from, live->past.count + 1 == saved->spans.count,
                           "an obstacle's motion");
}

/* `moved` is NULL for one that is as given. */
static bool restore_obstacle(const restorer *from, const msg_obstacle *given,
                             const msg_saved_obstacle *moved)
{
    collision_world *map = &from->ctx->scene->map;
    obstacle *o = restore_shape(from, given);
    if (!o)
        return false;
    if ((moved && !restore_motion(from, moved, o)) ||
        !restore_unless(from, obstacle_flaw(from->ctx, o)) ||
        !restore_require(from, o->gone_ns != TIMER_NEVER || !collision_obstacle(map, given->id),
                         "an obstacle's id")) {
        obstacle_destroy(o);
        return false;
    }
    collision_add(map, o);
    return true;
}

bool restore_obstacles(const restorer *from)
{
    const msg_saved_simulation *saved = from->saved;
    scene *s = from->ctx->scene;
    bool ok = true;
    for (size_t i = 0; ok && i < saved->still_obstacles.count; i++)
        ok = restore_obstacle(from, &saved->still_obstacles.items[i], NULL);
    for (size_t i = 0; ok && i < saved->obstacles.count; i++)
        ok = restore_obstacle(from, &saved->obstacles.items[i].given, &saved->obstacles.items[i]);
    collision_sort(&s->map);
    collision_cover(&s->map, from->ctx->now_ns);
    collision_trim(&s->map, INT64_MIN, SIZE_MAX); /* It forgets nothing, and fills the sets. */
    return ok && restore_require(from, s->map.obstacles.count <= (size_t)s->limits.max_obstacles,
                                 "its number of obstacles");
}

const char *obstacle_flaw(const sim_context *ctx, const obstacle *o)
{
    if (!has_one_shape(&o->given) || o->given.has.mesh != (o->mesh != NULL))
        return "an obstacle's shape";
    if (o->born_ns > ctx->now_ns || o->placed_ns > ctx->now_ns ||
        (o->gone_ns != TIMER_NEVER && o->gone_ns > ctx->now_ns))
        return "an obstacle's times";
    int64_t next_ns = ctx->now_ns + 1;
    for (size_t i = o->past.count + 1; i-- > 0;) {
        const motion_span *span = i < o->past.count ? &o->past.items[i].span : &o->present;
        if (span->starts_ns >= next_ns || !is_unit_rotation(span->motion.start.rotation) ||
            (span->starts_ns <= LONG_AGO_NS && !motion_is_still(&span->motion)))
            return "an obstacle's motion";
        next_ns = span->starts_ns;
    }
    return NULL;
}
