#include "service/sim/scene/pose.h"

#include <assert.h>

#include "service/base/mem.h"

static void release(shared_array *array, shared_array **spare)
{
    if (!array || --array->references > 0)
        return;
    mem_free(*spare);
    *spare = array;
}

static bool renew(shared_array **array, shared_array **spare, size_t count, size_t item_size)
{
    shared_array *fresh = NULL;
    if (count > 0 && *spare && (*spare)->capacity >= count) {
        fresh = *spare;
        *spare = NULL;
    } else if (count > 0) {
        if (!(fresh = mem_alloc(1, sizeof *fresh + count * item_size)))
            return false;
        fresh->capacity = count;
    }
    if (fresh) {
        fresh->references = 1;
        fresh->count = count;
    }
    release(*array, spare);
    *array = fresh;
    return true;
}

pose pose_retain(const pose *p)
{
    if (p->hitboxes)
        p->hitboxes->references++;
    if (p->bones)
        p->bones->references++;
    return *p;
}

void pose_release(pose *p, pose_spares *spares)
{
    release(p->hitboxes, &spares->hitboxes);
    release(p->bones, &spares->bones);
    p->hitboxes = p->bones = NULL;
}

void pose_spares_release(pose_spares *spares)
{
    mem_free(spares->hitboxes);
    mem_free(spares->bones);
}

bool pose_renew_hitboxes(pose *p, pose_spares *spares, size_t count, hitbox **items)
{
    assert(count <= MAX_HITBOXES);
    const bool ok = renew(&p->hitboxes, &spares->hitboxes, count, sizeof **items);
    *items = p->hitboxes ? (hitbox *)p->hitboxes->items : NULL;
    return ok;
}

bool pose_renew_bones(pose *p, pose_spares *spares, size_t count, transform **items)
{
    const bool ok = renew(&p->bones, &spares->bones, count, sizeof **items);
    *items = p->bones ? (transform *)p->bones->items : NULL;
    return ok;
}

void pose_share_hitboxes(pose *p, pose_spares *spares, const pose *other)
{
    if (other->hitboxes)
        other->hitboxes->references++;
    release(p->hitboxes, &spares->hitboxes);
    p->hitboxes = other->hitboxes;
}

static bool has_shapes(const pose *p, const msg_shape_list *shapes)
{
    if (pose_hitbox_count(p) != shapes->count)
        return false;
    for (size_t i = 0; i < shapes->count; i++) {
        const hitbox box = hitbox_of(&shapes->items[i]);
        if (!HITBOX_EQUAL(&box, &pose_hitboxes(p)[i]))
            return false;
    }
    return true;
}

bool pose_set_shapes(pose *p, pose_spares *spares, const msg_shape_list *shapes)
{
    hitbox *items;
    if (has_shapes(p, shapes))
        return true;
    if (!pose_renew_hitboxes(p, spares, shapes->count, &items))
        return false;
    for (size_t i = 0; items && i < shapes->count; i++)
        items[i] = hitbox_of(&shapes->items[i]);
    return true;
}

bool pose_set_bones(pose *p, pose_spares *spares, const msg_bone_list *bones)
{
    transform *items;
    if (!pose_renew_bones(p, spares, bones->count, &items))
        return false;
    for (size_t i = 0; items && i < bones->count; i++)
        items[i] = (transform){bones->items[i].position, rotation_unit(bones->items[i].rotation)};
    return true;
}

bool pose_set_body(pose *p, pose_spares *spares, const msg_body *body)
{
    if (!p->is_posed && !pose_set_shapes(p, spares, &body->shapes))
        return false;
    p->hull = hull_of(body);
    return true;
}

size_t pose_bones_needed(const pose *p)
{
    int64_t last = -1;
    for (size_t i = 0; i < pose_hitbox_count(p); i++)
        last = pose_hitboxes(p)[i].bone > last ? pose_hitboxes(p)[i].bone : last;
    return (size_t)(last + 1);
}

void pose_refresh(pose *p, const frame *f)
{
    const double middle = p->hull.height / 2;
    p->reach = max_of(p->hull.radius, middle);
    if (!p->hitboxes)
        return;
    assert(pose_bones_needed(p) <= pose_bone_count(p));
    const dvec3 center = vec_scale(f->axes.up, middle);
    p->facing = p->has_rotation ? p->rotation : frame_yaw_towards(f, p->aim);
    /* A rotation about the feet that tilts him takes his model's centre away from the hull's. */
    const double tilt = vec_distance(rotation_turn(p->facing, center), center);
    for (const hitbox *box = pose_hitboxes(p); box < pose_hitboxes(p) + p->hitboxes->count; box++) {
        const double far = box->bone < 0 ? hitbox_reach(box, (dvec3){0, 0, middle})
                                         : vec_distance(pose_bones(p)[box->bone].position, center) +
                                               hitbox_reach(box, (dvec3){0});
        p->reach = max_of(p->reach, far + tilt);
    }
}

bool pose_same_hitboxes(const pose *a, const pose *b)
{
    if (a->hitboxes == b->hitboxes)
        return true;
    if (pose_hitbox_count(a) != pose_hitbox_count(b))
        return false;
    for (size_t i = 0; i < pose_hitbox_count(a); i++)
        if (!HITBOX_EQUAL(&pose_hitboxes(a)[i], &pose_hitboxes(b)[i]))
            return false;
    return true;
}

bool pose_same_bones(const pose *a, const pose *b)
{
    return a->bones == b->bones ||
           (a->bones && b->bones && a->bones->count == b->bones->count &&
            state_same_bits(pose_bones(a), pose_bones(b), a->bones->count * sizeof(transform)));
}

bool pose_differs(const pose *a, const pose *b)
{
    return !HULL_EQUAL(&a->hull, &b->hull) || !pose_same_hitboxes(a, b) ||
           (a->hitboxes && !(rotation_equal(a->facing, b->facing) && pose_same_bones(a, b)));
}
