#include "service/sim/movement/sidestep.h"

#include "service/sim/movement/capsule_cast.h"
#include "service/sim/movement/character_state.h"

/* For an actor whom the game moves. They are the defaults of `movement`. */
#define STEP_HEIGHT_METRES 0.45
#define MAX_SLOPE_DEGREES 45

#define STRIDE_METRES 0.3  /* The ground is felt this often, or half as often where it is level. */
#define OVERRUN_METRES 0.2 /* It must go on this far past the end, for him to stop on. */
#define STANDING_METRES 0.15

enum { MOST_STRIDES = 256 };

typedef struct {
    cast_capsule hull; /* Less what is below the height of a stair. */
    dvec3 up;
    double stair;
} walker;

/* Sets `feet` on the ground that is from a stair above them to `depth` below, if there is any. */
static bool find_ground(const walker *w, dvec3 *feet, double depth)
{
    scene *s = w->hull.ctx->scene;
    const map_view view = map_view_at(w->hull.ctx->now_ns);
    const map_filter solid = {.materials = s->arsenal, .is_for_bodies = true};
    const sweep down = {vec_along(*feet, w->up, w->stair), vec_scale(w->up, -1), w->stair + depth,
                        0, false};
    map_hit ground;
    if (!map_cast(&s->map, &view, &down, &solid, &ground) ||
        vec_dot(ground.touch.normal, w->up) < w->hull.least_up)
        return false;
    *feet = ground.touch.point;
    return true;
}

/* The same for one whose middle is over an edge or a crack, while his hull rests on something. */
static bool has_footing(const walker *w, dvec3 feet, double depth, footing least)
{
    cast_capsule whole = w->hull;
    whole.low = whole.radius;
    capsule_hit ground;
    return capsule_cast_down(&whole, feet, depth, &ground) >= least;
}

static bool has_room(const walker *w, dvec3 from, dvec3 to)
{
    capsule_hit touch;
    return vec_equal(from, to) ||
           !capsule_cast(&w->hull, from, vec_unit_or(vec_sub(to, from), w->up),
                         vec_distance(from, to), &touch);
}

/* Follows the ground. The hull is swept once for each level stretch, and once for each rise. */
static bool walk(const walker *w, dvec3 feet, dvec3 step)
{
    const frame *f = w->hull.ctx->scene->frame;
    const int strides =
        (int)clamped(ceil(vec_length(step) / (STRIDE_METRES * f->per_metre)), 1, MOST_STRIDES);
    dvec3 swept_to = feet;
    /* A hole between two places where it is felt must be too narrow for the hull. */
    bool is_level = vec_length(step) / strides < w->hull.radius;
    for (int i = 0; i < strides; i++) {
        dvec3 next = vec_along(feet, step, 2.0 / strides);
        is_level = is_level && i + 1 < strides && find_ground(w, &next, w->stair) &&
                   fabs(vec_dot(vec_sub(next, feet), w->up)) <= frame_skin(f);
        if (is_level) {
            feet = next;
            i++;
            continue;
        }
        next = vec_along(feet, step, 1.0 / strides);
        if (!find_ground(w, &next, w->stair) && !has_footing(w, next, w->stair, FOOTING_FIRM))
            return false;
        if (fabs(vec_dot(vec_sub(next, feet), w->up)) > frame_skin(f)) {
            if (!has_room(w, swept_to, feet) || !has_room(w, feet, next))
                return false;
            swept_to = next;
        }
        feet = next;
    }
    dvec3 beyond = vec_along(feet, vec_unit_or(step, w->up), OVERRUN_METRES * f->per_metre);
    return has_room(w, swept_to, feet) && find_ground(w, &beyond, w->stair);
}

bool sidestep_is_walkable(sim_context *ctx, const actor *who, dvec3 feet, dvec3 step)
{
    const scene *s = ctx->scene;
    if (!s->map.level && !collision_has_obstacles(&s->map) && s->driven_count == 0)
        return true;
    const msg_movement *rules = actor_is_driven(who) ? &who->character->rules : NULL;
    walker w = {capsule_cast_prepare(ctx, who, rules ? rules->max_slope : MAX_SLOPE_DEGREES),
                s->frame->axes.up,
                rules ? rules->step_height : STEP_HEIGHT_METRES * s->frame->per_metre};
    w.hull.low = min_of(w.hull.low + w.stair, w.hull.high);
    w.stair = max_of(w.stair, STANDING_METRES * s->frame->per_metre);
    const double depth = STANDING_METRES * s->frame->per_metre;
    return find_ground(&w, &feet, depth) || has_footing(&w, feet, depth, FOOTING_LEDGE)
               ? walk(&w, feet, step)
               : has_room(&w, feet, vec_add(feet, step));
}
