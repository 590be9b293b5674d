#include "service/sim/scene/hitboxes.h"

static const char legs[] = "legs", torso[] = "torso", head[] = "head";

hull hull_of(const msg_body *body)
{
    return (hull){.radius = body->radius,
                  .height = body->height,
                  .legs_below = body->has.legs_below ? body->legs_below : -1e9,
                  .head_above = body->has.head_above ? body->head_above : 1e9};
}

convex hull_solid(const hull *h, const frame *f, dvec3 feet)
{
    return (convex){CONVEX_CAPSULE,
                    .capsule = {vec_along(feet, f->axes.up, hull_axis_low(h)),
                                vec_along(feet, f->axes.up, hull_axis_high(h)), h->radius}};
}

dvec3 hull_nearest_on_axis(const hull *h, const frame *f, dvec3 feet, dvec3 point)
{
    const double height = vec_dot(vec_sub(point, feet), f->axes.up);
    return vec_along(feet, f->axes.up, clamped(height, hull_axis_low(h), hull_axis_high(h)));
}

const char *hull_zone(const hull *h, double height)
{
    return height < h->legs_below ? legs : height > h->head_above ? head : torso;
}

bool hull_zone_height(const hull *h, const char *zone, double *height)
{
    const double edges[] = {0, clamped(h->legs_below, 0, h->height),
                            clamped(h->head_above, 0, h->height), h->height};
    const char *const bands[] = {legs, torso, head};
    for (size_t i = 0; i < 3; i++) {
        if (strcmp(bands[i], zone) == 0 && edges[i] < edges[i + 1]) {
            *height = (edges[i] + edges[i + 1]) / 2;
            return true;
        }
    }
    return false;
}

hitbox hitbox_of(const msg_shape *shape)
{
    hitbox box = {.zone = shape->zone ? shape->zone : torso,
                  .rotation = ROTATION_IDENTITY,
                  .bone = shape->has.bone ? shape->bone : -1,
                  .damage_scale = shape->has.damage_scale ? shape->damage_scale : 1,
                  .is_box = shape->has.box};
    if (shape->has.box) {
        box.a = shape->box.center;
        box.b = shape->box.half_size;
        box.rotation = rotation_unit(shape->box.rotation);
    } else if (shape->has.sphere) {
        box.a = box.b = shape->sphere.center;
        box.radius = shape->sphere.radius;
    } else {
        box.a = shape->capsule.a;
        box.b = shape->capsule.b;
        box.radius = shape->capsule.radius;
    }
    return box;
}

msg_shape hitbox_shape(const hitbox *box)
{
    msg_shape shape = {
        .zone = box->zone,
        .bone = box->bone < 0 ? 0 : box->bone,
        .damage_scale = box->damage_scale,
        .has = {.zone = true, .bone = box->bone >= 0, .damage_scale = box->damage_scale != 1}};
    if (box->is_box) {
        const bool is_turned = !rotation_equal(box->rotation, ROTATION_IDENTITY);
        shape.box = (msg_box){box->a, box->b, box->rotation, .has = {true, true, is_turned}};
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

convex hitbox_solid(const hitbox *box, const frame *f)
{
    const dvec3 a = basis_out(&f->axes, box->a);
    if (!box->is_box)
        return (convex){CONVEX_CAPSULE, .capsule = {a, basis_out(&f->axes, box->b), box->radius}};
    const basis axes = rotation_apply(box->rotation, &f->axes);
    return (convex){CONVEX_BOX, .box = {a, box->b, {axes.forward, axes.right, axes.up}}};
}

double hitbox_reach(const hitbox *box, dvec3 pivot)
{
    const double to_a = vec_distance(box->a, pivot);
    return box->is_box ? to_a + vec_length(box->b)
                       : max_of(to_a, vec_distance(box->b, pivot)) + box->radius;
}

size_t shapes_bones_needed(const msg_shape_list *shapes)
{
    size_t needed = 0;
    for (size_t i = 0; i < shapes->count; i++)
        if (shapes->items[i].has.bone && (size_t)shapes->items[i].bone >= needed)
            needed = (size_t)shapes->items[i].bone + 1;
    return needed;
}
