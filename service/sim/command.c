#include "service/sim/command.h"

#include "service/base/message.h"
#include "service/sim/drive.h"
#include "service/sim/fire.h"
#include "service/sim/harm.h"
#include "service/sim/prediction.h"
#include "service/sim/press.h"
#include "service/sim/weapon.h"

#define MOST_ROUNDS 1000000000

bool command_prepare_item(const run *r, const message_type *type, void *item, const char **detail)
{
    problem err;
    if (message_prepare(type, item, r->scene->frame->per_metre, NULL, &err))
        return true;
    const char *kept = arena_text(r->memory, err.detail);
    *detail = kept ? kept : "a value is out of range";
    return false;
}

static bool refuse_invalid(msg_command_result *result, const char *detail)
{
    result->detail = detail;
    result->has.detail = true;
    return press_refuse(result, REASON_INVALID);
}

static bool read_orders(run *r, const msg_command *c, orders *asked, msg_command_result *result)
{
    scene *s = r->scene;
    if (c->has.direction)
        return refuse_invalid(result, "`direction` is for `move`; point a shot with `aim`");
    if (c->has.origin && c->action != ACTION_SPAWN)
        return refuse_invalid(result, "`origin` is for `spawn`; set the actor's `muzzle` instead");
    if (c->has.aim + c->has.point + c->has.target > 1)
        return refuse_invalid(result, "give only one of `aim`, `point` and `target`");
    *asked = (orders){
        .aim = c->has.aim      ? AIM_DIRECTION
               : c->has.point  ? AIM_POINT
               : c->has.target ? AIM_TARGET
                               : AIM_ACTOR,
        .arc = c->arc,
        .vector = c->has.aim ? vec_unit_or(c->aim, s->frame->axes.forward) : c->point,
        .target = c->target,
        .lock = c->has.lock ? c->lock : c->target,
        .zone = c->zone,
        .rewind_ns = c->has.rewind ? clock_ns(c->rewind) : -1,
        .only_if_clear = c->only_if_clear,
    };
    if ((c->has.target && !scene_actor(s, c->target)) || (c->has.lock && !scene_actor(s, c->lock)))
        return press_refuse(result, REASON_UNKNOWN_TARGET);
    if (c->zone && r->kind == RUN_LIVE &&
        !(asked->zone = names_intern(&s->names, c->zone, (size_t)s->limits.max_names)))
        return press_refuse(result, REASON_OVER_LIMIT);
    return !r->is_overloaded || press_refuse(result, REASON_OVERLOAD);
}

static bool is_predicted(const msg_command *c, const actor *who)
{
    const bool launches =
        c->action == ACTION_PRESS || c->action == ACTION_FIRE || c->action == ACTION_SPAWN;
    return launches && c->has.prediction && !(who && who->is_ai);
}

static bool do_press(run *r, actor *who, const msg_command *c, msg_command_result *result)
{
    press request = {.mode = c->mode,
                     .is_click = c->action == ACTION_FIRE,
                     .prediction = is_predicted(c, who) ? &c->prediction : NULL};
    return read_orders(r, c, &request.orders, result) && press_trigger(r, who, &request, result);
}

static bool do_release(run *r, actor *who, const msg_command *c, msg_command_result *result)
{
    return press_release(r, who, c->mode, result);
}

static bool do_reload(run *r, actor *who, const msg_command *c, msg_command_result *result)
{
    (void)c;
    msg_reason why = REASON_DISABLED;
    return (!who->is_disabled && weapon_reload(r, who, &why)) || press_refuse(result, why);
}

static bool do_switch(run *r, actor *who, const msg_command *c, msg_command_result *result)
{
    if (!c->has.weapon)
        return refuse_invalid(result, "`switch` needs `weapon`");
    const arms *own = run_arms(r, who);
    const weapon_slot *slot = arms_find(own, c->weapon);
    msg_reason why = REASON_NO_WEAPON;
    return (slot && weapon_switch(r, who, (size_t)(slot - own->slots.items), &why)) ||
           press_refuse(result, why);
}

static bool do_give(run *r, actor *who, const msg_command *c, msg_command_result *result)
{
    if (!c->has.ammo)
        return refuse_invalid(result, "`give` needs `ammo`");
    arms *own = run_arms(r, who);
    weapon_slot *slot = c->has.weapon ? arms_find(own, c->weapon) : arms_held(own);
    if (!slot)
        return press_refuse(result, REASON_NO_WEAPON);
    const int64_t total = slot->reserve + c->ammo;
    if (slot->reserve >= 0)
        arms_set_reserve(own, slot, total < MOST_ROUNDS ? total : MOST_ROUNDS);
    return true;
}

static bool do_damage(run *r, actor *who, const msg_command *c, msg_command_result *result)
{
    if (!c->has.amount)
        return refuse_invalid(result, "`damage` needs `amount`");
    harm_wound(r, who, c->amount, 0);
    return true;
}

static bool do_spawn(run *r, actor *who, const msg_command *c, msg_command_result *result)
{
    if (!c->has.bullet || !(who || c->has.origin))
        return refuse_invalid(result, "`spawn` needs `bullet`, and `actor` or `origin`");
    orders asked;
    const intent wish = {.who = who,
                         .bullet = arsenal_find(r->scene->arsenal, DEF_BULLET, c->bullet),
                         .orders = &asked,
                         .power = SHOT_POWER_PLAIN,
                         .origin = c->has.origin ? &c->origin : NULL};
    if (!wish.bullet)
        return press_refuse(result, REASON_UNKNOWN_BULLET);
    if (!read_orders(r, c, &asked, result))
        return false;
    msg_lane_result withheld;
    const int64_t batch_id = fire_spawn(r, &wish, &withheld);
    if (!batch_id)
        return press_refuse_withheld(result, &withheld);
    if (is_predicted(c, who))
        prediction_answer(r, c->actor, c->prediction, batch_id, NULL);
    return true;
}

static bool do_move(run *r, actor *who, const msg_command *c, msg_command_result *result)
{
    if (!drive_is_on(who)) {
        result->detail = "the game moves this actor; give it `driven: true` first";
        result->has.detail = true;
        return press_refuse(result, REASON_NOT_DRIVEN);
    }
    if (c->has.aim || c->has.point || c->has.target)
        return refuse_invalid(result, "`move` takes `direction`, not `aim`, `point` or `target`");
    if (r->is_overloaded)
        return press_refuse(result, REASON_OVERLOAD);
    drive_order(r, who, c);
    return true;
}

static const struct {
    bool (*act)(run *r, actor *who, const msg_command *c, msg_command_result *result);
    bool allows_the_dead;
} actions[ACTION_COUNT] = {
    [ACTION_PRESS] = {do_press, false},   [ACTION_RELEASE] = {do_release, true},
    [ACTION_FIRE] = {do_press, false},    [ACTION_RELOAD] = {do_reload, false},
    [ACTION_SWITCH] = {do_switch, false}, [ACTION_GIVE] = {do_give, false},
    [ACTION_DAMAGE] = {do_damage, false}, [ACTION_SPAWN] = {do_spawn, true},
    [ACTION_MOVE] = {do_move, false},
};

static bool carry_out(run *r, actor *who, msg_command *c, msg_command_result *result)
{
    const char *detail;
    if (!command_prepare_item(r, &msg_command_type, c, &detail))
        return refuse_invalid(result, detail);
    if (!who && (c->has.actor || c->action != ACTION_SPAWN))
        return press_refuse(result, REASON_UNKNOWN_ACTOR);
    if (who && !run_is_alive(r, who) && !actions[c->action].allows_the_dead)
        return press_refuse(result, REASON_DEAD);
    if (who && c->action != ACTION_MOVE) {
        weapon_catch_up(r, who);
        weapon_wake(r, who);
    }
    return actions[c->action].act(r, who, c, result);
}

void command_run(run *r, msg_command *command, msg_command_result *result)
{
    actor *who = scene_actor(r->scene, command->actor);
    result->accepted = carry_out(r, who, command, result);
    if (!result->accepted && is_predicted(command, who))
        prediction_answer(r, command->actor > 0 ? command->actor : 0, command->prediction, 0,
                          &result->reason);
}
