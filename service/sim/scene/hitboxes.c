#include "service/sim/scene/hitboxes.h"

#include <string.h>

static const char legs[] = "legs", torso[] = "torso", head[] = "head";

hull hull_of(const msg_body *body)
{
    return (hull){body->radius, body->height, body->has.legs_below ? body->legs_below : -1e9,
                  body->has.head_above ? body->head_above : 1e9};
}

dvec3 hull_nearest_on_axis(const hull *h, const frame *f, dvec3 feet, dvec3 point)
{
    const double height = vec_dot(vec_sub(point, feet), f->axes.up);
    return vec_along(feet, f->axes.up, clamped(height, hull_axis_low(h), hull_axis_high(h)));
}

hitbox hitbox_of(const msg_shape *shape)
{
    const char *zone = shape->zone ? shape->zone : torso;
    if (shape->has.box)
        return (hitbox){shape->box.center, shape->box.half_size, 0, zone, true};
    if (shape->has.sphere)
        return (hitbox){shape->sphere.center, shape->sphere.center, shape->sphere.radius, zone,
                        false};
    return (hitbox){shape->capsule.a, shape->capsule.b, shape->capsule.radius, zone, false};
}

msg_shape hitbox_shape(const hitbox *box)
{
    msg_shape shape = {.zone = box->zone, .has.zone = true};
    if (box->is_box) {
        shape.box = (msg_box){box->a, box->b, .has = {true, true}};
        shape.has.box = true;
    } else if (vec_equal(box->a, box->b)) {
        shape.sphere = (msg_sphere){box->a, box->radius, .has = {true, true}};
        shape.has.sphere = true;
    } else {
        shape.capsule = (msg_capsule){box->a, box->b, box->radius, .has = {true, true, true}};
        shape.has.capsule = true;
    }
    return shape;
}

double posed_body_reach(const hull *h, const hitbox *hitboxes, size_t count, bool may_tilt)
{
    const dvec3 pivot = {0, 0, may_tilt ? 0 : h->height / 2};
    double reach = max_of(h->radius, h->height / 2);
    for (size_t i = 0; i < count; i++) {
        const hitbox *box = &hitboxes[i];
        const double to_a = vec_distance(box->a, pivot);
        const double far = box->is_box ? to_a + vec_length(box->b)
                                       : max_of(to_a, vec_distance(box->b, pivot)) + box->radius;
        reach = max_of(reach, far + (may_tilt ? h->height / 2 : 0));
    }
    return reach;
}

static hitbox hitbox_at(const posed_body *form, size_t i)
{
    hitbox box = form->hitboxes[i];
    if (form->next_hitboxes) {
        const hitbox *next = &form->next_hitboxes[i];
        box.a = vec_lerp(box.a, next->a, form->share);
        box.b = vec_lerp(box.b, next->b, form->share);
        box.radius += (next->radius - box.radius) * form->share;
    }
    return box;
}

static convex solid_of(hitbox box)
{
    if (box.is_box)
        return (convex){CONVEX_BOX, .box = {box.a, box.b, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    return (convex){CONVEX_CAPSULE, .capsule = {box.a, box.b, box.radius}};
}

static bool meet_hull(const hull *h, const moving_sphere *sphere, body_hit *hit)
{
    const convex solid = {
        CONVEX_CAPSULE,
        .capsule = {{0, 0, hull_axis_low(h)}, {0, 0, hull_axis_high(h)}, h->radius}};
    if (!convex_meet(&solid, sphere, &hit->touch))
        return false;
    const double height = hit->touch.point.z;
    hit->zone = height < h->legs_below ? legs : height > h->head_above ? head : torso;
    return true;
}

static bool meet_hitboxes(const posed_body *form, const moving_sphere *sphere, body_hit *hit)
{
    bool found = false;
    for (size_t i = 0; i < form->hitbox_count; i++) {
        const hitbox box = hitbox_at(form, i);
        const convex solid = solid_of(box);
        sweep_hit touch;
        if (convex_meet(&solid, sphere, &touch) &&
            (!found || touch.distance < hit->touch.distance)) {
            *hit = (body_hit){touch, box.zone};
            found = true;
        }
    }
    return found;
}

bool posed_body_meet(const posed_body *form, const frame *f, const moving_sphere *sphere,
                     body_hit *hit)
{
    const basis *axes = form->hitbox_count ? &form->facing : &f->axes;
    moving_sphere local = *sphere;
    local.origin = basis_in(axes, vec_sub(sphere->origin, form->position));
    local.velocity = basis_in(axes, sphere->velocity);
    if (!(form->hitbox_count ? meet_hitboxes(form, &local, hit)
                             : meet_hull(&form->hull, &local, hit)))
        return false;
    hit->touch.point = vec_add(form->position, basis_out(axes, hit->touch.point));
    hit->touch.normal = basis_out(axes, hit->touch.normal);
    return true;
}

bool posed_body_zone_center(const posed_body *form, const frame *f, const char *zone, dvec3 *center)
{
    for (size_t i = 0; i < form->hitbox_count; i++) {
        const hitbox box = hitbox_at(form, i);
        if (strcmp(box.zone, zone) == 0) {
            const dvec3 local = box.is_box ? box.a : vec_lerp(box.a, box.b, 0.5);
            *center = vec_add(form->position, basis_out(&form->facing, local));
            return true;
        }
    }
    const hull *h = &form->hull;
    const double edges[] = {0, clamped(h->legs_below, 0, h->height),
                            clamped(h->head_above, 0, h->height), h->height};
    const char *const bands[] = {legs, torso, head};
    for (size_t i = 0; i < 3 && !form->hitbox_count; i++) {
        if (strcmp(bands[i], zone) == 0 && edges[i] < edges[i + 1]) {
            *center = vec_along(form->position, f->axes.up, (edges[i] + edges[i + 1]) / 2);
            return true;
        }
    }
    return false;
}
