#include "service/sim/scene/posed_body.h"

#include "service/geom/collider.h"

#define TOLERANCE_METRES 1e-6

/* What of two poses is interpolated. The rest snaps when the second is reached. */
typedef struct {
    bool facing, hitboxes, bones;
} blending;

static bool same_kinds(const pose *a, const pose *b)
{
    for (size_t i = 0; i < pose_hitbox_count(a); i++) {
        const hitbox *first = &pose_hitboxes(a)[i], *second = &pose_hitboxes(b)[i];
        if (first->is_box != second->is_box || first->bone != second->bone ||
            !state_same_text(first->zone, second->zone))
            return false;
    }
    return true;
}

static blending blending_of(const pose *from, const pose *to)
{
    if (from == to || !from->hitboxes || !to->hitboxes)
        return (blending){false, false, false};
    const bool are_same = pose_same_hitboxes(from, to);
    const bool morphs = !are_same && from->is_posed && to->is_posed &&
                        from->hitboxes->count == to->hitboxes->count && same_kinds(from, to);
    return (blending){.facing = (from->has_rotation && to->has_rotation) ||
                                vec_dot(from->aim, to->aim) >= -1e-12,
                      .hitboxes = morphs,
                      .bones = (are_same || morphs) && !pose_same_bones(from, to) &&
                               pose_bone_count(from) == pose_bone_count(to)};
}

static bool is_upright(const pose *p, const frame *f)
{
    return !p->has_rotation ||
           vec_dot(rotation_turn(p->facing, f->axes.up), f->axes.up) > 1 - 1e-12;
}

double pose_reach_between(const pose *from, const pose *to, const frame *f)
{
    if (from == to || !from->hitboxes || !to->hitboxes)
        return from->reach;
    const double height = from->hull.height;
    const double tilt = is_upright(from, f) && is_upright(to, f) ? 1e-5 * height : height;
    return max_of(from->reach, to->reach) + fabs(to->hull.height - height) + tilt;
}

/* The motion of a transform that is interpolated as the body is. */
static motion motion_of(const posed_body *body, const transform *from, const transform *to)
{
    if (body->rate == 0)
        return (motion){.start = transform_blend(from, to, body->share)};
    const motion whole = motion_between(from, to, 1 / body->rate);
    return motion_after(&whole, body->share / body->rate);
}

static motion root_motion(const posed_body *body, blending blends)
{
    const transform from = {body->position, body->from->facing};
    const transform to = {body->position, blends.facing ? body->to->facing : from.rotation};
    motion root = motion_of(body, &from, &to);
    root.velocity = body->velocity;
    return root;
}

static const transform *bone_to(const posed_body *body, blending blends, int64_t bone)
{
    return &pose_bones(blends.bones ? body->to : body->from)[bone];
}

/* Adds a hitbox that the game has posed differently at each end. */
static void add_morph(collider *c, const posed_body *body, const frame *f, size_t index)
{
    const hitbox *from = &pose_hitboxes(body->from)[index], *to = &pose_hitboxes(body->to)[index];
    hitbox now = *from;
    now.b = vec_lerp(from->b, to->b, body->share);
    c->morph.b = vec_scale(vec_sub(to->b, from->b), body->rate);
    if (from->is_box) {
        c->motions[c->motion_count++] =
            motion_of(body, &(transform){basis_out(&f->axes, from->a), from->rotation},
                      &(transform){basis_out(&f->axes, to->a), to->rotation});
        now.a = (dvec3){0};
        now.rotation = ROTATION_IDENTITY;
    } else {
        now.a = vec_lerp(from->a, to->a, body->share);
        now.radius += (to->radius - from->radius) * body->share;
        c->morph.a = basis_out(&f->axes, vec_scale(vec_sub(to->a, from->a), body->rate));
        c->morph.b = basis_out(&f->axes, c->morph.b);
        c->morph.radius = (to->radius - from->radius) * body->rate;
    }
    c->solid = hitbox_solid(&now, f);
}

/* Sets all but the reach. */
static void collider_of(collider *c, const posed_body *body, const frame *f, blending blends,
                        const motion *root, size_t index)
{
    const hitbox *box = &pose_hitboxes(body->from)[index];
    c->mesh = NULL;
    memset(&c->morph, 0, sizeof c->morph);
    c->motions[0] = *root;
    c->motion_count = 1;
    if (box->bone >= 0)
        c->motions[c->motion_count++] =
            motion_of(body, &pose_bones(body->from)[box->bone], bone_to(body, blends, box->bone));
    if (blends.hitboxes)
        add_morph(c, body, f, index);
    else
        c->solid = hitbox_solid(box, f);
}

/* Whether a sphere, given in model space as that is at first, may touch a rigid hitbox in the next
 * `seconds`. Most are ruled out by their bounding spheres. */
static bool may_touch(const posed_body *body, const frame *f, blending blends, const hitbox *box,
                      moving_sphere sphere, double spin)
{
    const double seconds = sphere.duration;
    dvec3 center;
    double reach;
    if (box->bone < 0) {
        const dvec3 pivot = box->is_box ? box->a : vec_lerp(box->a, box->b, 0.5);
        center = basis_out(&f->axes, pivot);
        reach = hitbox_reach(box, pivot);
    } else {
        const dvec3 from = pose_bones(body->from)[box->bone].position;
        const dvec3 to = bone_to(body, blends, box->bone)->position;
        center = vec_lerp(from, to, body->share);
        reach = hitbox_reach(box, (dvec3){0}) +
                (body->rate > 0 ? vec_distance(from, to) * body->rate * seconds : 0);
    }
    reach += frame_skin(f) + (spin > 0 ? spin * seconds * vec_length(center) : 0);
    sphere.origin = vec_sub(sphere.origin, center);
    double first, last;
    return sphere_nears_origin(&sphere, reach, &first, &last);
}

static bool meet_hitboxes(const posed_body *body, const frame *f, const moving_sphere *sphere,
                          double until, double reach, body_hit *hit)
{
    const blending blends = blending_of(body->from, body->to);
    const motion root = root_motion(body, blends);
    const moving_sphere in_model = {transform_in(&root.start, sphere->origin),
                                    rotation_turn(rotation_inverse(root.start.rotation),
                                                  vec_sub(sphere->velocity, root.velocity)),
                                    sphere->radius, sphere->growth, until};
    const double spin = vec_length(root.spin);
    collider_query query = {*sphere, false, TOLERANCE_METRES * f->per_metre, until};
    bool found = false;
    for (size_t i = 0; i < body->from->hitboxes->count; i++) {
        const hitbox *box = &pose_hitboxes(body->from)[i];
        if (!blends.hitboxes && !may_touch(body, f, blends, box, in_model, spin))
            continue;
        collider c;
        level_hit met;
        collider_of(&c, body, f, blends, &root, i);
        c.reach = reach + body->from->hull.height / 2;
        if (collider_meet(&c, &query, &met) &&
            (!found || met.touch.distance < hit->touch.distance)) {
            *hit = (body_hit){met.touch, box->zone, box->damage_scale};
            query.until = met.touch.distance;
            found = true;
        }
    }
    return found;
}

bool posed_body_meet(const posed_body *body, const frame *f, const moving_sphere *sphere,
                     double until, body_hit *hit)
{
    const double reach = pose_reach_between(body->from, body->to, f);
    moving_sphere relative = *sphere;
    relative.origin = vec_sub(sphere->origin, posed_body_center(body, f));
    relative.velocity = vec_sub(sphere->velocity, body->velocity);
    double first, last;
    if (!sphere_nears_origin(&relative, reach + frame_skin(f), &first, &last) || first > until)
        return false;
    if (body->from->hitboxes)
        return meet_hitboxes(body, f, sphere, min_of(until, last), reach, hit);

    const convex solid = hull_solid(&body->from->hull, f, (dvec3){0});
    relative.origin = vec_sub(sphere->origin, body->position);
    if (!convex_meet(&solid, &relative, &hit->touch))
        return false;
    hit->damage_scale = 1;
    hit->zone = hull_zone(&body->from->hull, vec_dot(hit->touch.point, f->axes.up));
    hit->touch.point =
        vec_along(vec_add(body->position, hit->touch.point), body->velocity, hit->touch.distance);
    return true;
}

size_t posed_body_solids(const posed_body *body, const frame *f, convex solids[MAX_HITBOXES])
{
    if (!body->from->hitboxes) {
        solids[0] = hull_solid(&body->from->hull, f, body->position);
        return 1;
    }
    const posed_body still = posed_body_frozen(*body);
    const blending blends = blending_of(body->from, body->to);
    const motion root = root_motion(&still, blends);
    for (size_t i = 0; i < body->from->hitboxes->count; i++) {
        const hitbox *box = &pose_hitboxes(body->from)[i];
        if (!blends.hitboxes && !blends.bones) {
            const convex own = hitbox_solid(box, f);
            const transform place =
                box->bone < 0 ? root.start
                              : transform_compose(&root.start, &pose_bones(body->from)[box->bone]);
            solids[i] = convex_placed(&own, &place);
            continue;
        }
        collider c;
        collider_of(&c, &still, f, blends, &root, i);
        transform place = root.start;
        for (size_t inner = 1; inner < c.motion_count; inner++)
            place = transform_compose(&place, &c.motions[inner].start);
        solids[i] = convex_placed(&c.solid, &place);
    }
    return body->from->hitboxes->count;
}

dvec3 posed_body_nearest(const posed_body *body, const frame *f, dvec3 point)
{
    convex solids[MAX_HITBOXES];
    const size_t count = posed_body_solids(body, f, solids);
    dvec3 best = convex_nearest(&solids[0], point);
    for (size_t i = 1; i < count; i++) {
        const dvec3 next = convex_nearest(&solids[i], point);
        if (vec_distance(next, point) < vec_distance(best, point))
            best = next;
    }
    return best;
}

bool posed_body_zone_center(const posed_body *body, const frame *f, const char *zone, dvec3 *center)
{
    if (!body->from->hitboxes) {
        double height;
        if (!hull_zone_height(&body->from->hull, zone, &height))
            return false;
        *center = vec_along(body->position, f->axes.up, height);
        return true;
    }
    convex solids[MAX_HITBOXES];
    const size_t count = posed_body_solids(body, f, solids);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(pose_hitboxes(body->from)[i].zone, zone) == 0) {
            *center = convex_center(&solids[i]);
            return true;
        }
    }
    return false;
}
