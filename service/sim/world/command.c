#include "service/sim/world/command.h"

#include "service/base/message.h"
#include "service/sim/bullets/damage.h"
#include "service/sim/movement/character.h"
#include "service/sim/weapons/fire.h"
#include "service/sim/weapons/prediction.h"
#include "service/sim/weapons/press.h"
#include "service/sim/weapons/weapon.h"

#define MOST_ROUNDS 1000000000

bool command_prepare_item(const sim_context *ctx, const message_type *type, void *item,
                          const char **detail)
{
    problem err;
    if (message_prepare(type, item, ctx->scene->frame->per_metre, NULL, &err))
        return true;
    const char *kept = arena_text(ctx->memory, err.detail);
    *detail = kept ? kept : "a value is out of range";
    return false;
}

static bool refuse_invalid(msg_command_result *result, const char *detail)
{
    result->detail = detail;
    result->has.detail = true;
    return press_refuse(result, REASON_INVALID);
}

static bool read_orders(sim_context *ctx, const msg_command *c, shot_options *asked,
                        msg_command_result *result)
{
    scene *s = ctx->scene;
    if (c->has.direction)
        return refuse_invalid(result, "`direction` is for `move`; point a shot with `aim`");
    if (c->has.origin && c->action != ACTION_SPAWN)
        return refuse_invalid(result, "`origin` is for `spawn`; set the actor's `muzzle` instead");
    if (c->has.aim + c->has.point + c->has.target > 1)
        return refuse_invalid(result, "give only one of `aim`, `point` and `target`");
    *asked = (shot_options){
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
    if (c->zone && ctx->kind == CONTEXT_LIVE &&
        !(asked->zone = names_intern(&s->names, c->zone, (size_t)s->limits.max_names)))
        return press_refuse(result, REASON_OVER_LIMIT);
    return !ctx->is_overloaded || press_refuse(result, REASON_OVERLOAD);
}

static bool is_predicted(const msg_command *c, const actor *who)
{
    const bool launches =
        c->action == ACTION_PRESS || c->action == ACTION_FIRE || c->action == ACTION_SPAWN;
    return launches && c->has.prediction && !(who && who->is_ai);
}

static bool do_press(sim_context *ctx, actor *who, const msg_command *c, msg_command_result *result)
{
    press request = {.mode = c->mode,
                     .is_click = c->action == ACTION_FIRE,
                     .prediction = is_predicted(c, who) ? &c->prediction : NULL};
    return read_orders(ctx, c, &request.options, result) &&
           press_trigger(ctx, who, &request, result);
}

static bool do_release(sim_context *ctx, actor *who, const msg_command *c,
                       msg_command_result *result)
{
    return press_release(ctx, who, c->mode, result);
}

static bool do_reload(sim_context *ctx, actor *who, const msg_command *c,
                      msg_command_result *result)
{
    (void)c;
    msg_reason why = REASON_DISABLED;
    return (!who->is_disabled && weapon_reload(ctx, who, &why)) || press_refuse(result, why);
}

static bool do_switch(sim_context *ctx, actor *who, const msg_command *c,
                      msg_command_result *result)
{
    if (!c->has.weapon)
        return refuse_invalid(result, "`switch` needs `weapon`");
    const loadout *own = context_arms(ctx, who);
    const weapon_slot *slot = loadout_find(own, c->weapon);
    msg_reason why = REASON_NO_WEAPON;
    return (slot && weapon_switch(ctx, who, (size_t)(slot - own->slots.items), &why)) ||
           press_refuse(result, why);
}

static bool do_give(sim_context *ctx, actor *who, const msg_command *c, msg_command_result *result)
{
    if (!c->has.ammo)
        return refuse_invalid(result, "`give` needs `ammo`");
    loadout *own = context_arms(ctx, who);
    weapon_slot *slot = c->has.weapon ? loadout_find(own, c->weapon) : loadout_held(own);
    if (!slot)
        return press_refuse(result, REASON_NO_WEAPON);
    const int64_t total = slot->reserve + c->ammo;
    if (slot->reserve >= 0)
        loadout_set_reserve(own, slot, total < MOST_ROUNDS ? total : MOST_ROUNDS);
    return true;
}

static bool do_damage(sim_context *ctx, actor *who, const msg_command *c,
                      msg_command_result *result)
{
    if (!c->has.amount)
        return refuse_invalid(result, "`damage` needs `amount`");
    damage_take_health(ctx, who, c->amount, 0);
    return true;
}

static bool do_spawn(sim_context *ctx, actor *who, const msg_command *c, msg_command_result *result)
{
    if (!c->has.bullet || !(who || c->has.origin))
        return refuse_invalid(result, "`spawn` needs `bullet`, and `actor` or `origin`");
    shot_options asked;
    const shot_request req = {.who = who,
                              .bullet = arsenal_find(ctx->scene->arsenal, DEF_BULLET, c->bullet),
                              .options = &asked,
                              .power = SHOT_POWER_PLAIN,
                              .origin = c->has.origin ? &c->origin : NULL};
    if (!req.bullet)
        return press_refuse(result, REASON_UNKNOWN_BULLET);
    if (!read_orders(ctx, c, &asked, result))
        return false;
    msg_lane_result withheld;
    const int64_t batch_id = fire_spawn(ctx, &req, &withheld);
    if (!batch_id)
        return press_refuse_withheld(result, &withheld);
    if (is_predicted(c, who))
        prediction_answer(ctx, c->actor, c->prediction, batch_id, NULL);
    return true;
}

static bool do_move(sim_context *ctx, actor *who, const msg_command *c, msg_command_result *result)
{
    if (!actor_is_driven(who)) {
        result->detail = "the game moves this actor; give it `driven: true` first";
        result->has.detail = true;
        return press_refuse(result, REASON_NOT_DRIVEN);
    }
    if (c->has.aim || c->has.point || c->has.target)
        return refuse_invalid(result, "`move` takes `direction`, not `aim`, `point` or `target`");
    if (ctx->is_overloaded)
        return press_refuse(result, REASON_OVERLOAD);
    character_order(ctx, who, c);
    return true;
}

static const struct {
    bool (*act)(sim_context *ctx, actor *who, const msg_command *c, msg_command_result *result);
    bool allows_the_dead;
} actions[ACTION_COUNT] = {
    [ACTION_PRESS] = {do_press, false},   [ACTION_RELEASE] = {do_release, true},
    [ACTION_FIRE] = {do_press, false},    [ACTION_RELOAD] = {do_reload, false},
    [ACTION_SWITCH] = {do_switch, false}, [ACTION_GIVE] = {do_give, false},
    [ACTION_DAMAGE] = {do_damage, false}, [ACTION_SPAWN] = {do_spawn, true},
    [ACTION_MOVE] = {do_move, false},
};

static bool carry_out(sim_context *ctx, actor *who, msg_command *c, msg_command_result *result)
{
    const char *detail;
    if (!command_prepare_item(ctx, &msg_command_type, c, &detail))
        return refuse_invalid(result, detail);
    if (!who && (c->has.actor || c->action != ACTION_SPAWN))
        return press_refuse(result, REASON_UNKNOWN_ACTOR);
    if (who && !context_is_alive(ctx, who) && !actions[c->action].allows_the_dead)
        return press_refuse(result, REASON_DEAD);
    if (who && c->action != ACTION_MOVE) {
        weapon_catch_up(ctx, who);
        weapon_wake(ctx, who);
    }
    return actions[c->action].act(ctx, who, c, result);
}

void command_run(sim_context *ctx, msg_command *command, msg_command_result *result)
{
    actor *who = scene_actor(ctx->scene, command->actor);
    result->accepted = carry_out(ctx, who, command, result);
    if (!result->accepted && is_predicted(command, who))
        prediction_answer(ctx, command->actor > 0 ? command->actor : 0, command->prediction, 0,
                          &result->reason);
}
