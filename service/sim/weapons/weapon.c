#include "service/sim/weapons/weapon.h"

#include <assert.h>

#include "service/sim/weapons/prediction.h"
#include "service/sim/weapons/readiness.h"
#include "service/sim/weapons/regen.h"
#include "service/sim/weapons/spray.h"
#include "service/sim/weapons/trigger.h"

typedef enum { ON_DUE, ON_RELOAD, ON_SWITCH, ON_INTERRUPT, INPUT_COUNT } weapon_input;

typedef struct {
    sim_context *ctx;
    actor *who;
    loadout *loadout;
} holder;

/* A dry run works no weapon but its shooter's. */
static bool is_worked_here(const sim_context *ctx, actor *who)
{
    return !ctx->overlay || context_loadout(ctx, who) != &who->loadout;
}

static holder holder_of(sim_context *ctx, actor *who)
{
    assert(is_worked_here(ctx, who));
    return (holder){ctx, who, context_loadout(ctx, who)};
}

/* Within an instant weapons go by their owners' ids, but the dying go last. */
static void set_timer(const holder *h, int64_t due_ns)
{
    const int64_t late = context_vitals(h->ctx, h->who)->is_dying ? INT64_C(1) << 60 : 0;
    h->loadout->due_ns = due_ns;
    timers_set(&h->ctx->weapon_timers, h->who->index, due_ns, h->who->side.id + late);
}

void weapon_reset_timer(sim_context *ctx, actor *who)
{
    const holder h = holder_of(ctx, who);
    set_timer(&h, h.loadout->due_ns);
}

static void enter(const holder *h, msg_weapon_state state)
{
    const weapon_slot *slot = loadout_held(h->loadout);
    if (slot && state != h->loadout->state)
        context_event(h->ctx, EVENT_TYPE_WEAPON_STATE)->weapon_state =
            (msg_weapon_state_event){h->who->side.id, slot->def->name, state, .has = {0}};
    h->loadout->state = state;
}

static void enter_until(const holder *h, msg_weapon_state state, int64_t ends_ns)
{
    enter(h, state);
    h->loadout->state_ends_ns = ends_ns;
}

static bool is_timed(msg_weapon_state state)
{
    return state == WEAPON_STATE_EQUIPPING || state == WEAPON_STATE_UNEQUIPPING ||
           state == WEAPON_STATE_RELOADING;
}

static void cancel_fire(const holder *h)
{
    for (size_t mode = 0; mode < MAX_MODES; mode++)
        trigger_cancel(h->loadout, mode);
    h->loadout->wants_reload = false;
}

static void cancel_reload(const holder *h)
{
    cancel_fire(h);
    enter(h, WEAPON_STATE_ACTIVE);
}

static void lower(const holder *h)
{
    const weapon_slot *slot = loadout_held(h->loadout);
    const msg_weapon *weapon = slot->def->weapon;
    const int64_t down_ns = h->ctx->now_ns + clock_ns(weapon->unequip_time);
    cancel_fire(h);
    enter_until(h, WEAPON_STATE_UNEQUIPPING,
                weapon->switch_waits ? clock_later(down_ns, readiness_all_cooldowns_end(slot))
                                     : down_ns);
}

static void raise_next(const holder *h)
{
    enter(h, WEAPON_STATE_INACTIVE);
    h->loadout->held = h->loadout->next;
    enter_until(h, WEAPON_STATE_EQUIPPING,
                h->ctx->now_ns + clock_ns(loadout_held(h->loadout)->def->weapon->equip_time));
}

static void finish_raising(const holder *h)
{
    enter(h, WEAPON_STATE_ACTIVE);
}

static bool wants_to_shoot(const loadout *own)
{
    const msg_mode_list *modes = &loadout_held(own)->def->weapon->modes;
    for (size_t mode = 0; mode < modes->count; mode++)
        if (trigger_is_pending(&own->triggers[mode], &modes->items[mode]) &&
            readiness_interrupts_reload(own, mode))
            return true;
    return false;
}

/* Only a weapon with `reload_rounds` can have more to load afterwards. */
static void finish_reload(const holder *h)
{
    weapon_slot *slot = loadout_held(h->loadout);
    loadout_load(h->loadout, slot);
    regen_catch_up(h->loadout, h->ctx->now_ns);
    if (readiness_can_reload(slot) && !wants_to_shoot(h->loadout))
        h->loadout->state_ends_ns += clock_ns(slot->def->weapon->reload_time);
    else
        enter(h, WEAPON_STATE_ACTIVE);
}

/* Starts the reload that is coming, once the weapon is at rest. True if one is coming. */
static bool reload_if_due(const holder *h)
{
    const weapon_slot *slot = loadout_held(h->loadout);
    h->loadout->wants_reload &= readiness_can_reload(slot);
    if (h->who->is_disabled || !readiness_reload_is_coming(h->loadout, slot))
        return false;
    if (readiness_is_at_rest(h->loadout, h->ctx->now_ns)) {
        h->loadout->wants_reload = false;
        enter_until(h, WEAPON_STATE_RELOADING,
                    h->ctx->now_ns + clock_ns(slot->def->weapon->reload_time));
    }
    return true;
}

static void ask_for_reload(const holder *h)
{
    h->loadout->wants_reload = true;
    reload_if_due(h);
}

void weapon_report_dry(sim_context *ctx, const actor *who, const weapon_slot *slot, size_t mode)
{
    context_event(ctx, EVENT_TYPE_DRY_FIRE)->dry_fire =
        (msg_dry_fire_event){who->side.id, slot->def->name, (int64_t)mode, .has = {0}};
}

static void continue_cycles(const holder *h, bool is_gated)
{
    const weapon_slot *slot = loadout_held(h->loadout);
    const int64_t now_ns = h->ctx->now_ns;
    for (size_t mode = 0; mode < slot->def->weapon->modes.count; mode++) {
        const cycle *c = &h->loadout->cycles[mode];
        if (c->phase == CYCLE_IDLE || c->due_ns > now_ns)
            continue;
        held_mode on = held_mode_of(h->ctx, h->who, mode);
        trigger_arrive(&on, !is_gated && !slot->is_overheated &&
                                !readiness_reload_is_coming(h->loadout, slot) &&
                                !readiness_is_outranked(h->loadout, mode, now_ns));
    }
}

/* Takes up pending fire: a shot that is owed first, then the lowest held mode. */
static void start_cycles(const holder *h, bool owed_only)
{
    const weapon_slot *slot = loadout_held(h->loadout);
    const msg_mode_list *modes = &slot->def->weapon->modes;
    const int64_t now_ns = h->ctx->now_ns;
    for (size_t mode = 0; mode < modes->count; mode++) {
        trigger *t = &h->loadout->triggers[mode];
        if (!trigger_is_pending(t, &modes->items[mode]) || (owed_only && !t->is_queued) ||
            t->retry_ns > now_ns || readiness_cooldown_ends(slot, mode) > now_ns ||
            readiness_busy_mode(h->loadout, mode) >= 0)
            continue;
        if (readiness_can_afford(slot, mode)) {
            held_mode on = held_mode_of(h->ctx, h->who, mode);
            trigger_begin(&on);
        } else if (!readiness_reload_is_coming(h->loadout, slot) &&
                   !(t->is_queued && slot->def->weapon->has.regen)) {
            if (!t->is_dry)
                weapon_report_dry(h->ctx, h->who, slot, mode);
            t->is_dry = true;
            t->is_queued = false;
        }
    }
}

static msg_weapon_state state_in_hand(const loadout *own, int64_t now_ns)
{
    for (size_t mode = 0; mode < loadout_held(own)->def->weapon->modes.count; mode++)
        if (own->cycles[mode].phase == CYCLE_CHARGE || own->cycles[mode].phase == CYCLE_WINDUP)
            return WEAPON_STATE_CHARGING;
    return readiness_is_at_rest(own, now_ns) ? WEAPON_STATE_ACTIVE : WEAPON_STATE_FIRING;
}

static void operate(const holder *h)
{
    msg_reason gate;
    const bool is_gated = readiness_is_gated(h->ctx, h->who, &gate);
    continue_cycles(h, is_gated);
    if (is_gated) {
        for (size_t mode = 0; mode < MAX_MODES; mode++)
            h->loadout->triggers[mode].is_queued = false;
    } else {
        start_cycles(h, true);
    }
    if (!reload_if_due(h) && !is_gated)
        start_cycles(h, false);
    if (h->loadout->state != WEAPON_STATE_RELOADING)
        enter(h, state_in_hand(h->loadout, h->ctx->now_ns));
}

/* What each input does in each state. A pair without an action is refused, for its reason. */
static const struct {
    void (*act[INPUT_COUNT])(const holder *);
    msg_reason refusal;
} machine[WEAPON_STATE_COUNT] = {
    /*                          ON_DUE, ON_RELOAD, ON_SWITCH, ON_INTERRUPT */
    [WEAPON_STATE_INACTIVE] = {{NULL, NULL, NULL, NULL}, REASON_NO_WEAPON},
    [WEAPON_STATE_EQUIPPING] = {{finish_raising, NULL, lower, cancel_fire}, REASON_SWITCHING},
    [WEAPON_STATE_ACTIVE] = {{operate, ask_for_reload, lower, cancel_fire}, 0},
    [WEAPON_STATE_CHARGING] = {{operate, ask_for_reload, lower, cancel_fire}, 0},
    [WEAPON_STATE_FIRING] = {{operate, ask_for_reload, lower, cancel_fire}, 0},
    [WEAPON_STATE_RELOADING] = {{finish_reload, NULL, lower, cancel_reload}, REASON_RELOADING},
    [WEAPON_STATE_UNEQUIPPING] = {{raise_next, NULL, cancel_fire, cancel_fire}, REASON_SWITCHING},
};

static bool feed(const holder *h, weapon_input input, msg_reason *why)
{
    void (*const act)(const holder *) = machine[h->loadout->state].act[input];
    if (act)
        act(h);
    else if (why)
        *why = machine[h->loadout->state].refusal;
    return act != NULL;
}

static void catch_up(const holder *h)
{
    spray_catch_up(h->loadout, h->ctx->now_ns);
    regen_catch_up(h->loadout, h->ctx->now_ns);
    while (is_timed(h->loadout->state) && h->loadout->state_ends_ns <= h->ctx->now_ns)
        feed(h, ON_DUE, NULL);
}

static int64_t next_due(const loadout *own, int64_t now_ns)
{
    if (own->state == WEAPON_STATE_INACTIVE || is_timed(own->state))
        return is_timed(own->state) ? own->state_ends_ns : TIMER_NEVER;
    const weapon_slot *slot = loadout_held(own);
    int64_t due_ns = slot->shared_ready_ns > now_ns ? slot->shared_ready_ns : TIMER_NEVER;
    for (size_t mode = 0; mode < slot->def->weapon->modes.count; mode++) {
        if (own->cycles[mode].phase != CYCLE_IDLE)
            due_ns = clock_earlier(due_ns, own->cycles[mode].due_ns);
        if (slot->ready_ns[mode] > now_ns)
            due_ns = clock_earlier(due_ns, slot->ready_ns[mode]);
        if (own->triggers[mode].is_held && own->triggers[mode].retry_ns > now_ns)
            due_ns = clock_earlier(due_ns, own->triggers[mode].retry_ns);
    }
    return due_ns;
}

/* A preview does not wait for rounds that no shot is waiting for. */
static int64_t regen_due(const holder *h)
{
    bool is_awaited = !h->ctx->overlay;
    for (size_t mode = 0; mode < MAX_MODES && !is_awaited; mode++)
        is_awaited = h->loadout->triggers[mode].is_queued;
    return is_awaited && h->loadout->state != WEAPON_STATE_INACTIVE ? regen_next_round(h->loadout)
                                                                    : TIMER_NEVER;
}

void weapon_arrive(sim_context *ctx, actor *who)
{
    const holder h = holder_of(ctx, who);
    catch_up(&h);
    if (!is_timed(h.loadout->state))
        feed(&h, ON_DUE, NULL);
    if (context_vitals(ctx, who)->is_dying) {
        weapon_drop(ctx, who);
        return;
    }
    /* A shot may yet leave in this instant, so deadlines wait until the weapon is done with it. */
    const int64_t due_ns = clock_earlier(next_due(h.loadout, ctx->now_ns),
                                         clock_earlier(regen_due(&h), spray_next_reset(h.loadout)));
    const int64_t passed_ns = due_ns > ctx->now_ns ? ctx->now_ns : INT64_MIN;
    set_timer(&h, clock_earlier(due_ns,
                                predictions_deny(ctx, who, h.loadout, passed_ns, REASON_TIMEOUT)));
}

void weapon_wake(sim_context *ctx, actor *who)
{
    const holder h = holder_of(ctx, who);
    set_timer(&h, ctx->now_ns);
}

void weapon_catch_up(sim_context *ctx, actor *who)
{
    const holder h = holder_of(ctx, who);
    catch_up(&h);
}

bool weapon_reload(sim_context *ctx, actor *who, msg_reason *why)
{
    const holder h = holder_of(ctx, who);
    const weapon_slot *slot = loadout_held(h.loadout);
    if (machine[h.loadout->state].act[ON_RELOAD] && !readiness_can_reload(slot)) {
        *why = slot->ammo < slot->def->weapon->magazine ? REASON_NO_AMMO : REASON_MAGAZINE_FULL;
        return false;
    }
    return feed(&h, ON_RELOAD, why);
}

bool weapon_switch(sim_context *ctx, actor *who, size_t slot, msg_reason *why)
{
    const holder h = holder_of(ctx, who);
    if (slot == h.loadout->next)
        return true;
    h.loadout->next = slot;
    return feed(&h, ON_SWITCH, why);
}

void weapon_pause_reload(sim_context *ctx, actor *who, bool is_paused)
{
    const holder h = holder_of(ctx, who);
    enter(&h, is_paused ? WEAPON_STATE_ACTIVE : WEAPON_STATE_RELOADING);
}

void weapon_interrupt(sim_context *ctx, actor *who)
{
    const holder h = holder_of(ctx, who);
    feed(&h, ON_INTERRUPT, NULL);
}

void weapon_let_go(sim_context *ctx, actor *who, msg_reason why)
{
    if (!is_worked_here(ctx, who))
        return;
    const holder h = holder_of(ctx, who);
    for (size_t mode = 0; mode < MAX_MODES; mode++) {
        trigger_cancel(h.loadout, mode);
        h.loadout->triggers[mode].is_held = false;
    }
    predictions_deny(ctx, who, h.loadout, TIMER_NEVER, why);
    weapon_wake(ctx, who);
}

void weapon_drop(sim_context *ctx, actor *who)
{
    if (!is_worked_here(ctx, who))
        return;
    const holder h = holder_of(ctx, who);
    context_own_vitals(ctx, who)->is_dying = false;
    weapon_let_go(ctx, who, REASON_DEAD);
    h.loadout->wants_reload = false;
    h.loadout->next = h.loadout->held;
    enter(&h, WEAPON_STATE_INACTIVE);
}

void weapon_note_death(sim_context *ctx, actor *who)
{
    if (context_vitals(ctx, who)->is_dying && is_worked_here(ctx, who))
        weapon_wake(ctx, who);
    else
        weapon_drop(ctx, who);
}

void weapon_hold(sim_context *ctx, actor *who, size_t slot)
{
    const holder h = holder_of(ctx, who);
    cancel_fire(&h);
    enter(&h, WEAPON_STATE_INACTIVE);
    h.loadout->held = h.loadout->next = slot;
    if (h.loadout->slots.count && context_is_alive(ctx, who))
        enter(&h, WEAPON_STATE_ACTIVE);
    weapon_wake(ctx, who);
}

void weapon_retune(sim_context *ctx, actor *who)
{
    loadout *own = holder_of(ctx, who).loadout;
    if (!own->slots.count)
        return;
    const msg_mode_list *before = &loadout_held(own)->def->weapon->modes;
    loadout_retune(own, ctx->scene->arsenal);
    const msg_mode_list *after = &loadout_held(own)->def->weapon->modes;
    for (size_t mode = 0; mode < before->count; mode++)
        if (mode >= after->count || after->items[mode].trigger != before->items[mode].trigger)
            trigger_cancel(own, mode);
    weapon_wake(ctx, who);
}
