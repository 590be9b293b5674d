#include "service/sim/entries/actor_approach.h"

#include <string.h>

#include "service/sim/movement/character_state.h"

#define REPORTS_A_SECOND 60 /* A guess, which only has to tell falling from standing. */

static bool drop_stock_echoes(const loadout *own, msg_stock_map *inventory)
{
    bool is_any_left = false;
    for (size_t i = 0; i < inventory->count; i++) {
        msg_stock *stock = &inventory->items[i].value;
        const weapon_slot *slot = loadout_find(own, inventory->items[i].key);
        stock->has.ammo &= !slot || stock->ammo != slot->ammo;
        stock->has.reserve &= !slot || stock->reserve != slot->reserve;
        is_any_left |= stock->has.ammo || stock->has.reserve;
    }
    return is_any_left;
}

/* Returns whether the entry really changes any of the fields that can echo. */
static bool drop_echoes(const actor *a, msg_actor *entry)
{
#define DROP_IF(field, is_same)                                                                    \
    (entry->has.field &= entry->unset.field || !(is_same), is_any_left |= ENTRY_NAMES(entry, field))
    bool is_any_left = false;
    const weapon_slot *held = loadout_held(&a->loadout);
    DROP_IF(health, entry->health == a->vitals.health);
    DROP_IF(armor, entry->armor == a->vitals.armor);
    DROP_IF(is_protected, entry->is_protected == a->vitals.is_protected);
    DROP_IF(feigning_death, entry->feigning_death == a->vitals.is_feigning);
    DROP_IF(firing_disabled, entry->firing_disabled == a->is_disabled);
    DROP_IF(emoting, entry->emoting == a->is_emoting);
    if (entry->has.held)
        DROP_IF(held, held && strcmp(entry->held, held->def->name) == 0);
#undef DROP_IF
    return entry->unset.inventory || drop_stock_echoes(&a->loadout, &entry->inventory) ||
           is_any_left;
}

/* However fast he goes, steady flight is no jump: a move is judged against his last, and against
 * any velocity that he was or is given. */
static void set_out(const sim_context *ctx, actor *a, const msg_actor *entry, int64_t ends_ns)
{
    const scene *s = ctx->scene;
    const dvec3 from = actor_position(a, ctx->now_ns);
    const dvec3 velocity =
        vec_scale(vec_sub(entry->position, from), 1 / clock_seconds(ends_ns - ctx->now_ns));
    a->is_jumping = scene_is_teleport(s, velocity, a->last_move) &&
                    scene_is_teleport(s, velocity, a->velocity) &&
                    scene_is_teleport(s, velocity, entry->velocity);
    a->last_move = velocity;
    a->has_moved = true;
    if (!a->is_jumping) {
        actor_move(a, ctx->now_ns, from, velocity);
        a->is_derived = true;
    }
}

void actor_approach_note_report(const sim_context *ctx, actor *a, const msg_actor *entry)
{
    if (!entry->has.position || entry->teleport || actor_is_driven(a))
        return;
    const dvec3 way = vec_sub(entry->position, actor_position(a, ctx->now_ns));
    /* The game's first report after a push is from before it heard of that. */
    if (vec_is_zero(way) && vec_is_zero(a->last_move) && vec_is_zero(a->velocity))
        a->vitals.pushed_by = 0;
    a->last_move = vec_scale(way, REPORTS_A_SECOND);
}

dvec3 actor_approach_aim(const frame *f, const msg_actor *entry)
{
    /* Scaling one that was read back could change its last bit. */
    return fabs(vec_length(entry->aim) - 1) < 1e-15 ? entry->aim
                                                    : vec_unit_or(entry->aim, f->axes.forward);
}

bool actor_approach_form(pose *p, pose_spares *spares, const msg_actor *entry)
{
    if (ENTRY_NAMES(entry, rotation)) {
        p->has_rotation = entry->has.rotation;
        p->rotation = rotation_unit(entry->rotation);
    }
    if (ENTRY_NAMES(entry, shapes))
        p->is_posed = entry->has.shapes;
    return (!entry->has.shapes || pose_set_shapes(p, spares, &entry->shapes)) &&
           (!ENTRY_NAMES(entry, bones) || pose_set_bones(p, spares, &entry->bones));
}

static aim_pose aim_after(const frame *f, const actor *a, const aim_pose *from,
                          const msg_actor *entry)
{
    const aim_pose to = {ENTRY_NAMES(entry, aim) ? actor_approach_aim(f, entry) : from->aim,
                         entry->has.muzzle ? entry->muzzle : from->muzzle,
                         entry->has.muzzle_local ? entry->muzzle_local : from->muzzle_local};
    /* A turn of more than a right angle snaps at the end of the tick. */
    return vec_dot(a->pose.aim, to.aim) >= -1e-12 ? to : *from;
}

static void begin_transition(const sim_context *ctx, actor *a, const msg_actor *entry,
                             int64_t ends_ns)
{
    const frame *f = ctx->scene->frame;
    transition *t = &a->becoming;
    if (!actor_is_changing(a))
        *t = (transition){
            ctx->now_ns, ends_ns, {a->pose.aim, a->muzzle, a->muzzle_local}, pose_retain(&a->pose)};
    t->aim = aim_after(f, a, &t->aim, entry);
    pose next = pose_retain(&t->pose);
    next.aim = t->aim.aim;
    /* A form that needs the new body, or memory that there is not, is left to the end. */
    if (entry->unset.shapes || !actor_approach_form(&next, &a->history.spares, entry) ||
        pose_bones_needed(&next) > pose_bone_count(&next)) {
        pose_release(&next, &a->history.spares);
        return;
    }
    pose_refresh(&next, f);
    pose_release(&t->pose, &a->history.spares);
    t->pose = next;
    a->posed_by = entry;
}

void actor_approach(sim_context *ctx, actor *a, msg_actor *entry, int64_t ends_ns)
{
    /* After an entry that changes something, the old value is no echo: it changes that back. */
    a->is_restated = a->is_restated || entry->respawn || drop_echoes(a, entry);
    a->is_jumping |= ends_ns == ctx->now_ns || entry->teleport || entry->respawn;
    a->is_jumping |= (actor_is_driven(a) || entry->driven) && ENTRY_NAMES(entry, position);
    if (!a->is_jumping && ENTRY_NAMES(entry, position))
        set_out(ctx, a, entry, ends_ns);
    if (!a->is_jumping &&
        (ENTRY_NAMES(entry, aim) || entry->has.muzzle || entry->has.muzzle_local ||
         ENTRY_NAMES(entry, rotation) || entry->has.shapes || entry->has.bones))
        begin_transition(ctx, a, entry, ends_ns);
}
