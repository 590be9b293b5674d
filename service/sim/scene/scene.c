#include "service/sim/scene/scene.h"

#include <string.h>

enum { FEWEST_FORESEEN = 32 }; /* Fewer actors are as quickly tried one by one. */
#define WIDEST_MARGIN_METRES 1

void scene_release(scene *s)
{
    for (size_t i = 0; i < s->actors.count; i++)
        actor_destroy(s->actors.items[i]);
    mem_free(s->actors.items);
    mem_free(s->found.items);
    mem_free(s->bits.items);
    aabb_tree_destroy(s->present.tree);
    aabb_tree_destroy(s->past.tree);
    aabb_tree_destroy(s->future.tree);
    collision_release(&s->map);
    arsenal_release(s->arsenal);
    names_release(&s->names);
    names_release(&s->uncounted_names);
}

actor *scene_actor(const scene *s, int64_t id)
{
    size_t low = 0, high = s->actors.count;
    /* Ids often run without a gap. */
    const uint64_t guess = high ? (uint64_t)id - (uint64_t)s->actors.items[0]->side.id : 0;
    if (guess < high && s->actors.items[guess]->side.id == id)
        return s->actors.items[guess];
    while (low < high) {
        const size_t middle = (low + high) / 2;
        actor *a = s->actors.items[middle];
        if (a->side.id == id)
            return a;
        if (a->side.id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

actor *scene_life(const scene *s, int64_t id, int64_t life)
{
    actor *a = scene_actor(s, id);
    return a && a->life == life ? a : NULL;
}

static bool reserve_tree(actor_tree *t, size_t count)
{
    t->is_stale = true;
    if (!t->tree)
        t->tree = aabb_tree_create();
    return t->tree && aabb_tree_reserve(t->tree, count);
}

bool scene_reserve(scene *s)
{
    const size_t wanted = s->actors.count + 1;
    if (!ARRAY_RESERVE(&s->bits, wanted / 64 + 1))
        return false;
    s->bits.items[wanted / 64] = 0;
    return ARRAY_RESERVE(&s->actors, wanted) && ARRAY_RESERVE(&s->found, wanted) &&
           reserve_tree(&s->present, s->actors.capacity) &&
           reserve_tree(&s->past, s->actors.capacity) &&
           (wanted < FEWEST_FORESEEN || reserve_tree(&s->future, s->actors.capacity));
}

void scene_add(scene *s, actor *a)
{
    actor **all = s->actors.items;
    uint32_t place = (uint32_t)s->actors.count++;
    for (; place > 0 && all[place - 1]->side.id > a->side.id; place--) {
        all[place] = all[place - 1];
        all[place]->index = place;
    }
    all[place] = a;
    a->index = place;
}

void scene_forget_if_leaving(const scene *s, int64_t *id)
{
    const actor *a = *id ? scene_actor(s, *id) : NULL;
    if (a && a->is_leaving)
        *id = 0;
}

/* A press must not turn on a newcomer who takes its target's id. */
static void forget_leavers(const scene *s, loadout *own)
{
    for (size_t mode = 0; mode < MAX_MODES; mode++) {
        shot_options *const both[] = {&own->triggers[mode].pending, &own->cycles[mode].options};
        for (size_t i = 0; i < 2; i++) {
            scene_forget_if_leaving(s, &both[i]->target);
            scene_forget_if_leaving(s, &both[i]->lock);
        }
    }
}

void scene_sweep_out(scene *s)
{
    for (size_t i = 0; i < s->actors.count; i++) {
        forget_leavers(s, &s->actors.items[i]->loadout);
        scene_forget_if_leaving(s, &s->actors.items[i]->vitals.pushed_by);
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        if (a->is_leaving) {
            actor_destroy(a);
        } else {
            a->index = kept;
            s->actors.items[kept++] = a;
        }
    }
    s->actors.count = kept;
}

void scene_note_motion(scene *s, int64_t now_ns)
{
    double sum = 0;
    s->top_speed = 0;
    for (size_t i = 0; i < s->actors.count; i++) {
        const double speed = vec_length(s->actors.items[i]->velocity);
        s->top_speed = max_of(s->top_speed, speed);
        sum += speed;
    }
    s->mean_speed = s->actors.count ? sum / (double)s->actors.count : 0;
    s->motion_ns = now_ns;
    scene_open_window(s, now_ns, now_ns);
}

void scene_note_step(scene *s, const actor *a, double jump)
{
    if (s->window_starts_ns != a->anchor_ns || s->window_ends_ns != a->anchor_ns)
        scene_open_window(s, a->anchor_ns, a->anchor_ns);
    s->top_speed = max_of(s->top_speed, vec_length(a->velocity));
    s->drift += jump;
    s->future.is_stale = true;
    s->strays = 0;
    s->windows++;
    if (s->drift > s->frame->per_metre)
        scene_open_window(s, a->anchor_ns, a->anchor_ns);
}

void scene_open_window(scene *s, int64_t from_ns, int64_t to_ns)
{
    s->drift = 0;
    s->window_starts_ns = from_ns;
    s->window_ends_ns = to_ns;
    s->windows++;
    s->present.is_stale = s->past.is_stale = s->future.is_stale = true;
    s->strays = 0;
}

/* Of a body that reaches so far around and above, with its feet anywhere in `feet`. */
static aabb around(const scene *s, const actor *a, aabb feet)
{
    const hull *h = &a->pose.hull;
    const double reach = actor_reach(a, s->frame), wide = a->pose.hitboxes ? reach : h->radius;
    const dvec3 up = s->frame->axes.up,
                half = vec_along((dvec3){wide, wide, wide}, up, reach - wide);
    return (aabb){vec_sub(vec_along(feet.min, up, h->height / 2), half),
                  vec_add(vec_along(feet.max, up, h->height / 2), half)};
}

static aabb feet_in_window(const scene *s, const actor *a)
{
    const dvec3 from = actor_position(a, s->window_starts_ns);
    const dvec3 to = actor_position(a, s->window_ends_ns);
    return (aabb){vec_min(from, to), vec_max(from, to)};
}

static aabb present_bounds(const void *context, size_t index)
{
    const scene *s = context;
    return around(s, s->actors.items[index], feet_in_window(s, s->actors.items[index]));
}

static aabb future_bounds(const void *context, size_t index)
{
    const scene *s = context;
    const actor *a = s->actors.items[index];
    const dvec3 from = actor_position(a, s->window_starts_ns),
                to = actor_position(a, s->future.until_ns);
    return around(s, a, (aabb){vec_min(from, to), vec_max(from, to)});
}

static aabb past_bounds(const void *context, size_t index)
{
    const scene *s = context;
    const actor *a = s->actors.items[index];
    aabb feet = feet_in_window(s, a);
    const double reach = pose_history_extent(&a->history, s->frame, s->past.since_ns, &feet);
    return aabb_join(around(s, a, feet), aabb_widen(feet, reach));
}

/* Sorts distinct indices by setting a bit for each, and reading the bits back. */
static void sort_indices(uint32_t *indices, size_t count, uint64_t *bits)
{
    uint32_t word = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        bits[indices[i] / 64] |= UINT64_C(1) << indices[i] % 64;
        word = indices[i] / 64 < word ? indices[i] / 64 : word;
    }
    for (size_t sorted = 0; sorted < count; word++)
        for (; bits[word]; bits[word] &= bits[word] - 1)
            indices[sorted++] = 64 * word + (uint32_t)__builtin_ctzll(bits[word]);
}

static const aabb_tree *present_tree(scene *s)
{
    if (s->present.is_stale)
        aabb_tree_build(s->present.tree, s->actors.count, present_bounds, s);
    s->present.is_stale = false;
    return s->present.tree;
}

/* Shooters mostly keep their rewinds, so a new tree goes back as far as the last was asked to. */
static const aabb_tree *past_tree(scene *s, int64_t since_ns)
{
    const int64_t depth_ns = s->window_starts_ns - since_ns;
    s->deepest_ns = clock_later(s->deepest_ns, depth_ns);
    if (s->past.is_stale || since_ns < s->past.since_ns) {
        const int64_t spare_ns = s->past.is_stale ? 0 : depth_ns / 2;
        s->past.since_ns = s->window_starts_ns - s->deepest_ns - spare_ns;
        s->past.is_stale = false;
        s->deepest_ns = depth_ns;
        aabb_tree_build(s->past.tree, s->actors.count, past_bounds, s);
    }
    return s->past.tree;
}

/* NULL unless it is worth having. It looks half as far again as it must, for the next to ask. */
static const aabb_tree *future_tree(scene *s, int64_t until_ns)
{
    if (!s->future.is_stale && until_ns <= s->future.until_ns)
        return s->future.tree;
    if (s->actors.count < FEWEST_FORESEEN || s->strays < 4 * s->actors.count)
        return NULL;
    s->future.until_ns = until_ns + (until_ns - s->window_starts_ns) / 2;
    s->future.is_stale = false;
    s->strays = 0;
    aabb_tree_build(s->future.tree, s->actors.count, future_bounds, s);
    return s->future.tree;
}

void scene_cull(scene *s, const float_box *boxes, size_t count, bool *may_be_entered)
{
    memset(may_be_entered, 0, count);
    if (s->actors.count > 0)
        aabb_tree_cull(present_tree(s), boxes, count, may_be_entered);
    collision_cull(&s->map, boxes, count, may_be_entered);
}

actor_set scene_near(scene *s, dvec3 from, dvec3 to, double radius, int64_t from_ns, int64_t to_ns)
{
    if (s->actors.count == 0)
        return (actor_set){0};
    /* After the window nobody has strayed further from his box than the fastest could. */
    const double stray = s->top_speed * max_of(clock_seconds(to_ns - s->window_ends_ns), 0);
    const bool is_past = from_ns < s->window_starts_ns;
    const bool is_far = !is_past && stray > WIDEST_MARGIN_METRES * s->frame->per_metre;
    const aabb_tree *ahead = is_far ? future_tree(s, to_ns) : NULL;
    const aabb_tree *tree = ahead ? ahead : is_past ? past_tree(s, from_ns) : present_tree(s);
    const size_t count = aabb_tree_near(
        tree, from, to, radius + (ahead ? 0 : stray) + s->drift + scene_margin(s), s->found.items);
    s->strays += is_far && !ahead ? count : 0;
    sort_indices(s->found.items, count, s->bits.items);
    return (actor_set){s->found.items, count};
}

bool scene_is_teleport(const scene *s, dvec3 velocity, dvec3 before)
{
    const double fastest = s->rules.teleport_speed * (1 + 1e-9);
    return vec_length(velocity) > fastest &&
           vec_distance(velocity, before) > max_of(fastest, vec_length(before) / 2);
}

static bool in_group(const msg_int_list *group, int64_t team)
{
    for (size_t i = 0; i < group->count; i++)
        if (group->items[i] == team)
            return true;
    return false;
}

bool scene_are_allies(const scene *s, int64_t team, int64_t other)
{
    for (size_t i = 0; i < s->rules.allies.count; i++) {
        const msg_int_list *group = &s->rules.allies.items[i];
        if (in_group(group, team) && in_group(group, other))
            return true;
    }
    return false;
}

int64_t scene_rewind(const scene *s, int64_t now_ns, int64_t rewind_ns)
{
    return clock_earlier(clock_earlier(rewind_ns, clock_ns(s->rules.max_rewind)),
                         now_ns - s->history_starts_ns);
}
