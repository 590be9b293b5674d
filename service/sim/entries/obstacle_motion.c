#include "service/sim/entries/obstacle_motion.h"

#include "service/sim/bullets/bullet.h"
#include "service/sim/entries/obstacle_check.h"
#include "service/sim/movement/character.h"

/* An obstacle that has not moved for this long has stopped. */
#define QUIET_NS INT64_C(250000000)
/* How long a sweep that takes no time is said to take. No outcome depends on it. */
#define SWEEP_NS INT64_C(15625000)

/* The obstacle that an entry moves, with its `goal` set; or NULL. A fault is reported when the
 * entry is applied. */
static obstacle *mover_of(const sim_context *ctx, msg_obstacle *entry)
{
    const scene *s = ctx->scene;
    obstacle *o = collision_obstacle(&s->map, entry->id);
    entry_fault fault;
    fault.at = NULL;
    msg_obstacle whole;
    if (!o || o->is_leaving || entry->teleport ||
        !obstacle_check_entry(s, o, entry, &whole, &fault) ||
        !obstacle_keeps_shape(o, &whole, s->frame))
        return NULL;
    transform goal = obstacle_place_of(&whole);
    /* An earlier entry of this tick holds for what this one leaves out. */
    if (o->is_under_way && !entry->has.min && !entry->has.max) {
        goal.position = ENTRY_NAMES(entry, center) ? goal.position : o->goal.position;
        goal.rotation = ENTRY_NAMES(entry, rotation) ? goal.rotation : o->goal.rotation;
    }
    if (!o->is_under_way && transform_equal(&goal, &o->present.motion.start)) {
        if (o->is_coasting && o->placed_ns < ctx->now_ns) /* It has stopped. */
            o->last_velocity = o->last_spin = (dvec3){0};
        return NULL;
    }
    o->goal = goal;
    return o;
}

/* Notes a move to its goal that takes `span_ns` and ends at `ends_ns`. False if it is so sudden
 * that it is a jump. */
static bool note_move(scene *s, obstacle *o, int64_t ends_ns, int64_t span_ns)
{
    const motion m = motion_between(&o->present.motion.start, &o->goal, clock_seconds(span_ns));
    const bool goes_on = o->placed_ns >= ends_ns - span_ns;
    const bool is_jump =
        scene_is_teleport(s, m.velocity, goes_on ? o->last_velocity : (dvec3){0}) ||
        scene_is_teleport(s, vec_scale(m.spin, o->reach),
                          vec_scale(o->last_spin, goes_on ? o->reach : 0));
    o->last_velocity = m.velocity;
    o->last_spin = m.spin;
    o->placed_ns = ends_ns;
    collision_note_change(&s->map, o);
    return !is_jump;
}

static void set_out(sim_context *ctx, obstacle *o, int64_t span_ns)
{
    const transform from = o->present.motion.start;
    obstacle_set_motion(
        o, (motion_span){ctx->now_ns, motion_between(&from, &o->goal, clock_seconds(span_ns))});
    o->is_under_way = true;
}

/* Between ticks an obstacle stands at the start of its present span. */
static void stop_all(sim_context *ctx, const msg_tick *request)
{
    collision_world *map = &ctx->scene->map;
    for (size_t i = 0; i < map->recent.list.count; i++) {
        obstacle *o = map->recent.list.items[i];
        if (motion_is_still(&o->present.motion))
            continue;
        o->is_coasting = request->continuous;
        obstacle_set_motion(o, (motion_span){ctx->now_ns, {.start = o->present.motion.start}});
        collision_note_change(map, o);
    }
    for (size_t i = 0; i < request->remove_obstacles.count; i++) {
        obstacle *o = collision_obstacle(map, request->remove_obstacles.items[i]);
        if (o)
            o->is_leaving = true;
    }
}

void obstacles_set_out(sim_context *ctx, msg_tick *request, int64_t ends_ns)
{
    scene *s = ctx->scene;
    stop_all(ctx, request);
    for (size_t i = 0; !request->resync && i < request->obstacles.count; i++) {
        obstacle *o = mover_of(ctx, &request->obstacles.items[i]);
        if (o && (note_move(s, o, ends_ns, ends_ns - ctx->now_ns) || o->is_under_way))
            set_out(ctx, o, ends_ns - ctx->now_ns);
    }
    collision_cover(&s->map, ends_ns);
}

static void arrive(sim_context *ctx, obstacle *o, dvec3 velocity, dvec3 spin)
{
    obstacle_set_motion(o, (motion_span){ctx->now_ns, {o->goal, velocity, spin}});
    o->is_under_way = false;
    collision_note_change(&ctx->scene->map, o);
}

void obstacles_arrive(sim_context *ctx)
{
    const obstacle_set *recent = &ctx->scene->map.recent;
    for (size_t i = 0; i < recent->list.count; i++) {
        obstacle *o = recent->list.items[i];
        if (o->is_under_way)
            arrive(ctx, o, o->last_velocity, o->last_spin);
    }
}

static int64_t since_last_move(const sim_context *ctx, const obstacle *o)
{
    const int64_t since_ns =
        clock_later(clock_later(o->placed_ns, o->born_ns), ctx->now_ns - QUIET_NS);
    return ctx->now_ns - since_ns;
}

void obstacles_catch_up(sim_context *ctx, msg_tick *request)
{
    scene *s = ctx->scene;
    bool any_move = false;
    stop_all(ctx, request);
    for (size_t i = 0; i < request->obstacles.count; i++) {
        obstacle *o = mover_of(ctx, &request->obstacles.items[i]);
        if (!o)
            continue;
        const int64_t span_ns = since_last_move(ctx, o);
        o->caught_up_ns = o->is_under_way ? o->caught_up_ns : span_ns;
        if (note_move(s, o, ctx->now_ns, o->caught_up_ns > 0 ? o->caught_up_ns : SWEEP_NS) ||
            o->is_under_way) {
            set_out(ctx, o, SWEEP_NS);
            any_move = true;
        }
    }
    if (!any_move)
        return;
    collision_cover(&s->map, ctx->now_ns + SWEEP_NS);
    scene_note_motion(s, ctx->now_ns);
    bullets_give_way(ctx, clock_seconds(SWEEP_NS));
    character_give_way(ctx, clock_seconds(SWEEP_NS));
    for (size_t i = 0; i < s->map.recent.list.count; i++) {
        obstacle *o = s->map.recent.list.items[i];
        if (!o->is_under_way)
            continue;
        /* A rewind is to see it on its way. */
        const motion past = {o->present.motion.start, o->last_velocity, o->last_spin};
        obstacle_set_motion(o, (motion_span){ctx->now_ns - o->caught_up_ns, past});
        arrive(ctx, o, (dvec3){0}, (dvec3){0});
    }
}

void obstacles_finish(sim_context *ctx, bool is_continuous)
{
    scene *s = ctx->scene;
    for (size_t i = 0; i < s->map.recent.list.count; i++) {
        obstacle *o = s->map.recent.list.items[i];
        o->is_coasting = false;
        if (ctx->now_ns - o->placed_ns > QUIET_NS) {
            o->placed_ns = LONG_AGO_NS;
            o->last_velocity = o->last_spin = (dvec3){0};
        } else if (is_continuous && o->gone_ns == TIMER_NEVER &&
                   !scene_is_teleport(s, o->last_velocity, (dvec3){0})) {
            o->goal = o->present.motion.start;
            arrive(ctx, o, o->last_velocity, o->last_spin);
        }
    }
    collision_cover(&s->map, ctx->now_ns);
    collision_trim(&s->map,
                   clock_later(ctx->now_ns - clock_ns(s->rules.max_rewind), s->history_starts_ns),
                   (size_t)s->limits.max_history);
}
