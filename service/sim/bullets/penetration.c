#include "service/sim/bullets/penetration.h"

#include "service/geom/wall_thickness.h"
#include "service/sim/bullets/vs_map.h"

#define LONGEST_CROSSING 1e5 /* In seconds. */

enum { MOST_PIECES_CROSSING = 256 }; /* After so many, it is taken to keep its speed. */

/* The wall that a surface is part of, where the bullet sees it now. */
typedef struct {
    const convex *solid; /* If NULL, it is the probe's mesh. */
    transform place;
    wall_probe probe; /* In the wall's own space. */
} placed_wall;

static bool find_wall(const sim_context *ctx, const bullet *b, surface what, dvec3 direction,
                      placed_wall *wall)
{
    const collision_world *map = &ctx->scene->map;
    const map_view view = bullet_view(b, ctx->flight_ns);
    motion now = {.start.rotation = ROTATION_IDENTITY};
    const obstacle *o = what.obstacle ? map_obstacle(map, &view, what.obstacle, &now) : NULL;
    if (what.obstacle && (!o || (!o->mesh && what.part >= o->solid_count)))
        return false;
    *wall = (placed_wall){o && !o->mesh ? &o->solids[what.part] : NULL,
                          now.start,
                          {o ? o->mesh : map->level, what.part,
                           rotation_turn(rotation_inverse(now.start.rotation), direction),
                           bullet_def(b)->map_radius, frame_skin(ctx->scene->frame)}};
    return true;
}

static bool find_face(const placed_wall *wall, dvec3 from, double expected, wall_measure *face)
{
    return wall_find_face(&wall->probe, transform_in(&wall->place, from), expected, face);
}

/* Measures a mesh's wall along the way of a sphere's centre, which is `distance` along its segment
 * and has yet to enter. If the sphere only clips a corner, the centre never does. */
static void measure_ahead(const bullet *b, const placed_wall *wall, crossing *c, double distance)
{
    const trajectory *f = &b->trajectory;
    const double here = f->travelled + distance, depth = c->leaves - c->enters;
    wall_measure entry, exit = {0};
    if (!find_face(wall, trajectory_point(f, distance), 0, &entry) ||
        entry.depth > 2 * (c->enters - here) + bullet_def(b)->map_radius ||
        (depth > 0 &&
         !find_face(wall, trajectory_point(f, distance + entry.depth), depth, &exit))) {
        c->leaves = c->enters;
        return;
    }
    c->enters = here + entry.depth;
    c->leaves = c->enters + exit.depth;
    c->clears = max_of(c->clears, c->leaves + (depth > 0 ? exit : entry).overhang);
}

/* Measures the wall and pays for it. False if the bullet cannot. */
static bool pay(const sim_context *ctx, bullet *b, const placed_wall *wall, wall_measure *measured)
{
    const next_hit *hit = &b->extras->next;
    const definition *made_of =
        hit->label ? arsenal_find(bullet_terms(b)->arsenal, DEF_MATERIAL, hit->label) : NULL;
    if (!made_of || !made_of->material->has.resistance)
        return false;
    const msg_material *material = made_of->material;
    const sweep_hit touch = {
        0, transform_in(&wall->place, hit->touch.point),
        rotation_turn(rotation_inverse(wall->place.rotation), hit->touch.normal)};
    if (wall->solid)
        measured->thickness = convex_chord(wall->solid, touch.point, wall->probe.direction);
    else if (material->has.sheet_thickness)
        wall_measure_sheets(&wall->probe, &touch, measured);
    else if (!wall_measure_solids(&wall->probe, &touch, measured) && material->resistance > 0)
        return false;
    const double thickness = material->has.sheet_thickness
                                 ? material->sheet_thickness * measured->sheets
                                 : measured->thickness;
    const double spent =
        b->extras->power_spent + material->resistance * thickness / ctx->scene->frame->per_metre;
    if (spent >= bullet_def(b)->penetrate.power * (1 - 1e-9))
        return false;
    b->extras->power_spent = spent;
    return true;
}

/* When it will have gone `way` through a wall that has that velocity, if it meets nothing else. */
static int64_t crossed_at(const sim_context *ctx, const bullet *b, int64_t from_ns,
                          dvec3 wall_velocity, double way)
{
    const trajectory_surroundings air = {ctx->scene->rules.wind, NULL};
    trajectory_rules rules = bullet_rules(ctx, bullet_def(b));
    rules.around = &air;
    trajectory f = b->trajectory;
    const dvec3 inwards =
        vec_unit_or(vec_sub(trajectory_pace(&f, from_ns), wall_velocity), f.direction);
    for (int pieces = 1;; pieces++) {
        const double speed = vec_dot(vec_sub(trajectory_pace(&f, from_ns), wall_velocity), inwards);
        const int64_t until_ns = trajectory_piece_at(&f, from_ns).ends_ns;
        const double gain = speed * clock_seconds(until_ns - from_ns);
        if (gain >= way || (f.is_last && until_ns == f.ends_ns) || pieces == MOST_PIECES_CROSSING)
            return from_ns + 3 + clock_ns(min_of(way / max_of(speed, 1e-30), LONGEST_CROSSING));
        way -= gain;
        from_ns = until_ns;
        if (until_ns == f.ends_ns) {
            trajectory_continue(&f);
            trajectory_plan(&f, &rules);
        }
    }
}

bool penetration_enter(sim_context *ctx, bullet *b)
{
    const msg_bullet *def = bullet_def(b);
    const next_hit *hit = &b->extras->next;
    const trajectory *f = &b->trajectory;
    if (!def->penetrate.map && def->penetrate.power == 0)
        return false;
    const dvec3 wall_velocity = vs_map_surface_velocity(ctx, b);
    const dvec3 closing = vec_sub(trajectory_pace(f, ctx->flight_ns), wall_velocity);
    const dvec3 direction = hit->is_moving ? vec_unit_or(closing, f->direction) : f->direction;
    const double skin = frame_skin(ctx->scene->frame);
    const double lead = wall_lead(def->map_radius + (hit->is_moving ? skin : 0),
                                  -vec_dot(direction, hit->touch.normal));
    wall_measure measured = {.sheets = 1, .overhang = lead + skin};
    placed_wall wall;
    if (!find_wall(ctx, b, hit->surface, direction, &wall) ||
        (def->penetrate.power > 0 && !pay(ctx, b, &wall, &measured)))
        return false;

    const double enters = f->travelled + hit->touch.distance + lead;
    const double way = lead + measured.depth + measured.overhang;
    crossing entered = {.surface = hit->surface,
                        .enters = enters,
                        .leaves = enters + measured.depth,
                        .clears =
                            wall.solid || hit->is_moving ? ANY_PATH_LENGTH : enters - lead + way,
                        .clears_ns = TIMER_NEVER};
    if (!wall.solid && hit->is_moving)
        entered.clears_ns = crossed_at(ctx, b, ctx->flight_ns, wall_velocity, way + lead);
    else if (!wall.solid && lead > skin)
        measure_ahead(b, &wall, &entered, hit->touch.distance);
    crossing_add(ctx, &b->extras->crossings, &b->extras->crossed, &entered);
    return true;
}

double penetration_share_left(const bullet *b)
{
    return b->extras->power_spent > 0 ? 1 - b->extras->power_spent / bullet_def(b)->penetrate.power
                                      : 1;
}

/* The level's walls stay for as long as the segment does, since that is swept from its origin. */
static bool is_still_crossing(const sim_context *ctx, const bullet *b, const crossing *c)
{
    const trajectory *f = &b->trajectory;
    if (!c->surface.obstacle)
        return f->travelled <= c->clears;
    placed_wall wall;
    if (!find_wall(ctx, b, c->surface, f->direction, &wall))
        return false;
    const double flown = trajectory_flown(f, ctx->flight_ns);
    /* It may have come this far since the time from which it is next swept. */
    const double slack = 2 * wall.probe.skin + 3e-9 * f->speed;
    if (!wall.solid)
        return f->travelled + flown <= c->clears + slack && ctx->flight_ns < c->clears_ns;
    /* A solid that has moved on at once may be ahead of the bullet again. */
    return f->travelled + flown < c->enters ||
           convex_distance(wall.solid, transform_in(&wall.place, trajectory_point(f, flown))) <=
               wall.probe.radius + slack;
}

void penetration_forget_passed(sim_context *ctx, bullet *b)
{
    for (crossing **at = &b->extras->crossings; *at;) {
        crossing *c = *at;
        if (is_still_crossing(ctx, b, c)) {
            at = &c->next;
            continue;
        }
        *at = c->next;
        pool_give(&ctx->store.crossings, c);
        b->extras->met_ns = ctx->flight_ns;
        b->extras->swept_from = b->trajectory.settled;
    }
    crossing_reindex(b->extras->crossings, &b->extras->crossed);
}

void penetration_forget_in_time(sim_context *ctx, bullet *b)
{
    if (b->extras->crossed.obstacles >= 2 * b->extras->crossed.indexed + 2)
        penetration_forget_passed(ctx, b);
}

void penetration_follow_turn(sim_context *ctx, bullet *b)
{
    if (!b->extras)
        return;
    b->extras->swept_from = 0;
    if (!b->extras->crossings)
        return;
    const trajectory *f = &b->trajectory;
    const double travelled = f->travelled, skin = frame_skin(ctx->scene->frame);
    penetration_forget_passed(ctx, b);
    for (crossing *c = b->extras->crossings; c; c = c->next) {
        placed_wall wall;
        wall_measure exit;
        if (c->clears == ANY_PATH_LENGTH || !find_wall(ctx, b, c->surface, f->direction, &wall) ||
            wall.solid)
            continue;
        if (travelled + skin < c->enters) {
            measure_ahead(b, &wall, c, 0);
        } else if (c->enters < travelled && travelled + skin < c->leaves &&
                   find_face(&wall, f->origin, c->leaves - travelled, &exit)) {
            c->leaves = travelled + exit.depth;
            c->clears = c->leaves + exit.overhang;
        }
    }
}

void penetration_follow_motion(const sim_context *ctx, bullet *b)
{
    const trajectory *f = &b->trajectory;
    const map_view view = map_view_at(ctx->now_ns);
    const double flown = trajectory_flown(f, ctx->now_ns);
    const dvec3 position = trajectory_point(f, flown);
    for (crossing *c = b->extras->crossings; c; c = c->next) {
        motion m;
        const obstacle *o = c->surface.obstacle
                                ? map_obstacle(&ctx->scene->map, &view, c->surface.obstacle, &m)
                                : NULL;
        const bool is_timed = c->clears_ns != TIMER_NEVER;
        if (!o || !o->mesh || o->present.starts_ns != ctx->now_ns ||
            (!is_timed && motion_is_still(&m)))
            continue;
        const dvec3 closing =
            vec_sub(trajectory_pace(f, ctx->now_ns), motion_velocity_at(&m, position));
        const double speed = vec_length(closing) + 1e-30;
        const double expected = is_timed ? clock_seconds(c->clears_ns - ctx->now_ns) * speed -
                                               2 * bullet_def(b)->map_radius
                                         : c->leaves - f->travelled - flown;
        placed_wall wall;
        wall_measure exit;
        if (!find_wall(ctx, b, c->surface, vec_unit_or(closing, f->direction), &wall) ||
            !find_face(&wall, position, expected, &exit) || exit.depth > 2 * expected)
            continue;
        b->extras->crossed.has_timed = true;
        c->clears = ANY_PATH_LENGTH;
        c->clears_ns = crossed_at(ctx, b, ctx->now_ns, motion_velocity_at(&m, position),
                                  exit.depth + 2 * exit.overhang);
    }
}

void penetration_follow_movers(const sim_context *ctx, bullet *b, double seconds)
{
    const map_view view = map_view_at(ctx->now_ns);
    const dvec3 position = trajectory_position(&b->trajectory, ctx->now_ns);
    for (crossing *c = bullet_extras_of(b)->crossings; c; c = c->next) {
        motion m;
        if (!c->surface.obstacle || !map_obstacle(&ctx->scene->map, &view, c->surface.obstacle, &m))
            continue;
        const double ahead = vec_dot(motion_carry(&m, position, seconds), b->trajectory.direction);
        c->enters += ahead;
        c->leaves += ahead;
        if (c->clears != ANY_PATH_LENGTH)
            c->clears += max_of(ahead, 0);
    }
}

void penetration_copy(sim_context *ctx, const bullet *b, bullet *twin)
{
    bullet_extras *own = twin->extras;
    own->crossings = NULL;
    own->crossed = (crossing_index){.indexed = b->extras->crossed.indexed};
    for (const crossing *c = b->extras->crossings; c; c = c->next)
        crossing_add(ctx, &own->crossings, &own->crossed, c);
}

void penetration_release(sim_context *ctx, bullet *b)
{
    while (b->extras->crossings) {
        crossing *c = b->extras->crossings;
        b->extras->crossings = c->next;
        pool_give(&ctx->store.crossings, c);
    }
}
