#include "service/sim/shots/seek.h"

#include "service/sim/shots/smoke.h"

static bool precedes(const seek_result *a, const seek_result *b)
{
    return a->distance != b->distance ? a->distance < b->distance : a->actor < b->actor;
}

static bool is_fair_game(const sim_context *ctx, const allegiance *owner, const msg_bullet *child,
                         const actor *a)
{
    return a->side.id != owner->id && a->born_ns <= ctx->flight_ns && context_is_alive(ctx, a) &&
           !scene_rides_with(owner, a) && !id_listed(&ctx->ignore, a->side.id) &&
           child->affects >> scene_relation(ctx->scene, owner, a) & 1;
}

bool seek_next(sim_context *ctx, const bullet *parent, const seek_query *query, seek_result *found)
{
    scene *s = ctx->scene;
    const map_view view = map_view_at(ctx->flight_ns);
    const map_filter solid = bullet_filter(ctx, parent);
    const actor_set near =
        scene_near(s, query->origin, query->origin, query->range, ctx->flight_ns, ctx->flight_ns);
    const hit_entry *passed = query->passed;
    seek_result best = {0};
    budget_spend(&ctx->budget, 1);
    for (size_t i = 0; i < near.count; i++) {
        const actor *a = s->actors.items[near.indices[i]];
        if (hit_list_until(&passed, a) != INT64_MIN ||
            !is_fair_game(ctx, &bullet_terms(parent)->owner, query->child, a))
            continue;
        const posed_body body = actor_posed_body(a, ctx->flight_ns);
        const seek_result next = {
            a->side.id,
            vec_distance(posed_body_nearest(&body, s->frame, query->origin), query->origin),
            posed_body_nearest(&body, s->frame, posed_body_center(&body, s->frame))};
        if (next.distance <= query->range && precedes(found, &next) &&
            (!best.actor || precedes(&next, &best)) &&
            !map_blocks(&s->map, &view, query->origin, next.point, &solid) &&
            !smoke_hides(ctx, query->origin, next.point, 0))
            best = next;
    }
    *found = best;
    return best.actor != 0;
}

void seek_note_hit(sim_context *ctx, const bullet *b, const actor *who)
{
    const msg_bullet *def = bullet_def(b);
    if (def->chain.has.seek || def->emitter.has.seek || b->extras->was_sought)
        hit_list_set(ctx, &batch_shot(b->batch)->struck, who, TIMER_NEVER);
}
