#include "service/sim/world/command.h"

#include "service/base/message.h"
#include "service/sim/bullets/damage.h"
#include "service/sim/movement/character.h"
#include "service/sim/weapons/detonate.h"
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
    const char *kept = arena_text(ctx->events.memory, err.detail);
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
        .wants_advice = c->advice,
        .result = result,
    };
    if ((c->has.target && !scene_actor(s, c->target)) || (c->has.lock && !scene_actor(s, c->lock)))
        return press_refuse(result, REASON_UNKNOWN_TARGET);
    if (c->zone && ctx->names &&
        !(asked->zone = names_intern(ctx->names, c->zone, (size_t)s->limits.max_names)))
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
    const loadout *own = context_loadout(ctx, who);
    const weapon_slot *slot = loadout_find(own, c->weapon);
    msg_reason why = REASON_NO_WEAPON;
    return (slot && weapon_switch(ctx, who, (size_t)(slot - own->slots.items), &why)) ||
           press_refuse(result, why);
}

static bool do_give(sim_context *ctx, actor *who, const msg_command *c, msg_command_result *result)
{
    if (!c->has.ammo)
        return refuse_invalid(result, "`give` needs `ammo`");
    loadout *own = context_loadout(ctx, who);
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
    const double health = damage_health_after(context_vitals(ctx, who)->health, c->amount);
    context_event(ctx, EVENT_TYPE_DAMAGE)->damage =
        (msg_damage_event){who->side.id, c->amount, health, .has = {0}};
    damage_take_health(ctx, who, c->amount);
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

static bool do_detonate(sim_context *ctx, actor *who, const msg_command *c,
                        msg_command_result *result)
{
    if (!who && !c->has.bullet_id)
        return refuse_invalid(result, "`detonate` needs `actor` or `bullet_id`");
    if (c->only_if_clear)
        return refuse_invalid(result, "`only_if_clear` is for shots, not for `detonate`");
    return detonate(ctx, &(detonation){c->actor, c->bullet_id, c->bullet}) ||
           press_refuse(result, REASON_UNKNOWN_BULLET);
}

typedef enum { BY_THE_LIVING, BY_THE_DYING_TOO, BY_ANYONE } actors_allowed;

static const struct {
    bool (*act)(sim_context *ctx, actor *who, const msg_command *c, msg_command_result *result);
    actors_allowed by;
} actions[ACTION_COUNT] = {
    [ACTION_PRESS] = {do_press, BY_THE_DYING_TOO}, [ACTION_RELEASE] = {do_release, BY_ANYONE},
    [ACTION_FIRE] = {do_press, BY_THE_DYING_TOO},  [ACTION_RELOAD] = {do_reload, BY_THE_LIVING},
    [ACTION_SWITCH] = {do_switch, BY_THE_LIVING},  [ACTION_GIVE] = {do_give, BY_THE_LIVING},
    [ACTION_DAMAGE] = {do_damage, BY_THE_LIVING},  [ACTION_SPAWN] = {do_spawn, BY_ANYONE},
    [ACTION_MOVE] = {do_move, BY_THE_LIVING},      [ACTION_DETONATE] = {do_detonate, BY_ANYONE},
};

static bool is_allowed(const sim_context *ctx, const actor *who, actors_allowed by)
{
    return by == BY_ANYONE ||
           (by == BY_THE_DYING_TOO ? context_can_fire(ctx, who) : context_is_alive(ctx, who));
}

static bool carry_out(sim_context *ctx, actor *who, msg_command *c, msg_command_result *result)
{
    const char *detail;
    if (!command_prepare_item(ctx, &msg_command_type, c, &detail))
        return refuse_invalid(result, detail);
    if (!who && (c->has.actor || (c->action != ACTION_SPAWN && c->action != ACTION_DETONATE)))
        return press_refuse(result, REASON_UNKNOWN_ACTOR);
    if (who && !is_allowed(ctx, who, actions[c->action].by))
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

void command_finish(sim_context *ctx, const msg_command *command)
{
    actor *who = scene_actor(ctx->scene, command->actor);
    if (who && command->mode >= 0 && command->mode < MAX_MODES) {
        loadout *own = context_loadout(ctx, who);
        own->triggers[command->mode].pending.result = NULL;
        own->cycles[command->mode].options.result = NULL;
    }
}
