#include "service/sim/entries/character_entry.h"

#include <string.h>

#include "service/base/message.h"
#include "service/sim/entries/entry.h"
#include "service/sim/movement/character.h"

bool character_entry_reserve(actor *a, const msg_actor *entry)
{
    if (!a->character && (entry->driven || entry->has.movement))
        return (a->character = mem_alloc(1, sizeof *a->character)) != NULL;
    return true;
}

static void take_rules(const frame *f, character *c, const msg_actor *entry)
{
    const msg_movement before = c->rules;
    msg_movement change = entry->movement;
    if (entry->unset.movement)
        c->rules = (msg_movement){0};
    message_fill_defaults(&msg_movement_type, &c->rules, f->per_metre);
    if (entry->has.movement &&
        (!character_is_used(c) || message_prune(&msg_movement_type, &change, &c->rules)))
        message_merge(&msg_movement_type, &c->rules, &change, NULL); /* No map, so no memory. */
    memset(&c->rules.unset, 0, sizeof c->rules.unset);
    message_fill_defaults(&msg_movement_type, &c->rules, f->per_metre);
    c->is_stale |= !message_equal(&msg_movement_type, &before, &c->rules);
}

void character_entry_settings(sim_context *ctx, actor *a, const msg_actor *entry)
{
    character *c = a->character;
    take_rules(ctx->scene->frame, c, entry);
    if (ENTRY_NAMES(entry, driven) && entry->driven != c->is_on)
        character_switch(ctx, a, entry->driven);
    c->is_stale &= c->is_on;
    if (!character_is_used(c)) {
        mem_free(c);
        a->character = NULL;
    }
}

/* Saying where he is, or how he moves, changes nothing. */
static bool is_placed(const sim_context *ctx, const actor *a, const msg_actor *entry)
{
    return ENTRY_NAMES(entry, position) &&
           !vec_equal(entry->position, actor_position(a, ctx->now_ns));
}

void character_entry_motion(sim_context *ctx, actor *a, const msg_actor *entry)
{
    if (is_placed(ctx, a, entry))
        character_place(ctx, a, entry->position);
    else if (entry->respawn)
        character_place(ctx, a, actor_position(a, ctx->now_ns));
    if (entry->respawn)
        character_forget_orders(a->character);
    if (ENTRY_NAMES(entry, velocity) &&
        !vec_equal(entry->velocity, character_velocity(a, ctx->now_ns)))
        character_set_velocity(ctx, a, entry->velocity);
}

bool character_entry_must_stoop(sim_context *ctx, const actor *a, const msg_actor *entry)
{
    if (!actor_is_driven(a) || !ENTRY_NAMES(entry, body) || entry->respawn ||
        (ENTRY_NAMES(entry, driven) && !entry->driven))
        return false;
    const dvec3 feet =
        ENTRY_NAMES(entry, position) ? entry->position : actor_position(a, ctx->now_ns);
    return !character_has_headroom(ctx, a, feet,
                                   arsenal_find(ctx->scene->arsenal, DEF_BODY, entry->body)->body);
}
