#include "service/sim/lanes/ballistics.h"

#include "service/base/maths.h"
#include "service/sim/bullets/effect.h"
#include "service/sim/defs/definition.h"

#define WIDEST_DEGREES 80

static bool leaves_the_line(const shot_request *req, const msg_bullet *def)
{
    const msg_launch *fan = &def->launch;
    return fan->yaw != 0 || fan->pitch != 0 || fan->offset.y != 0 || fan->offset.z != 0 ||
           fan->offset.x < 0 ||
           (!def->hitscan &&
            (def->gravity_scale != 0 || def->late.gravity_scale != 0 || def->has.homing ||
             (def->inherit_velocity != 0 && !vec_is_zero(req->who->velocity))));
}

static bool is_led_beyond(const sim_context *ctx, const shot_request *req, double radius)
{
    const msg_bullet *def = req->bullet->bullet;
    const actor *target =
        req->options->aim == AIM_TARGET ? scene_actor(ctx->scene, req->options->target) : NULL;
    if (def->hitscan || !target)
        return false;
    const dvec3 from = req->origin ? *req->origin : actor_position(req->who, ctx->now_ns);
    return vec_length(target->velocity) * vec_distance(actor_position(target, ctx->now_ns), from) >
           radius * def->speed * req->power.speed_scale;
}

bool ballistics_need_flight(const sim_context *ctx, const shot_request *req, double radius)
{
    if (!req->bullet)
        return false;
    const msg_bullet *def = req->bullet->bullet;
    return def->attack.has.splash || def->has.bounce || def->has.chain || def->has.emitter ||
           def->penetrate.actors != 0 || def->penetrate.map || def->penetrate.power > 0 ||
           definition_reach(def) > radius || leaves_the_line(req, def) ||
           trajectory_is_blown(def, ctx->scene->rules.wind) || is_led_beyond(ctx, req, radius);
}

bool ballistics_has_harmful_effect(const msg_attack *attack)
{
    for (size_t i = 0; i < attack->effects.count; i++)
        if (effect_is_harmful(&attack->effects.items[i]))
            return true;
    return false;
}

bool ballistics_harm_friends(const shot_request *req)
{
    if (!req->bullet)
        return true;
    const msg_bullet *def = req->bullet->bullet;
    const msg_attack *attack = &def->attack;
    return def->affects >> RELATION_FRIEND & 1 &&
           (attack->damage > 0 || attack->splash.damage > 0 || attack->splash.min_damage > 0 ||
            ballistics_has_harmful_effect(attack) ||
            (attack->heal == 0 && (def->has.chain || def->has.emitter)));
}

double ballistics_flare(const shot_request *req, double degrees)
{
    if (req->bullet) {
        const msg_bullet *def = req->bullet->bullet;
        const msg_launch *fan = &def->launch;
        const double steps = (double)(def->count * req->power.rounds - 1) / 2;
        degrees += fan->spread +
                   steps * sqrt(fan->yaw_step * fan->yaw_step + fan->pitch_step * fan->pitch_step);
    }
    if (degrees <= 0)
        return 0;
    /* The usual angles need only this much of the tangent's series, to within 1e-12. */
    const double x = degrees * MATHS_RADIANS, square = x * x;
    if (degrees < 4)
        return x + x * square * (1 / 3.0 + square * (2 / 15.0 + square * (17 / 315.0)));
    const sin_cos angle = maths_sin_cos_degrees(min_of(degrees, WIDEST_DEGREES));
    return angle.sin / angle.cos;
}
