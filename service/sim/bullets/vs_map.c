#include "service/sim/bullets/vs_map.h"

#define FLATTEST 0.1 /* The least cosine that a sphere's way through a face is stretched by. */
#define THICKEST_METRES 4e5 /* Further than across any level. */
#define LOOK_AHEAD_METRES 100

static bool same_surface(surface a, surface b)
{
    return a.obstacle == b.obstacle && a.level_material == b.level_material;
}

static bool is_crossing(const void *context, surface what, double distance)
{
    const bullet *b = context;
    for (const crossing *c = bullet_extras_of(b)->crossings; c; c = c->next)
        if (same_surface(c->surface, what))
            return what.obstacle || b->trajectory.travelled + distance <= c->clears;
    return false;
}

/* A bullet whose speed is changing flies a straight line in many segments. One long sweep shows
 * that the level is clear of most of them. That sweep is ten skins wider than the bullet, which is
 * more than the segments' rounding takes them from its line, or than a level's slack can be. */
static bool is_clear_of_level(const sim_context *ctx, bullet *b)
{
    trajectory *f = &b->trajectory;
    const frame *in = ctx->scene->frame;
    const level *lvl = ctx->scene->map.level;
    const double needed = f->travelled + f->length + 2 * frame_skin(in);
    const double range = LOOK_AHEAD_METRES * in->per_metre;
    if (f->course == COURSE_STRAIGHT && needed > f->clear_to && lvl && !f->is_last &&
        f->length < range / 4) {
        const sweep ahead = {f->origin, f->direction, range,
                             bullet_def(b)->map_radius + 10 * frame_skin(in), false};
        level_hit face = {.touch.distance = range};
        if (level_cast(lvl, &ahead, (level_filter){0}, &face))
            f->course = COURSE_WALLED;
        f->clear_to = (float)((f->travelled + face.touch.distance) * (1 - FLOAT_MARGIN));
    }
    return needed <= f->clear_to;
}

/* The level is always swept from the segment's origin, so that no face can slip between two sweeps.
 * Obstacles are solid, and may have appeared behind the bullet, so they are swept from where it is.
 */
static void sweep_segment(sim_context *ctx, bullet *b, bool obstacles_only)
{
    const trajectory *f = &b->trajectory;
    const double skin = frame_skin(ctx->scene->frame);
    if (f->length == 0)
        return;
    const sweep path = bullet_sweep(ctx, b);
    const map_filter filter = {bullet_terms(b)->arsenal,
                               BLOCKS_BULLETS,
                               is_crossing,
                               b,
                               max_of(trajectory_flown(f, ctx->now_ns) - skin, 0),
                               obstacles_only || is_clear_of_level(ctx, b)};
    map_hit wall;
    context_spend(ctx, 1);
    if (collision_cast(&ctx->scene->map, &path, &filter, &wall) &&
        (bullet_next_kind(b) != HITS_MAP || wall.touch.distance < bullet_next_distance(b)))
        bullet_expect_wall(ctx, b, &wall);
}

void vs_map_find_wall(sim_context *ctx, bullet *b)
{
    bullet_expect_nothing(b);
    sweep_segment(ctx, b, false);
}

static bool is_material(const void *context, uint32_t material, double distance)
{
    const map_hit *entry = context;
    return material == entry->surface.level_material && distance > entry->touch.distance;
}

/* Finds the next face of a level's material beyond `from`, and how far the sphere must go on past
 * it to be clear. Faces within a skin of `from` are the one that it is entering. */
static bool find_exit(sim_context *ctx, const bullet *b, surface what, dvec3 from, double *distance,
                      double *overhang)
{
    const frame *f = ctx->scene->frame;
    const sweep path = {from, b->trajectory.direction, THICKEST_METRES * f->per_metre, 0, false};
    const map_hit entry = {.touch.distance = frame_skin(f), .surface = what};
    level_hit exit;
    context_spend(ctx, 1);
    if (!level_cast(ctx->scene->map.level, &path, (level_filter){is_material, &entry}, &exit))
        return false;
    *distance = exit.touch.distance;
    *overhang = frame_skin(f) + bullet_def(b)->map_radius /
                                    max_of(-vec_dot(path.direction, exit.touch.normal), FLATTEST);
    return true;
}

/* Measures a level's wall along the way of a sphere's centre, which is `distance` along its segment
 * and has yet to enter. If the sphere only clips a corner, the centre never does. */
static void measure_ahead(sim_context *ctx, const bullet *b, crossing *c, double distance)
{
    const trajectory *f = &b->trajectory;
    const double here = f->travelled + distance;
    const bool is_thick = c->leaves > c->enters;
    double way, depth = 0, overhang;
    if (!find_exit(ctx, b, c->surface, trajectory_point(f, distance), &way, &overhang) ||
        way > 2 * (c->enters - here) + bullet_def(b)->map_radius ||
        (is_thick &&
         !find_exit(ctx, b, c->surface, trajectory_point(f, distance + way), &depth, &overhang))) {
        c->leaves = c->enters;
        return;
    }
    c->enters = here + way;
    c->leaves = c->enters + depth;
    c->clears = max_of(c->clears, c->leaves + overhang);
}

static void remember(sim_context *ctx, crossing **list, const crossing *entered)
{
    crossing *c = *list;
    while (c && !same_surface(c->surface, entered->surface))
        c = c->next;
    if (!c) {
        if (!(c = context_take(ctx, &ctx->crossings)))
            return;
        c->next = *list;
        *list = c;
    }
    *c = (crossing){c->link,         c->next,         entered->surface,
                    entered->enters, entered->leaves, entered->clears};
}

bool vs_map_cross(sim_context *ctx, bullet *b)
{
    const msg_bullet *def = bullet_def(b);
    const next_hit *wall = &b->extras->next;
    const frame *f = ctx->scene->frame;
    const dvec3 direction = b->trajectory.direction;
    if (!def->penetrate.map && def->penetrate.power == 0)
        return false;

    const double lead = def->map_radius / max_of(-vec_dot(direction, wall->touch.normal), FLATTEST);
    double depth = 0, overhang = lead + frame_skin(f);
    if (def->penetrate.power > 0) {
        const definition *made_of =
            wall->label ? arsenal_find(bullet_terms(b)->arsenal, DEF_MATERIAL, wall->label) : NULL;
        if (!made_of || !made_of->material->has.resistance)
            return false;
        const msg_material *material = made_of->material;
        if (!material->has.sheet_thickness) {
            if (wall->surface.obstacle)
                depth = convex_box_chord(
                    &collision_obstacle(&ctx->scene->map, wall->surface.obstacle)->box,
                    wall->touch.point, direction);
            else if (!find_exit(ctx, b, wall->surface, wall->touch.point, &depth, &overhang) &&
                     material->resistance > 0)
                return false;
        }
        const double thickness = material->has.sheet_thickness ? material->sheet_thickness : depth;
        const double spent =
            b->extras->power_spent + material->resistance * thickness / f->per_metre;
        if (spent >= def->penetrate.power * (1 - 1e-9))
            return false;
        b->extras->power_spent = spent;
    }
    const double enters = b->trajectory.travelled + wall->touch.distance + lead;
    crossing entered = {.surface = wall->surface,
                        .enters = enters,
                        .leaves = enters + depth,
                        .clears = enters + depth + overhang};
    if (!wall->surface.obstacle && lead > frame_skin(f))
        measure_ahead(ctx, b, &entered, wall->touch.distance);
    remember(ctx, &b->extras->crossings, &entered);
    return true;
}

double vs_map_share_left(const bullet *b)
{
    return b->extras->power_spent > 0 ? 1 - b->extras->power_spent / bullet_def(b)->penetrate.power
                                      : 1;
}

static bool touches(const sim_context *ctx, const bullet *b, int64_t obstacle_id, dvec3 position)
{
    const obstacle *it = collision_obstacle(&ctx->scene->map, obstacle_id);
    return it && convex_distance(&it->box, position) <=
                     bullet_def(b)->map_radius + 2 * frame_skin(ctx->scene->frame);
}

bool vs_map_touches(const sim_context *ctx, const bullet *b, int64_t obstacle_id)
{
    return touches(ctx, b, obstacle_id, trajectory_position(&b->trajectory, ctx->now_ns));
}

/* Forgets the walls that it is clear of, `distance` along its segment. The level's must stay for as
 * long as the segment does, since that is swept from its origin. */
static void forget_passed(sim_context *ctx, bullet *b, double distance)
{
    const dvec3 position = trajectory_point(&b->trajectory, distance);
    for (crossing **at = &b->extras->crossings; *at;) {
        crossing *c = *at;
        if (c->surface.obstacle ? touches(ctx, b, c->surface.obstacle, position)
                                : b->trajectory.travelled <= c->clears) {
            at = &c->next;
        } else {
            *at = c->next;
            pool_give(&ctx->crossings, c);
        }
    }
}

void vs_map_follow_turn(sim_context *ctx, bullet *b)
{
    if (!bullet_extras_of(b)->crossings)
        return;
    const double travelled = b->trajectory.travelled, skin = frame_skin(ctx->scene->frame);
    forget_passed(ctx, b, 0);
    for (crossing *c = b->extras->crossings; c; c = c->next) {
        double distance, overhang;
        if (c->surface.obstacle)
            continue;
        if (travelled + skin < c->enters) {
            measure_ahead(ctx, b, c, 0);
        } else if (c->enters < travelled && travelled + skin < c->leaves &&
                   find_exit(ctx, b, c->surface, b->trajectory.origin, &distance, &overhang)) {
            c->leaves = travelled + distance;
            c->clears = c->leaves + overhang;
        }
    }
}

void vs_map_follow_map(sim_context *ctx, bullet *b)
{
    const bool level_is_known = bullet_next_kind(b) == HITS_MAP
                                    ? !bullet_extras_of(b)->next.surface.obstacle
                                    : b->trajectory.starts_ns < ctx->now_ns;
    if (b->extras)
        forget_passed(ctx, b, trajectory_flown(&b->trajectory, ctx->now_ns));
    if (!level_is_known)
        bullet_expect_nothing(b);
    sweep_segment(ctx, b, level_is_known);
}

crossing *vs_map_copy(sim_context *ctx, const bullet *b)
{
    crossing *copy = NULL;
    for (const crossing *c = b->extras->crossings; c; c = c->next)
        remember(ctx, &copy, c);
    return copy;
}

void vs_map_release(sim_context *ctx, bullet *b)
{
    while (b->extras->crossings) {
        crossing *c = b->extras->crossings;
        b->extras->crossings = c->next;
        pool_give(&ctx->crossings, c);
    }
}
