#include "service/sim/defs/definition.h"

#include <string.h>

#include "service/base/message.h"

#define LONGEST_MATERIAL_NAME 256
#define SHORTEST_COOLDOWN 0.001
#define LARGEST_SCALE 1e6

typedef struct {
    const arsenal *within;
    const arsenal_recipe *recipe;
    const field_path *at;
    problem *err;
} review;

const char *definition_extends(def_kind kind, const void *message)
{
    if (kind == DEF_WEAPON)
        return ((const msg_weapon *)message)->extends;
    return kind == DEF_BULLET ? ((const msg_bullet *)message)->extends : NULL;
}

bool definition_keep_name(names *set, const msg_sim_limits *limits, const char **text,
                          const field_path *at, problem *err)
{
    if (!set || !*text)
        return true;
    const char *kept = names_intern(set, *text, (size_t)limits->max_names);
    if (kept)
        *text = kept;
    else if (set->texts.count >= (size_t)limits->max_names)
        problem_fail(err, PROBLEM_OVER_LIMIT, at, "this world has met max_names, %lld, names",
                     (long long)limits->max_names);
    else
        problem_no_memory(err);
    return kept != NULL;
}

static bool keep_name(const review *r, const char **text)
{
    return definition_keep_name(r->recipe->names, r->recipe->limits, text, r->at, r->err);
}

/* `at` is the block whose `bullet` is `name`. */
static bool check_bullet_name(const review *r, const char *name, const field_path *at)
{
    if (!name || arsenal_find(r->within, DEF_BULLET, name))
        return true;
    return problem_fail(r->err, PROBLEM_INVALID, PATH_KEY(at, "bullet"),
                        "no bullet is named `%s`; define it under `bullets`", name);
}

static bool check_order(const review *r, const field_path *at, const char *small_name, double small,
                        const char *large_name, double large)
{
    return small <= large ||
           problem_fail(r->err, PROBLEM_INVALID, PATH_KEY(at, small_name),
                        "`%s` is %.15g, and may be no more than `%s`, which is %.15g", small_name,
                        small, large_name, large);
}

bool definition_check_shapes(const msg_shape_list *shapes, const field_path *at, problem *err)
{
    for (size_t i = 0; i < shapes->count; i++) {
        const msg_shape *shape = &shapes->items[i];
        if (shape->has.capsule + shape->has.sphere + shape->has.box != 1)
            return problem_fail(err, PROBLEM_INVALID, PATH_INDEX(at, i),
                                "a shape is exactly one of `capsule`, `sphere` and `box`");
    }
    return true;
}

/* Returns `holds`; if it is false, having refused `field` of the block `at`. */
static bool require(const review *r, bool holds, const field_path *at, const char *field,
                    const char *detail)
{
    return holds || problem_fail(r->err, PROBLEM_INVALID, PATH_KEY(at, field), "%s", detail);
}

static bool check_costs(const review *r, const msg_weapon *weapon, const msg_mode *mode,
                        const field_path *at)
{
    const double magazine = weapon->magazine ? (double)weapon->magazine : INFINITY;
    const msg_charge *charge = &mode->charge;
    return check_order(r, at, "ammo_cost", (double)mode->ammo_cost, "magazine", magazine) &&
           (!charge->has.ammo_cost ||
            (check_order(r, PATH_KEY(at, "charge"), "ammo_cost", (double)charge->ammo_cost,
                         "magazine", magazine) &&
             require(r, charge->ammo_cost >= mode->ammo_cost, PATH_KEY(at, "charge"), "ammo_cost",
                     "a full charge cannot cost less than the mode's `ammo_cost`")));
}

static bool finish_weapon(const review *r, void *message)
{
    msg_weapon *weapon = message;
    if (!weapon->has.auto_reload)
        weapon->auto_reload = !weapon->has.regen;
    for (size_t i = 0; i < weapon->modes.count; i++) {
        const msg_mode *mode = &weapon->modes.items[i];
        const field_path *at = PATH_INDEX(PATH_KEY(r->at, "modes"), i);
        if (!check_bullet_name(r, mode->bullet, at) || !check_costs(r, weapon, mode, at))
            return false;
    }
    return require(r, !weapon->has.regen || weapon->magazine > 0, r->at, "regen",
                   "`regen` needs a `magazine` to refill") &&
           require(r, !weapon->has.reload_rounds || weapon->reload_time >= SHORTEST_COOLDOWN, r->at,
                   "reload_time", "with `reload_rounds`, `reload_time` is at least 0.001 s");
}

static bool check_falloff(const review *r, const msg_attack *attack, const field_path *at)
{
    const msg_falloff *falloff = &attack->falloff;
    const msg_real_list *points = falloff->points.items;
    for (size_t i = 0; i < falloff->points.count; i++)
        if (points[i].count != 2 || points[i].items[1] > LARGEST_SCALE ||
            (i > 0 && points[i].items[0] < points[i - 1].items[0]))
            return problem_fail(r->err, PROBLEM_INVALID, PATH_INDEX(PATH_KEY(at, "points"), i),
                                "a point is [length, scale], with a scale of up to %g and a length "
                                "no less than the one before",
                                LARGEST_SCALE);
    return !attack->has.falloff || falloff->points.count > 0 ||
           (require(r, falloff->has.end, at, "end", "`falloff` needs `end` or `points`") &&
            check_order(r, at, "start", falloff->start, "end", falloff->end));
}

static bool finish_attack(const review *r, msg_attack *attack)
{
    const field_path *at = PATH_KEY(r->at, "attack");
    for (size_t i = 0; i < attack->effects.count; i++)
        if (!keep_name(r, &attack->effects.items[i].name))
            return false;
    return check_falloff(r, attack, PATH_KEY(at, "falloff")) &&
           check_order(r, PATH_KEY(at, "splash"), "inner_radius", attack->splash.inner_radius,
                       "radius", attack->splash.radius) &&
           keep_name(r, &attack->type);
}

double definition_reach(const msg_bullet *bullet)
{
    double reach = max_of(bullet->radius, bullet->grow.radius);
    for (size_t i = 0; i < bullet->traces.count; i++)
        reach = max_of(reach,
                       vec_length(bullet->traces.items[i].offset) + bullet->traces.items[i].radius);
    return reach;
}

static bool check_hitscan(const review *r, const msg_bullet *bullet)
{
    const char *field = bullet->has.shootable  ? "shootable"
                        : bullet->stick        ? "stick"
                        : bullet->blocks_sight ? "blocks_sight"
                                               : NULL;
    return require(r, !bullet->hitscan || !field, r->at, field,
                   "a hitscan bullet takes no time, so this is only for a projectile");
}

static bool finish_bullet(const review *r, void *message)
{
    msg_bullet *bullet = message;
    if (!bullet->has.map_radius)
        bullet->map_radius = bullet->radius;
    if (!bullet->has.needs_sight)
        bullet->needs_sight =
            definition_reach(bullet) > bullet->map_radius && !bullet->penetrate.map;
    if (!bullet->emitter.has.delay)
        bullet->emitter.delay = bullet->emitter.interval;
    if (bullet->hit_cooldown > 0 && bullet->hit_cooldown < SHORTEST_COOLDOWN)
        return problem_fail(r->err, PROBLEM_INVALID, PATH_KEY(r->at, "hit_cooldown"),
                            "`hit_cooldown` is 0 for one hit, or at least %g s", SHORTEST_COOLDOWN);
    if (bullet->has.max_speed &&
        !check_order(r, r->at, "min_speed", bullet->min_speed, "max_speed", bullet->max_speed))
        return false;
    return check_order(r, r->at, "lifetime", bullet->lifetime, "max_bullet_seconds",
                       r->recipe->limits->max_bullet_seconds) &&
           check_bullet_name(r, bullet->chain.bullet, PATH_KEY(r->at, "chain")) &&
           check_bullet_name(r, bullet->emitter.bullet, PATH_KEY(r->at, "emitter")) &&
           check_bullet_name(r, bullet->shootable.bullet, PATH_KEY(r->at, "shootable")) &&
           check_hitscan(r, bullet) && finish_attack(r, &bullet->attack);
}

static bool finish_body(const review *r, void *message)
{
    msg_body *body = message;
    if (!body->has.eye)
        body->eye = message_scale_length(body->height, 8.0 / 9);
    for (size_t i = 0; i < body->shapes.count; i++)
        if (!keep_name(r, &body->shapes.items[i].zone))
            return false;
    return definition_check_shapes(&body->shapes, PATH_KEY(r->at, "shapes"), r->err);
}

static bool check_name(const review *r, def_kind kind, const char *name)
{
    const size_t length = strlen(name);
    if (kind == DEF_MATERIAL)
        return (length > 0 && length <= LONGEST_MATERIAL_NAME) ||
               problem_fail(r->err, PROBLEM_INVALID, r->at, "a material's name is 1 to %d bytes",
                            LONGEST_MATERIAL_NAME);
    return message_is_name(name) ||
           problem_fail(r->err, PROBLEM_INVALID, r->at, "a name is 1 to 64 of A-Z a-z 0-9 _ -");
}

bool definition_finish(definition *def, def_kind kind, const arsenal *within,
                       const arsenal_recipe *recipe, const field_path *at, problem *err)
{
    static bool (*const finish[DEF_KIND_COUNT])(const review *, void *) = {
        [DEF_WEAPON] = finish_weapon, [DEF_BULLET] = finish_bullet, [DEF_BODY] = finish_body};
    const review r = {within, recipe, at, err};
    return check_name(&r, kind, def->name) &&
           message_prepare(arsenal_field(kind)->type->item->message, def->resolved,
                           recipe->frame->per_metre, at, err) &&
           (!finish[kind] || finish[kind](&r, def->resolved)) && keep_name(&r, &def->name);
}

static void reveal_modes(msg_weapon *weapon)
{
    for (size_t i = 0; i < weapon->modes.count; i++) {
        msg_mode *mode = &weapon->modes.items[i];
        mode->has.burst |= mode->trigger == TRIGGER_BURST;
        mode->has.spinup |= mode->trigger == TRIGGER_SPINUP;
        mode->has.charge |= mode->trigger == TRIGGER_CHARGED;
        mode->has.beam |= mode->trigger == TRIGGER_BEAM;
    }
}

void definition_flatten(def_kind kind, void *message)
{
    definition_reveal(kind, message);
    if (kind == DEF_WEAPON)
        ((msg_weapon *)message)->has.extends = false;
    else if (kind == DEF_BULLET)
        ((msg_bullet *)message)->has.extends = false;
}

void definition_reveal(def_kind kind, void *message)
{
    if (kind == DEF_WEAPON) {
        reveal_modes(message);
    } else if (kind == DEF_BULLET) {
        msg_bullet *bullet = message;

        bullet->has.map_radius = bullet->has.needs_sight = bullet->emitter.has.delay = true;
    } else if (kind == DEF_BODY) {
        ((msg_body *)message)->has.eye = true;
    }
}
