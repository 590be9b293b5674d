#include "service/sim/bullets/launch.h"

#include "service/sim/bullets/ghost.h"
#include "service/sim/bullets/muzzle.h"
#include "service/sim/shots/seek.h"

/* Labels that keep a bullet's random streams apart. */
enum { SEED_FAN = 1, SEED_CHAIN, SEED_EMIT, SEED_REMAINS };

/* How many of `wanted` bullets the limits allow. The rest are counted and reported. */
static int64_t admit(sim_context *ctx, const shot *of, int64_t wanted)
{
    const msg_sim_limits *limits = &ctx->scene->limits;
    const int64_t chain_room = limits->max_chain_bullets - of->bullets_made;
    const int64_t world_room = limits->max_bullets - ctx->store.bullets.taken;
    const int64_t room = chain_room < world_room ? chain_room : world_room;
    if (wanted <= room)
        return wanted;
    ctx->stats.bullets.dropped += wanted - room;
    ctx->hits->on_drop(ctx, chain_room < world_room ? "max_chain_bullets" : "max_bullets",
                       wanted - room, of->id);
    return room;
}

static int64_t launch_batch(sim_context *ctx, shot *of, const launch *how, const bullet *parent)
{
    const scene *s = ctx->scene;
    const msg_bullet *def = how->def->bullet;
    const msg_launch *fan = &def->launch;
    if (parent && bullet_extras_of(parent)->is_ghost)
        return 0;
    batch *group = batch_open(ctx, of, how->def, parent ? parent->id : 0,
                              parent ? batch_depth(parent->batch) + 1 : 0);
    if (!group)
        return 0;
    group->id = ++ctx->last_ids.batch;

    const dvec3 origin =
        muzzle_apply_offset(ctx, of->terms, def, parent != NULL, how->origin, how->direction);
    const trajectory_rules rules = bullet_rules(ctx, def);
    /* The child of a bullet that is catching up starts in the past too, unless it opts out. */
    const int64_t starts_ns = def->catch_up ? ctx->flight_ns : ctx->now_ns;
    const int64_t wanted = def->count * how->rounds, admitted = admit(ctx, of, wanted);
    of->bullets_made += admitted;
    for (int64_t i = 0; i < admitted; i++) {
        bullet *b = cpu_guard_poll() ? NULL : bullet_create(ctx, group);
        if (!b) {
            ctx->stats.bullets.dropped += admitted - i;
            break;
        }
        const double place = (double)i - (double)(wanted - 1) / 2;
        const yaw_pitch turn = {fan->yaw + place * fan->yaw_step,
                                fan->pitch + place * fan->pitch_step};
        b->seed = rng_derive(how->seed, (uint64_t)i);
        rng random = {rng_derive(b->seed, SEED_FAN)};
        const dvec3 direction = frame_scatter(
            s->frame, frame_turn_local(s->frame, how->direction, turn), fan->spread, &random);
        b->trajectory = trajectory_launch(&rules, starts_ns + i * clock_ns(fan->interval), origin,
                                          direction, how->speed_scale, how->carrier_velocity);
        if ((how->repeats || how->is_sought || how->follows_break) && bullet_extend(ctx, b)) {
            b->extras->repeats = how->repeats;
            b->extras->was_sought = how->is_sought;
            b->extras->follows_break = how->follows_break;
            b->extras->hits = hit_list_copy(ctx, how->passed);
        }
        bullet_start(ctx, b);
    }
    const int64_t id = group->id;
    batch_release(ctx, group);
    return id;
}

int64_t launch_shot(sim_context *ctx, int64_t shot_id, const shot_terms *terms, const launch *first)
{
    if (ctx->overlay)
        ghosts_prepare(ctx, terms->arsenal, first->def);
    shot *s = shot_open(ctx, shot_id, terms);
    if (!s)
        return 0;
    s->origin = first->origin;
    s->direction = first->direction;
    const int64_t batch_id = launch_batch(ctx, s, first, NULL);
    shot_release(ctx, s);
    return batch_id;
}

static launch child_of(const sim_context *ctx, const bullet *parent, const char *name,
                       uint64_t stream, uint32_t ordinal)
{
    const bool moves = !bullet_def(parent)->hitscan;
    return (launch){
        .def = arsenal_find(bullet_terms(parent)->arsenal, DEF_BULLET, name),
        .carrier_velocity =
            moves ? trajectory_velocity(&parent->trajectory, ctx->flight_ns) : (dvec3){0},
        .seed = rng_derive(rng_derive(parent->seed, stream), ordinal),
        .rounds = 1,
        .speed_scale = 1,
        .repeats = parent->extras->repeats,
        .follows_break = parent->extras->follows_break,
    };
}

void launch_remains(sim_context *ctx, bullet *attacker, const char *name, dvec3 origin,
                    dvec3 direction)
{
    if (!name)
        return;
    launch child = child_of(ctx, attacker, name, SEED_REMAINS, attacker->extras->chained++);
    child.origin = origin;
    child.direction = direction;
    child.carrier_velocity = (dvec3){0};
    child.repeats = 0;
    child.follows_break = context_is_check(ctx);
    const int64_t flight_ns = ctx->flight_ns;
    ctx->flight_ns = ctx->now_ns; /* What it comes from was there until now. */
    if (child.def)
        launch_batch(ctx, batch_shot(attacker->batch), &child, attacker);
    ctx->flight_ns = flight_ns;
}

/* Launches a child at the actor whom a `seek` finds, if there is one. That one may be dead by then,
 * so a check launches another at each of the others, if that could harm its own side. */
static void launch_sought(sim_context *ctx, const bullet *parent, launch *child, double range)
{
    shot *of = batch_shot(parent->batch);
    const bool is_check = context_is_check(ctx);
    const bool tries_all = is_check && child->def->bullet->affects != 1u << RELATION_ENEMY;
    child->is_sought = true;
    child->passed = is_check ? parent->extras->hits : of->struck;
    seek_result found = {0};
    while (seek_next(ctx, parent,
                     &(seek_query){child->def->bullet, child->origin, range, child->passed},
                     &found)) {
        child->direction = vec_unit_or(vec_sub(found.point, child->origin), child->direction);
        launch_batch(ctx, of, child, parent);
        if (!tries_all || budget_is_spent(&ctx->budget))
            break;
    }
}

static bool chain_goes_on(const bullet *parent, next_hit_kind met, bool has_ended)
{
    const msg_chain *chain = &bullet_def(parent)->chain;
    if (chain->when == WHEN_EXPIRY)
        return met == HITS_NOTHING;
    if (chain->when == WHEN_NO_ACTOR_HIT)
        return has_ended && parent->extras->actors_hit == 0;
    if (chain->when == WHEN_IMPACT)
        return met != HITS_NOTHING && (has_ended || chain->each_hit);
    if (chain->each_hit)
        return met == HITS_ACTOR;
    return has_ended && (chain->when == WHEN_ALWAYS || parent->extras->actors_hit > 0);
}

static dvec3 chain_heading(const sim_context *ctx, const bullet *parent, const follow_up *at)
{
    const shot *of = batch_shot(parent->batch);
    const actor *owner;
    switch (bullet_def(parent)->chain.pose) {
    case POSE_NORMAL:
        return at->normal;
    case POSE_REFLECT:
        return vec_dot(at->heading, at->normal) < 0 ? vec_reflect(at->heading, at->normal)
                                                    : at->heading;
    case POSE_SOURCE:
        return of->direction;
    case POSE_HIT_OWNER_FORWARD:
        owner = scene_life(ctx->scene, of->terms->owner.id, of->terms->owner_life);
        return owner ? actor_aim_pose(owner, ctx->scene->frame, ctx->now_ns).aim : of->direction;
    default:
        return at->heading;
    }
}

void launch_chain(sim_context *ctx, bullet *parent, const follow_up *at, bool has_ended)
{
    const msg_bullet *def = bullet_def(parent);
    if (!def->has.chain || !chain_goes_on(parent, at->met, has_ended) ||
        (def->chain.has.repeat && parent->extras->repeats >= def->chain.repeat))
        return;
    launch child = child_of(ctx, parent, def->chain.bullet, SEED_CHAIN, parent->extras->chained++);
    child.origin =
        def->chain.pose == POSE_SOURCE ? batch_shot(parent->batch)->origin : at->position;
    child.direction = chain_heading(ctx, parent, at);
    child.repeats += def->chain.has.repeat;
    if (def->chain.has.seek)
        launch_sought(ctx, parent, &child, def->chain.seek);
    else
        launch_batch(ctx, batch_shot(parent->batch), &child, parent);
}

/* The centre of the shooter or the target, who is followed even when dead, so that a death does not
 * move the danger. Once he has left or respawned, the parent's own position. */
static dvec3 emitter_source(const sim_context *ctx, const bullet *parent, dvec3 position)
{
    const shot_terms *terms = bullet_terms(parent);
    const msg_source from = bullet_def(parent)->emitter.from;
    const actor *who =
        from == SOURCE_SHOOTER  ? scene_life(ctx->scene, terms->owner.id, terms->owner_life)
        : from == SOURCE_TARGET ? scene_life(ctx->scene, terms->lock, terms->lock_life)
                                : NULL;
    return who ? actor_center(who, ctx->scene->frame, ctx->now_ns) : position;
}

void launch_emit(sim_context *ctx, bullet *parent, dvec3 position)
{
    const msg_emitter *emitter = &bullet_def(parent)->emitter;
    shot *of = batch_shot(parent->batch);
    launch child = child_of(ctx, parent, emitter->bullet, SEED_EMIT, parent->extras->emitted++);
    rng random = {child.seed};
    const dvec3 heading = trajectory_heading(&parent->trajectory, ctx->flight_ns);
    const frame *f = ctx->scene->frame;
    const map_view view = map_view_at(ctx->flight_ns);
    const map_filter solid = bullet_filter(ctx, parent);
    child.origin =
        map_reach(&ctx->scene->map, &view, emitter_source(ctx, parent, position),
                  frame_scatter_flat(f, emitter->radius, &random), frame_skin(f), &solid);
    child.direction = emitter->has.direction ? vec_unit_or(emitter->direction, heading) : heading;
    if (emitter->has.seek)
        launch_sought(ctx, parent, &child, emitter->seek);
    else
        launch_batch(ctx, of, &child, parent);
}
