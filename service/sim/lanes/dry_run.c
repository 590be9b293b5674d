#include "service/sim/lanes/dry_run.h"

#include "service/sim/bullets/damage.h"
#include "service/sim/bullets/store.h"
#include "service/sim/lanes/ballistics.h"
#include "service/sim/lanes/tools.h"

static void send_twin(sim_context *ctx, const bullet *b, const actor *missed, bool loses_lock)
{
    bullet *twin = bullet_clone(ctx, b);
    if (!twin)
        return;
    twin->trajectory.is_locked_out |= loses_lock;
    hit_list_set(ctx, &twin->extras->hits, missed, TIMER_NEVER);
    bullet_look(ctx, twin);
}

/* Sends on a twin that misses the actor, who may be dead by the time the real bullet comes, or have
 * been hit by another of a batch that shares its hit list. */
static void follow_the_miss(sim_context *ctx, const bullet *b, const actor *who)
{
    const msg_bullet *def = bullet_def(b);
    const bool is_quarry =
        def->has.homing && !b->trajectory.is_locked_out && who->side.id == bullet_terms(b)->lock;
    const bool has_fellows = ctx->store.bullets.taken > 1;
    if (is_quarry)
        send_twin(ctx, b, who, true);
    const bool chain_cares =
        def->has.chain && (def->chain.each_hit || def->chain.when == WHEN_HIT_ACTOR ||
                           def->chain.when == WHEN_NO_ACTOR_HIT);
    if (def->penetrate.actors < 0 && def->penetrate.damage_scale > 0 && !chain_cares)
        return; /* It goes on to do the same either way. */
    /* The rest of its batch could put its hit off to any moment, which is too many futures. */
    if (def->shared_hit_list && def->hit_cooldown > 0 && has_fellows)
        budget_exceed(&ctx->budget, ctx->budget.work_limit);
    if (!is_quarry || def->shared_hit_list)
        send_twin(ctx, b, who, false);
}

/* No hit list is shared here: being spared by a shared one is the same as a miss. */
static hit_entry **on_contact(sim_context *ctx, bullet *b, const actor *who)
{
    follow_the_miss(ctx, b, who);
    return &b->extras->hits;
}

/* Protection counts for nothing, since it may end before the bullet arrives. */
static bool is_harmful(const sim_context *ctx, const damage_info *hit)
{
    return damage_amount(ctx, hit) > 0 ||
           (damage_side_scale(ctx, batch_shot(hit->from)->terms, hit->victim) > 0 &&
            ballistics_has_harmful_effect(&hit->from->def->bullet->attack));
}

static void on_damage(sim_context *ctx, const damage_info *hit)
{
    dry_run *run = (dry_run *)ctx;
    const msg_relation relation =
        scene_relation(ctx->scene, &batch_shot(hit->from)->terms->owner, hit->victim);
    if (run->found.objects || relation == RELATION_ENEMY ||
        (relation == RELATION_SELF && run->allow_self_damage) ||
        (run->only && hit->victim != run->only) || !is_harmful(ctx, hit))
        return;
    run->found =
        (dry_run_finding){true, relation == RELATION_SELF ? CAUSE_SELF : CAUSE_FRIEND, hit->victim};
}

/* What the run could not follow, it cannot vouch for. */
static void on_drop(sim_context *ctx, const char *limit, int64_t dropped, int64_t shot_id)
{
    (void)dropped, (void)shot_id;
    budget_exceed(&ctx->budget, limit);
}

void dry_run_init(dry_run *run)
{
    static const hit_sink sink = {on_contact, on_damage, .on_drop = on_drop};
    store_init(&run->scratch.store);
    run->scratch.hits = &sink;
    run->scratch.overlay = &run->overlay;
}

void dry_run_release(dry_run *run)
{
    store_release(&run->scratch.store);
    overlay_release(&run->overlay);
}

static dry_run *begin(const lane *l)
{
    const lane_question *q = l->question;
    const actor *who = q->req.who;
    scene *s = l->ctx->scene;
    dry_run *run = &l->ctx->lanes->dry_run;
    run->scratch.scene = s;
    store_begin_dry_run(&run->scratch, l->ctx, l->time_ns, NULL,
                        budget_of(s->limits.max_check_work, "max_check_work"));
    run->scratch.ignore = q->ignore;
    run->scratch.owner_shift = q->req.step;
    if (q->is_elsewhere) {
        const dvec3 eye =
            vec_along(actor_position(who, l->time_ns), s->frame->axes.up, who->body->body->eye);
        run->scratch.owner_shift = vec_sub(l->plan.line.muzzle, eye);
    }
    return run;
}

static void end(const lane *l, dry_run *run)
{
    budget_spend(&l->ctx->budget,
                 l->ctx->scene->limits.max_check_work - run->scratch.budget.work_left);
    store_end_dry_run(&run->scratch);
}

flight_path dry_run_path(const lane *l, bool minds_walls, polyline *path)
{
    dry_run *run = begin(l);
    const flight_path way = flight_path_trace(&run->scratch, &l->plan, minds_walls, path);
    end(l, run);
    return way;
}

dry_run_finding dry_run_shot(const lane *l, const actor *only)
{
    if (!l->plan.first.def)
        return (dry_run_finding){0};
    dry_run *run = begin(l);
    sim_context *scratch = &run->scratch;
    run->allow_self_damage = l->question->settings.allow_self_damage;
    run->only = only;
    run->found = (dry_run_finding){0};
    launch_shot(scratch, 0, &l->plan.terms, &l->plan.first);
    while (!run->found.objects) {
        if (budget_is_spent(&scratch->budget)) {
            run->found = (dry_run_finding){true, CAUSE_ALLOWANCE, NULL};
        } else if (store_next_due(scratch) <= scratch->horizon_ns) {
            budget_spend(&scratch->budget, 1);
            store_run_next(scratch);
        } else {
            break;
        }
    }
    end(l, run);
    return run->found;
}
