#include "service/sim/shots/vs_bullets.h"

#include "service/sim/shots/stick.h"

static bool are_strangers(const bullet *b, const bullet *target)
{
    return !bullet_extras_of(b)->is_ghost && !bullet_extras_of(target)->is_detonated &&
           batch_shot(b->batch)->id != batch_shot(target->batch)->id;
}

bool vs_bullets_can_damage(const bullet *b, const bullet *target)
{
    const msg_bullet *def = bullet_def(target);
    const msg_attack *attack = &bullet_def(b)->attack;
    if (!def->has.shootable || !are_strangers(b, target) ||
        attack->damage + attack->splash.damage + attack->splash.min_damage == 0)
        return false;
    for (size_t i = 0; i < def->shootable.by.count; i++)
        if (state_same_text(def->shootable.by.items[i], attack->type))
            return true;
    return !def->shootable.has.by;
}

bool vs_bullets_can_reflect(const sim_context *ctx, const bullet *b, const bullet *target)
{
    const msg_bullet *def = bullet_def(b), *theirs = bullet_def(target);
    if (!def->attack.reflect || theirs->hitscan || theirs->speed == 0 || theirs->attack.reflect ||
        bullet_extras_of(target)->stuck_to || !are_strangers(b, target))
        return false;
    const allegiance *own = &bullet_terms(b)->owner, *other = &bullet_terms(target)->owner;
    const bool is_friend =
        own->has_team && other->has_team &&
        (own->team == other->team || scene_are_allies(ctx->scene, own->team, other->team));
    return !(own->id && own->id == other->id) &&
           def->affects >> (is_friend ? RELATION_FRIEND : RELATION_ENEMY) & 1;
}

static const convex origin_point = {CONVEX_CAPSULE, .capsule = {.radius = 0}};

/* A hitscan bullet sees the other where it was, as far back as its present segment goes. */
static bool meet_at_once(const sim_context *ctx, const bullet *b, const bullet *other,
                         next_hit *met)
{
    const trajectory *f = &b->trajectory;
    const int64_t seen_ns = bullet_view(b, ctx->flight_ns).time_ns;
    dvec3 velocity;
    double growth;
    const dvec3 center = stick_position(ctx, other, seen_ns, &velocity);
    const double radius =
        trajectory_radius(&other->trajectory, bullet_def(other), ctx->now_ns, &growth);
    const moving_sphere sphere = {vec_sub(trajectory_point(f, f->settled), center), f->direction,
                                  radius + bullet_def(b)->radius, 0,
                                  max_of(f->length - f->settled, 0)};
    if (!convex_meet(&origin_point, &sphere, &met->touch))
        return false;
    met->touch.distance += f->settled;
    met->touch.point = center;
    met->due_ns = ctx->flight_ns;
    return true;
}

/* Between two times for which both keep their speeds. */
static bool meet_between(const sim_context *ctx, const bullet *b, const bullet *other,
                         int64_t from_ns, int64_t until_ns, next_hit *met)
{
    const trajectory *f = &b->trajectory;
    dvec3 own_velocity, velocity;
    double own_growth, growth;
    const dvec3 center = stick_position(ctx, other, from_ns, &velocity);
    const dvec3 own_center = stick_position(ctx, b, from_ns, &own_velocity);
    const double radius =
        trajectory_radius(f, bullet_def(b), from_ns, &own_growth) +
        trajectory_radius(&other->trajectory, bullet_def(other), from_ns, &growth);
    const moving_sphere sphere = {vec_sub(own_center, center), vec_sub(own_velocity, velocity),
                                  radius, own_growth + growth, clock_seconds(until_ns - from_ns)};
    if (!convex_meet(&origin_point, &sphere, &met->touch))
        return false;
    met->due_ns = clock_earlier(from_ns + clock_ns(met->touch.distance), until_ns);
    met->touch.point = vec_along(center, velocity, met->touch.distance);
    met->touch.distance = trajectory_flown(f, met->due_ns);
    return true;
}

static bool meet_in_flight(const sim_context *ctx, const bullet *b, const bullet *other,
                           int64_t from_ns, next_hit *met)
{
    const trajectory *own = &b->trajectory, *theirs = &other->trajectory;
    const int64_t last_ns = clock_earlier(own->ends_ns, theirs->ends_ns);
    if (from_ns > last_ns)
        return false;
    do {
        const int64_t until_ns = clock_earlier(trajectory_piece_at(own, from_ns).ends_ns,
                                               trajectory_piece_at(theirs, from_ns).ends_ns);
        if (meet_between(ctx, b, other, from_ns, until_ns, met))
            return true;
        from_ns = until_ns;
    } while (from_ns < last_ns);
    return false;
}

/* The time from which a bullet's motion holds. Sweeps start there, so that their rounding does not
 * depend on the windows. */
static int64_t steady_from(const sim_context *ctx, const bullet *b)
{
    return bullet_extras_of(b)->stuck_to
               ? bullet_swept_from(ctx, b)
               : trajectory_piece_at(&b->trajectory, ctx->flight_ns).starts_ns;
}

bool vs_bullets_meet(const sim_context *ctx, const bullet *b, const bullet *other, next_hit *met)
{
    if (other->is_waiting || bullet_def(other)->hitscan ||
        !(vs_bullets_can_damage(b, other) || vs_bullets_can_damage(other, b) ||
          vs_bullets_can_reflect(ctx, b, other) || vs_bullets_can_reflect(ctx, other, b)))
        return false;
    *met = (next_hit){HITS_BULLET, .other = bullet_handle_of(other)};
    const int64_t from_ns = clock_later(steady_from(ctx, b), steady_from(ctx, other));
    const bool touches = bullet_def(b)->hitscan
                             ? meet_at_once(ctx, b, other, met)
                             : meet_in_flight(ctx, b, other, from_ns, met) &&
                                   (met->due_ns >= ctx->flight_ns ||
                                    meet_in_flight(ctx, b, other, ctx->flight_ns, met));
    return touches && !hit_list_has_bullet(bullet_extras_of(b)->hits, other->id) &&
           !hit_list_has_bullet(bullet_extras_of(other)->hits, b->id);
}

static bool precedes(const next_hit *a, const next_hit *b)
{
    if (a->due_ns != b->due_ns)
        return a->due_ns < b->due_ns;
    return a->touch.distance != b->touch.distance ? a->touch.distance < b->touch.distance
                                                  : a->other.id < b->other.id;
}

void vs_bullets_search(sim_context *ctx, bullet *b)
{
    const bullet_store *store = &ctx->store;
    const msg_bullet *def = bullet_def(b);
    const bool tries_all = def->has.shootable || def->attack.reflect;
    next_hit first = {.kind = HITS_NOTHING}, met;
    for (size_t i = 0; i < (tries_all ? store->bullets.span : store->interactive.count); i++) {
        const bullet *other =
            tries_all ? pool_item(&store->bullets, (uint32_t)i) : store->interactive.items[i];
        if (other && vs_bullets_meet(ctx, b, other, &met) &&
            (first.kind == HITS_NOTHING || precedes(&met, &first)))
            first = met;
    }
    if (first.kind == HITS_NOTHING ||
        first.due_ns > clock_earlier(ctx->horizon_ns, bullet_clear_until(b)) ||
        (def->hitscan && bullet_next_kind(b) != HITS_NOTHING &&
         first.touch.distance >= bullet_next_distance(b)))
        return;
    if (bullet_extend(ctx, b))
        b->extras->next = first;
}
