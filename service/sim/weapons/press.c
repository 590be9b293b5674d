#include "service/sim/weapons/press.h"

#include "service/sim/weapons/prediction.h"
#include "service/sim/weapons/readiness.h"
#include "service/sim/weapons/trigger.h"
#include "service/sim/weapons/weapon.h"

bool press_refuse(msg_command_result *result, msg_reason why)
{
    result->reason = why;
    result->has.reason = true;
    return false;
}

bool press_refuse_withheld(msg_command_result *result, const msg_lane_result *withheld)
{
    result->lane_result = *withheld;
    result->has.lane_result = withheld->has.verdict;
    return press_refuse(result, withheld->has.verdict ? REASON_LANE_BLOCKED : withheld->reason);
}

/* Whether the goal could be reached from here and now, at full charge. */
static bool check_goal(sim_context *ctx, actor *who, const weapon_slot *slot, const press *request,
                       msg_command_result *result)
{
    const msg_mode *mode = &slot->def->weapon->modes.items[request->mode];
    if (request->options.aim != AIM_POINT && request->options.aim != AIM_TARGET)
        return true;
    shot_request req = {who,
                        slot->def,
                        mode,
                        mode->bullet ? arsenal_find(ctx->scene->arsenal, DEF_BULLET, mode->bullet)
                                     : NULL,
                        &request->options,
                        SHOT_POWER_PLAIN,
                        .origin = NULL};
    if (mode->trigger == TRIGGER_CHARGED && !request->is_click)
        req.power.speed_scale = max_of(mode->charge.speed_scale, 1);
    shot_plan plan;
    msg_reason why;
    return plan_shot(ctx, &req, ctx->now_ns, &plan, &why) || press_refuse(result, why);
}

/* Whether the magazine can pay for the shot, or will be able to without being asked again. */
static bool can_pay(const loadout *own, const weapon_slot *slot, const press *request)
{
    const msg_weapon *weapon = slot->def->weapon;
    const int64_t cost = trigger_cost(slot, &weapon->modes.items[request->mode]);
    if (slot->ammo >= cost || weapon->has.regen)
        return true;
    if (slot->reserve >= 0 && slot->ammo + slot->reserve < cost)
        return false;
    return own->state == WEAPON_STATE_RELOADING || readiness_reload_is_coming(own, slot) ||
           (weapon->auto_reload && !request->is_click);
}

static bool check_press(sim_context *ctx, actor *who, const press *request,
                        msg_command_result *result)
{
    const loadout *own = context_loadout(ctx, who);
    msg_reason gate;
    if (readiness_is_gated(ctx, who, &gate)) {
        if (gate == REASON_FEIGNING_DEATH)
            context_own_vitals(ctx, who)->is_feigning = false;
        return press_refuse(result, gate);
    }
    if (!own->slots.count)
        return press_refuse(result, REASON_NO_WEAPON);
    const weapon_slot *slot = &own->slots.items[own->next];
    if ((size_t)request->mode >= slot->def->weapon->modes.count)
        return press_refuse(result, REASON_NO_MODE);
    if (!can_pay(own, slot, request)) {
        weapon_report_dry(ctx, who, slot, (size_t)request->mode);
        return press_refuse(result, REASON_NO_AMMO);
    }
    return check_goal(ctx, who, slot, request, result);
}

static bool is_in_hand(const loadout *own)
{
    return own->state == WEAPON_STATE_ACTIVE || own->state == WEAPON_STATE_CHARGING ||
           own->state == WEAPON_STATE_FIRING;
}

static void report_multi_press(sim_context *ctx, const actor *who, const loadout *own, size_t mode)
{
    const weapon_slot *slot = loadout_held(own);
    if (!is_in_hand(own) || !slot->def->weapon->modes.items[mode].exclusive)
        return;
    int64_t busy = readiness_busy_mode(own, mode);
    if (busy < 0 && slot->shared_ready_ns > ctx->now_ns)
        busy = slot->shared_mode;
    if (busy >= 0 && busy != (int64_t)mode)
        context_event(ctx, EVENT_TYPE_MULTI_PRESS)->multi_press =
            (msg_multi_press_event){who->side.id, slot->def->name, (int64_t)mode, busy, .has = {0}};
}

/* Whether a press that need not wait can be taken up within its command. Otherwise the weapon's
 * timer, later in this instant, decides between the modes. */
static bool starts_at_once(const sim_context *ctx, const loadout *own, const press *request)
{
    const size_t mode = (size_t)request->mode;
    const weapon_slot *slot = loadout_held(own);
    return is_in_hand(own) && readiness_busy_mode(own, mode) < 0 &&
           !readiness_reload_is_coming(own, slot) && readiness_can_afford(slot, mode) &&
           (request->is_click || !readiness_is_outranked(own, mode, ctx->now_ns));
}

/* Takes up the press now. False if it was a click whose shot was withheld. */
static bool start_at_once(sim_context *ctx, actor *who, const press *request,
                          msg_command_result *result)
{
    held_mode h = held_mode_of(ctx, who, (size_t)request->mode);
    trigger_begin(&h);
    if (!h.was_withheld || !request->is_click)
        return true;
    h.loadout->prediction_count -= request->prediction != NULL; /* The refusal is its answer. */
    return press_refuse_withheld(result, &h.withheld);
}

/* Whether a click is sure of its shot within the grace. Nobody knows when a charge will end. */
static bool is_soon_enough(const sim_context *ctx, const loadout *own, size_t mode, int64_t wait_ns)
{
    const int busy = readiness_busy_mode(own, mode);
    return wait_ns <= clock_ns(ctx->scene->rules.fire_grace) && !own->triggers[mode].is_queued &&
           (busy < 0 ||
            loadout_held(own)->def->weapon->modes.items[busy].trigger != TRIGGER_CHARGED);
}

/* A press takes over the mode's pending fire, and with it a prediction that is still waiting. */
static void set_pending(sim_context *ctx, actor *who, const press *request)
{
    loadout *own = context_loadout(ctx, who);
    trigger *t = &own->triggers[request->mode];
    cycle *c = &own->cycles[request->mode];
    const bool stays_down = t->is_held && !request->is_click;
    const int64_t waiting = t->is_held || t->is_queued ? t->pending.prediction : 0;
    *t = (trigger){.pending = request->options,
                   .pressed_ns = stays_down ? t->pressed_ns : ctx->now_ns,
                   .retry_ns = ctx->now_ns,
                   .is_held = !request->is_click,
                   .is_queued = request->is_click || t->is_queued,
                   .is_wound = stays_down && t->is_wound && !t->is_spent};
    t->pending.prediction =
        request->prediction ? prediction_open(ctx, who, own, *request->prediction) : waiting;
    if (stays_down && (c->phase == CYCLE_BEAM || c->phase == CYCLE_CHARGE))
        c->options = t->pending;
}

bool press_trigger(sim_context *ctx, actor *who, const press *request, msg_command_result *result)
{
    if (!check_press(ctx, who, request, result))
        return false;
    loadout *own = context_loadout(ctx, who);
    const size_t mode = (size_t)request->mode;
    msg_reason why;
    const int64_t wait_ns = readiness_next_shot(who, own, mode, ctx->now_ns, &why) - ctx->now_ns;
    result->ready_in = clock_seconds(wait_ns);
    result->has.ready_in = wait_ns > 0;
    report_multi_press(ctx, who, own, mode);
    if (request->is_click && !is_soon_enough(ctx, own, mode, wait_ns))
        return press_refuse(result, why);

    const trigger before = own->triggers[mode];
    const bool interrupts = readiness_interrupts_reload(own, mode);
    if (interrupts)
        weapon_pause_reload(ctx, who, true);
    set_pending(ctx, who, request);
    if (request->is_click)
        press_release(ctx, who, request->mode, result);
    if (wait_ns > 0 || !starts_at_once(ctx, own, request) ||
        start_at_once(ctx, who, request, result))
        return true;
    own->triggers[mode] = before;
    if (interrupts)
        weapon_pause_reload(ctx, who, false);
    return false;
}

bool press_release(sim_context *ctx, actor *who, int64_t mode, msg_command_result *result)
{
    loadout *own = context_loadout(ctx, who);
    if (mode >= MAX_MODES)
        return press_refuse(result, REASON_NO_MODE);
    own->triggers[mode].is_held = false;
    if (own->cycles[mode].phase != CYCLE_IDLE) {
        held_mode h = held_mode_of(ctx, who, (size_t)mode);
        trigger_release(&h);
    }
    return true;
}
