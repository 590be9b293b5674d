#include "service/sim/weapons/trigger.h"

#include "service/sim/weapons/fire.h"

#define LONGEST_WAIT 1e6 /* Seconds; keeps the slowest rate of fire within the clock. */

held_mode held_mode_of(sim_context *ctx, actor *who, size_t index)
{
    loadout *own = context_loadout(ctx, who);
    weapon_slot *slot = loadout_held(own);
    return (held_mode){ctx,
                       who,
                       own,
                       slot,
                       index,
                       &slot->def->weapon->modes.items[index],
                       &own->triggers[index],
                       &own->cycles[index],
                       .was_withheld = false};
}

bool trigger_is_pending(const trigger *t, const msg_mode *mode)
{
    return t->is_queued || (t->is_held && !(t->is_spent && mode->trigger == TRIGGER_SINGLE));
}

int64_t trigger_cost(const weapon_slot *slot, const msg_mode *mode)
{
    return slot && slot->def->weapon->magazine ? mode->ammo_cost : 0;
}

/* A time in a mode's definition, as this actor's rate of fire makes it. */
static int64_t trigger_scaled_ns(const actor *who, double seconds)
{
    return clock_later(clock_ns(min_of(seconds / who->fire_rate_scale, LONGEST_WAIT)),
                       CLOCK_MILLISECOND);
}

int64_t trigger_cooldown_ns(const actor *who, const msg_mode *mode)
{
    const int64_t interval_ns = trigger_scaled_ns(who, mode->interval);
    if (mode->trigger != TRIGGER_BURST)
        return interval_ns;
    const int64_t gap_ns =
        clock_earlier(trigger_scaled_ns(who, mode->burst.gap), clock_ns(LONGEST_WAIT) / 10);
    return clock_later(interval_ns, mode->burst.count * gap_ns);
}

static void charge_up(shot_power *power, const weapon_slot *slot, const msg_mode *mode,
                      int64_t held_ns)
{
    const msg_charge *charge = &mode->charge;
    double share = min_of((double)held_ns / (double)clock_ns(charge->time), 1);
    int64_t cost = power->ammo;
    if (slot->def->weapon->magazine && charge->ammo_cost > cost) {
        /* It charges no further than the magazine can pay for. */
        const double more = (double)(charge->ammo_cost - cost);
        share = clamped((double)(slot->ammo - cost) / more, 0, share);
        cost += (int64_t)(more * share + 1e-6);
    }
    power->charge = 1 + (charge->damage_scale - 1) * share;
    power->speed_scale = 1 + (charge->speed_scale - 1) * share;
    power->rounds = 1 + (int64_t)((double)(charge->rounds - 1) * share + 1e-6);
    if (cost && power->rounds > slot->ammo / cost)
        power->rounds = slot->ammo >= cost ? slot->ammo / cost : 1;
    power->ammo = cost * power->rounds;
}

shot_power trigger_next_power(const actor *who, const weapon_slot *slot, const msg_mode *mode,
                              const cycle *now, int64_t time_ns)
{
    shot_power power = SHOT_POWER_PLAIN;
    power.ammo = trigger_cost(slot, mode);
    if (mode->trigger == TRIGGER_BEAM) {
        /* The period cannot shrink below a millisecond, so a faster beam may have to hit harder. */
        const double period = clock_seconds(trigger_scaled_ns(who, mode->beam.period));
        const double wanted = mode->beam.period / who->fire_rate_scale;
        power.beam_share =
            mode->beam.period / mode->interval * (wanted < 0.001 ? period / wanted : 1);
    }
    if (slot && now->phase == CYCLE_BURST)
        power.extra_spread = mode->burst.spread_step * (double)now->shots;
    if (slot && now->phase == CYCLE_CHARGE)
        charge_up(&power, slot, mode, time_ns - now->began_ns);
    return power;
}

static shot_power next_power(const held_mode *h)
{
    return trigger_next_power(h->who, h->slot, h->mode, h->cycle, h->ctx->now_ns);
}

static bool shoot(held_mode *h, shot_power power)
{
    const char *bullet_name = h->mode->bullet;
    const shot_request req = {
        .who = h->who,
        .weapon = h->slot->def,
        .mode = h->mode,
        .bullet =
            bullet_name ? arsenal_find(h->ctx->scene->arsenal, DEF_BULLET, bullet_name) : NULL,
        .options = &h->cycle->options,
        .power = power,
        .is_held = h->trigger->is_held,
    };
    h->was_withheld = !fire_shot(h->ctx, &req, h->slot, &h->withheld);
    h->trigger->is_dry = false;
    return !h->was_withheld;
}

static void cool_until(held_mode *h, int64_t ready_ns)
{
    h->slot->ready_ns[h->index] = ready_ns;
    if (h->mode->exclusive) {
        h->slot->shared_ready_ns = ready_ns;
        h->slot->shared_mode = (int64_t)h->index;
    }
}

static void enter(held_mode *h, phase next, int64_t due_ns)
{
    h->cycle->phase = next;
    h->cycle->due_ns = due_ns;
}

/* Held fire tries a withheld shot again after the mode's interval. */
static void try_later(held_mode *h)
{
    h->trigger->retry_ns = h->ctx->now_ns + trigger_scaled_ns(h->who, h->mode->interval);
    h->trigger->is_spent = false;
    enter(h, CYCLE_IDLE, 0);
}

static bool shoot_and_cool(held_mode *h, int64_t cooldown_ns)
{
    if (!shoot(h, next_power(h))) {
        try_later(h);
        return false;
    }
    cool_until(h, h->ctx->now_ns + cooldown_ns);
    enter(h, CYCLE_IDLE, 0);
    return true;
}

static void start_shot(held_mode *h)
{
    shoot_and_cool(h, trigger_cooldown_ns(h->who, h->mode));
}

static void start_spinup(held_mode *h)
{
    const msg_spinup *spinup = &h->mode->spinup;
    const int64_t idle_ns = h->ctx->now_ns - h->slot->ready_ns[h->index];
    const int64_t spun =
        idle_ns > 0 && idle_ns >= clock_ns(spinup->spindown) ? 0 : h->slot->spun[h->index];
    const bool is_spinning_up = (size_t)spun < spinup->gaps.count;
    const double gap = is_spinning_up ? spinup->gaps.items[spun] : h->mode->interval;
    if (shoot_and_cool(h, trigger_scaled_ns(h->who, gap)))
        h->slot->spun[h->index] = spun + is_spinning_up;
}

static void await_burst(held_mode *h)
{
    const bool goes_on =
        ++h->cycle->shots < h->mode->burst.count && h->slot->ammo >= trigger_cost(h->slot, h->mode);
    enter(h, goes_on ? CYCLE_BURST : CYCLE_IDLE,
          h->ctx->now_ns + trigger_scaled_ns(h->who, h->mode->burst.gap));
}

static void start_burst(held_mode *h)
{
    h->cycle->shots = 0;
    if (shoot_and_cool(h, trigger_cooldown_ns(h->who, h->mode)))
        await_burst(h);
}

/* A shot that is withheld in the middle of a burst is skipped. */
static void continue_burst(held_mode *h)
{
    shoot(h, next_power(h));
    await_burst(h);
}

static void discharge(held_mode *h)
{
    start_shot(h);
    if (h->was_withheld && h->trigger->is_held) /* It keeps its charge. */
        enter(h, CYCLE_CHARGE, h->trigger->retry_ns);
}

static void start_charge(held_mode *h)
{
    const msg_charge *charge = &h->mode->charge;
    h->cycle->began_ns = h->ctx->now_ns;
    enter(h, CYCLE_CHARGE,
          charge->has.max_hold ? h->ctx->now_ns + clock_ns(charge->max_hold) : TIMER_NEVER);
    if (!h->trigger->is_held)
        discharge(h);
}

static void end_beam(held_mode *h)
{
    /* Letting go and pressing again must not bring the next trace forward. */
    cool_until(h, clock_later(h->slot->ready_ns[h->index], h->cycle->due_ns));
    enter(h, CYCLE_IDLE, 0);
}

/* Traces once, paying for any intervals that have begun since `paid_until_ns`. */
static void trace_beam(held_mode *h, int64_t paid_until_ns)
{
    const int64_t now_ns = h->ctx->now_ns, interval_ns = trigger_cooldown_ns(h->who, h->mode);
    const int64_t owed = now_ns < paid_until_ns ? 0 : (now_ns - paid_until_ns) / interval_ns + 1;
    shot_power power = next_power(h);
    power.ammo *= owed;
    if (power.ammo > h->slot->ammo) {
        end_beam(h);
    } else if (!shoot(h, power)) {
        try_later(h);
    } else {
        cool_until(h, paid_until_ns + owed * interval_ns);
        enter(h, CYCLE_BEAM, now_ns + trigger_scaled_ns(h->who, h->mode->beam.period));
        if (!h->trigger->is_held)
            end_beam(h);
    }
}

static void start_beam(held_mode *h)
{
    trace_beam(h, h->ctx->now_ns);
}

static void continue_beam(held_mode *h)
{
    trace_beam(h, h->slot->ready_ns[h->index]);
}

static void start(held_mode *h)
{
    static void (*const starts[TRIGGER_COUNT])(held_mode *) = {
        [TRIGGER_AUTO] = start_shot,      [TRIGGER_SINGLE] = start_shot,
        [TRIGGER_BURST] = start_burst,    [TRIGGER_SPINUP] = start_spinup,
        [TRIGGER_CHARGED] = start_charge, [TRIGGER_BEAM] = start_beam,
    };
    starts[h->mode->trigger](h);
}

/* What moves each phase on. One without `on_release` does not mind being let go. */
static const struct {
    void (*on_due)(held_mode *);
    void (*on_release)(held_mode *);
} phases[CYCLE_COUNT] = {
    [CYCLE_WINDUP] = {start, NULL},
    [CYCLE_BURST] = {continue_burst, NULL},
    [CYCLE_CHARGE] = {discharge, discharge},
    [CYCLE_BEAM] = {continue_beam, end_beam},
};

/* A press whose wind-up comes to nothing has not had its shot. */
static void abandon(loadout *own, size_t mode)
{
    own->triggers[mode].is_spent &= own->cycles[mode].phase != CYCLE_WINDUP;
    own->triggers[mode].is_wound = false;
    own->cycles[mode].phase = CYCLE_IDLE;
}

/* Another mode, the game or a retuning may have taken the rounds that a cycle began with. */
static bool can_go_on(held_mode *h)
{
    if (h->cycle->phase == CYCLE_BEAM || h->slot->ammo >= trigger_cost(h->slot, h->mode))
        return true;
    abandon(h->loadout, h->index);
    return false;
}

void trigger_begin(held_mode *h)
{
    trigger *t = h->trigger;
    h->cycle->options = t->pending;
    t->is_queued = false;
    t->is_spent = h->mode->trigger == TRIGGER_SINGLE;
    if (clock_ns(h->mode->windup) > 0 && !t->is_wound) {
        t->is_wound = true;
        enter(h, CYCLE_WINDUP, h->ctx->now_ns + clock_ns(h->mode->windup));
    } else {
        start(h);
    }
}

void trigger_arrive(held_mode *h, bool may_renew)
{
    if (h->cycle->phase == CYCLE_BEAM && !may_renew &&
        h->ctx->now_ns >= h->slot->ready_ns[h->index])
        end_beam(h);
    else if (can_go_on(h))
        phases[h->cycle->phase].on_due(h);
}

void trigger_release(held_mode *h)
{
    if (phases[h->cycle->phase].on_release && can_go_on(h))
        phases[h->cycle->phase].on_release(h);
}

void trigger_cancel(loadout *own, size_t mode)
{
    const cycle *c = &own->cycles[mode];
    if (c->phase == CYCLE_BEAM && own->state != WEAPON_STATE_INACTIVE) {
        int64_t *ready_ns = &loadout_held(own)->ready_ns[mode];
        *ready_ns = clock_later(*ready_ns, c->due_ns); /* As at a release. */
    }
    abandon(own, mode);
    own->triggers[mode].is_queued = false;
}
