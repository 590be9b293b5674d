#include "service/sim/weapons/spray.h"

#include "service/sim/weapons/readiness.h"

void spray_follow(weapon_slot *slot, const msg_mode *mode, yaw_pitch *total)
{
    const msg_angles_list *pattern = &mode->recoil.pattern;
    if (pattern->count == 0)
        return;
    if (slot->pattern_step >= pattern->count)
        slot->pattern_step = (uint32_t)pattern->count - 1;
    const yaw_pitch step = pattern->items[slot->pattern_step++];
    *total = (yaw_pitch){total->yaw + step.yaw, total->pitch + step.pitch};
}

/* Held fire stands ready for no time at all, and never resets. */
static int64_t resets_at(const weapon_slot *slot)
{
    const msg_mode_list *modes = &slot->def->weapon->modes;
    int64_t idle_ns = 1;
    if (slot->pattern_step == 0)
        return TIMER_NEVER;
    for (size_t mode = 0; mode < modes->count; mode++)
        if (modes->items[mode].recoil.pattern.count > 0)
            idle_ns = clock_later(idle_ns, clock_ns(modes->items[mode].recoil.reset));
    return readiness_all_cooldowns_end(slot) + idle_ns;
}

void spray_catch_up(loadout *own, int64_t now_ns)
{
    for (size_t i = 0; i < own->slots.count; i++) {
        weapon_slot *slot = &own->slots.items[i];
        if (resets_at(slot) <= now_ns) {
            slot->pattern_step = 0;
            slot->kick.recoil = (yaw_pitch){0};
        }
    }
}

int64_t spray_next_reset(const loadout *own)
{
    int64_t due_ns = TIMER_NEVER;
    for (size_t i = 0; i < own->slots.count; i++)
        due_ns = clock_earlier(due_ns, resets_at(&own->slots.items[i]));
    return due_ns;
}
