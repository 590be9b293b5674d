#include "service/sim/scene/scene.h"

#include <string.h>

void scene_release(scene *s)
{
    for (size_t i = 0; i < s->actors.count; i++)
        actor_destroy(s->actors.items[i]);
    mem_free(s->actors.items);
    mem_free(s->found.items);
    mem_free(s->bits.items);
    aabb_tree_destroy(s->tree);
    collision_release(&s->map);
    arsenal_release(s->arsenal);
    names_release(&s->names);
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

bool scene_reserve(scene *s)
{
    const size_t wanted = s->actors.count + 1;
    s->tree_is_stale = true;
    if (!s->tree)
        s->tree = aabb_tree_create();
    if (!ARRAY_RESERVE(&s->bits, wanted / 64 + 1))
        return false;
    s->bits.items[wanted / 64] = 0;
    return s->tree && ARRAY_RESERVE(&s->actors, wanted) && ARRAY_RESERVE(&s->found, wanted) &&
           aabb_tree_reserve(s->tree, s->actors.capacity);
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

static void forget_if_leaving(const scene *s, int64_t *id)
{
    const actor *a = *id ? scene_actor(s, *id) : NULL;
    if (a && a->is_leaving)
        *id = 0;
}

/* A press must not turn on a newcomer who takes its target's id. */
static void forget_leavers(const scene *s, loadout *own)
{
    for (size_t mode = 0; mode < MAX_MODES; mode++) {
        shot_options *const both[] = {&own->triggers[mode].options, &own->cycles[mode].options};
        for (size_t i = 0; i < 2; i++) {
            forget_if_leaving(s, &both[i]->target);
            forget_if_leaving(s, &both[i]->lock);
        }
    }
}

void scene_sweep_out(scene *s)
{
    for (size_t i = 0; i < s->actors.count; i++)
        forget_leavers(s, &s->actors.items[i]->loadout);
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
    double squared = 0;
    for (size_t i = 0; i < s->actors.count; i++)
        squared =
            max_of(squared, vec_dot(s->actors.items[i]->velocity, s->actors.items[i]->velocity));
    s->top_speed = sqrt(squared);
    scene_open_window(s, now_ns, now_ns);
}

void scene_open_window(scene *s, int64_t from_ns, int64_t to_ns)
{
    s->window_starts_ns = from_ns;
    s->window_ends_ns = to_ns;
    s->windows++;
    s->tree_is_stale = true;
}

static aabb swept_bounds(const void *context, size_t index)
{
    const scene *s = context;
    const actor *a = s->actors.items[index];
    const pose *form = &a->pose;
    const double wide = form->hitbox_count ? form->reach : form->hull.radius;
    const dvec3 half = vec_along((dvec3){wide, wide, wide}, s->frame->axes.up, form->reach - wide);
    const dvec3 from = actor_center(a, s->frame, s->window_starts_ns);
    const dvec3 to = actor_center(a, s->frame, s->window_ends_ns);
    return (aabb){vec_sub(vec_min(from, to), half), vec_add(vec_max(from, to), half)};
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

static const aabb_tree *fresh_tree(scene *s)
{
    if (s->tree_is_stale)
        aabb_tree_build(s->tree, s->actors.count, swept_bounds, s);
    s->tree_is_stale = false;
    return s->tree;
}

void scene_cull(scene *s, const float_box *boxes, size_t count, bool *may_be_entered)
{
    if (s->actors.count == 0)
        memset(may_be_entered, 0, count);
    else
        aabb_tree_cull(fresh_tree(s), boxes, count, may_be_entered);
}

actor_set scene_near(scene *s, dvec3 from, dvec3 to, double radius, int64_t from_ns, int64_t to_ns)
{
    if (s->actors.count == 0)
        return (actor_set){0};
    /* Outside the window nobody has strayed further from his box than the fastest could. */
    const int64_t outside_ns =
        clock_later(0, clock_later(s->window_starts_ns - from_ns, to_ns - s->window_ends_ns));
    const double margin = s->top_speed * clock_seconds(outside_ns) + scene_margin(s);
    const size_t count = aabb_tree_near(fresh_tree(s), from, to, radius + margin, s->found.items);
    sort_indices(s->found.items, count, s->bits.items);
    return (actor_set){s->found.items, count};
}

actor_set scene_everyone(scene *s)
{
    for (uint32_t i = 0; i < s->actors.count; i++)
        s->found.items[i] = i;
    return (actor_set){s->found.items, s->actors.count};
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
