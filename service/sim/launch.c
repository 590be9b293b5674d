#include "service/sim/launch.h"

/* Labels that keep a bullet's random streams apart. */
enum { SEED_FAN = 1, SEED_CHAIN, SEED_EMIT };

/* `from` moved by `offset`, but never through a wall. */
static dvec3 launch_reach(run *r, const arsenal *materials, dvec3 from, dvec3 offset)
{
    if (vec_is_zero(offset))
        return from;
    const double skin = frame_skin(r->scene->frame);
    const sweep path = {from, vec_unit_or(offset, r->scene->frame->axes.forward),
                        vec_length(offset) + skin, 0, true};
    const terrain_filter solid = {.materials = materials, .blocks = BLOCKS_BULLETS};
    terrain_hit wall;
    run_spend(r, 1);
    if (!terrain_cast(&r->scene->terrain, &path, &solid, &wall))
        return vec_add(from, offset);
    return vec_along(from, path.direction, greater(wall.touch.distance - skin, 0));
}

/* How many of `wanted` bullets the limits allow. The rest are counted and reported. */
static int64_t admit(run *r, const shot *of, int64_t wanted)
{
    const msg_sim_limits *limits = &r->scene->limits;
    const int64_t chain_room = limits->max_chain_bullets - of->bullets_made;
    const int64_t world_room = limits->max_bullets - r->bullets.taken;
    const int64_t room = chain_room < world_room ? chain_room : world_room;
    if (wanted <= room)
        return wanted;
    r->stats.bullets.dropped += wanted - room;
    run_report_limit(r, chain_room < world_room ? "max_chain_bullets" : "max_bullets",
                     wanted - room, of->id);
    return room;
}

static int64_t launch_batch(run *r, shot *of, const launch *how, const bullet *parent)
{
    const scene *s = r->scene;
    const msg_bullet *def = how->def->bullet;
    const msg_launch *fan = &def->launch;
    batch *group = batch_open(r, of, how->def, parent ? parent->id : 0,
                              parent ? batch_depth(parent->batch) + 1 : 0);
    if (!group)
        return 0;
    group->id = ++r->serials.batch;

    const basis axes = frame_heading(s->frame, how->direction);
    const dvec3 origin =
        launch_reach(r, of->terms->arsenal, how->origin, basis_out(&axes, fan->offset));
    const flight_rules rules = {def, s->frame, s->rules.gravity, NULL};
    const int64_t wanted = def->count * how->rounds, admitted = admit(r, of, wanted);
    of->bullets_made += admitted;
    for (int64_t i = 0; i < admitted; i++) {
        bullet *b = bullet_create(r, group);
        if (!b) {
            r->stats.bullets.dropped += admitted - i;
            break;
        }
        const double place = (double)i - (double)(wanted - 1) / 2;
        const yaw_pitch turn = {fan->yaw + place * fan->yaw_step,
                                fan->pitch + place * fan->pitch_step};
        b->seed = rng_derive(how->seed, (uint64_t)i);
        rng random = {rng_derive(b->seed, SEED_FAN)};
        const dvec3 direction = frame_scatter(
            s->frame, frame_turn_local(s->frame, how->direction, turn), fan->spread, &random);
        b->flight = flight_launch(&rules, r->now_ns + i * clock_ns(fan->interval), origin,
                                  direction, how->speed_scale, how->carrier_velocity);
        bullet_start(r, b);
    }
    const int64_t id = group->id;
    batch_release(r, group);
    return id;
}

int64_t launch_shot(run *r, int64_t shot_id, const shot_terms *terms, const launch *first)
{
    shot *s = shot_open(r, shot_id, terms);
    if (!s)
        return 0;
    s->origin = first->origin;
    s->direction = first->direction;
    const int64_t batch_id = launch_batch(r, s, first, NULL);
    shot_release(r, s);
    return batch_id;
}

static launch child_of(const run *r, const bullet *parent, const char *name, uint64_t stream,
                       uint32_t ordinal)
{
    const bool moves = !bullet_def(parent)->hitscan;
    return (launch){
        .def = arsenal_find(bullet_terms(parent)->arsenal, DEF_BULLET, name),
        .carrier_velocity = moves ? flight_velocity(&parent->flight, r->now_ns) : (dvec3){0},
        .seed = rng_derive(rng_derive(parent->seed, stream), ordinal),
        .rounds = 1,
        .speed_scale = 1,
    };
}

static bool chain_goes_on(const bullet *parent, meeting_kind met, bool has_ended)
{
    const msg_chain *chain = &bullet_def(parent)->chain;
    if (chain->when == WHEN_EXPIRY)
        return met == MEETS_NOTHING;
    if (chain->when == WHEN_NO_ACTOR_HIT)
        return has_ended && parent->extras->actors_hit == 0;
    if (chain->when == WHEN_IMPACT)
        return met != MEETS_NOTHING && (has_ended || chain->each_hit);
    if (chain->each_hit)
        return met == MEETS_ACTOR;
    return has_ended && (chain->when == WHEN_ALWAYS || parent->extras->actors_hit > 0);
}

static dvec3 chain_heading(const run *r, const bullet *parent, const follow_up *at)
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
        owner = scene_life(r->scene, of->terms->owner.id, of->terms->owner_life);
        return owner ? actor_bearing(owner, r->scene->frame, r->now_ns).aim : of->direction;
    default:
        return at->heading;
    }
}

void launch_chain(run *r, bullet *parent, const follow_up *at, bool has_ended)
{
    const msg_bullet *def = bullet_def(parent);
    if (!def->has.chain || !chain_goes_on(parent, at->met, has_ended))
        return;
    launch child = child_of(r, parent, def->chain.bullet, SEED_CHAIN, parent->extras->chained++);
    child.origin =
        def->chain.pose == POSE_SOURCE ? batch_shot(parent->batch)->origin : at->position;
    child.direction = chain_heading(r, parent, at);
    launch_batch(r, batch_shot(parent->batch), &child, parent);
}

/* The centre of the shooter or the target, who is followed even when dead, so that a death does not
 * move the danger. Once he has left or respawned, the parent's own position. */
static dvec3 emitter_source(const run *r, const bullet *parent, dvec3 position)
{
    const shot_terms *terms = bullet_terms(parent);
    const msg_source from = bullet_def(parent)->emitter.from;
    const actor *who = from == SOURCE_SHOOTER
                           ? scene_life(r->scene, terms->owner.id, terms->owner_life)
                       : from == SOURCE_TARGET ? scene_life(r->scene, terms->lock, terms->lock_life)
                                               : NULL;
    return who ? actor_center(who, r->scene->frame, r->now_ns) : position;
}

void launch_emit(run *r, bullet *parent, dvec3 position)
{
    const msg_emitter *emitter = &bullet_def(parent)->emitter;
    shot *of = batch_shot(parent->batch);
    launch child = child_of(r, parent, emitter->bullet, SEED_EMIT, parent->extras->emitted++);
    rng random = {child.seed};
    const dvec3 heading = flight_heading(&parent->flight, r->now_ns);
    child.origin = launch_reach(r, of->terms->arsenal, emitter_source(r, parent, position),
                                frame_scatter_flat(r->scene->frame, emitter->radius, &random));
    child.direction = emitter->has.direction ? vec_unit_or(emitter->direction, heading) : heading;
    launch_batch(r, of, &child, parent);
}
