#include "service/sim/world/sinks.h"

#include "service/sim/bullets/bullet.h"
#include "service/sim/bullets/damage.h"
#include "service/sim/movement/character.h"
#include "service/sim/watch/rewind_watch.h"
#include "service/sim/weapons/weapon.h"

static void push(sim_context *ctx, actor *who, dvec3 impulse)
{
    if (actor_is_driven(who))
        character_push(ctx, who, impulse);
    else if (vec_is_zero(who->last_move))
        who->last_move = impulse; /* He is not at rest, though his game has yet to move him. */
}

static void stand_firm(sim_context *ctx, actor *who, dvec3 impulse)
{
    (void)ctx, (void)who, (void)impulse;
}

static void note_and_deal(sim_context *ctx, const damage_info *hit)
{
    if (ctx->rewinds && hit->rewind_ns > 0)
        rewind_watch_note(ctx->rewinds, ctx, hit);
    damage_deal(ctx, hit);
}

/* Anyone may have been standing on it. */
static void wake_the_driven(sim_context *ctx)
{
    const scene *s = ctx->scene;
    for (size_t i = 0; s->driven_count && i < s->actors.count; i++)
        if (actor_is_driven(s->actors.items[i]))
            s->actors.items[i]->character->is_resting = false;
}

const hit_sink live_hits = {bullet_hit_list,   note_and_deal,        push,
                            weapon_note_death, context_report_limit, wake_the_driven};

const hit_sink preview_hits = {bullet_hit_list,   damage_deal,          stand_firm,
                               weapon_note_death, context_report_limit, NULL};
