#include "service/sim/watch/view_solids.h"

#include <cglm/quat.h>

#include "service/sim/scene/hitboxes.h"

/* A float's precision is enough for drawing. */
static dquat box_rotation(const convex *solid)
{
    const dvec3 x = solid->box.axes[0], y = solid->box.axes[1], z = vec_cross(x, y);
    mat3 turn = {{(float)x.x, (float)x.y, (float)x.z},
                 {(float)y.x, (float)y.y, (float)y.z},
                 {(float)z.x, (float)z.y, (float)z.z}};
    versor q;
    glm_mat3_quat(turn, q);
    return (dquat){q[0], q[1], q[2], q[3]};
}

static msg_shape shape_of(const convex *solid)
{
    hitbox placed = {.bone = -1, .is_box = solid->kind == CONVEX_BOX};
    placed.a = placed.is_box ? solid->box.center : solid->capsule.a;
    placed.b = placed.is_box ? solid->box.half_size : solid->capsule.b;
    placed.radius = placed.is_box ? 0 : solid->capsule.radius;
    placed.rotation = placed.is_box ? box_rotation(solid) : ROTATION_IDENTITY;
    return hitbox_shape(&placed);
}

bool view_solids(const convex *solids, size_t count, arena *memory, msg_shape_list *out)
{
    *out = (msg_shape_list){arena_alloc(memory, count, sizeof *out->items), count};
    for (size_t i = 0; out->items && i < count; i++) {
        out->items[i] = shape_of(&solids[i]);
        out->items[i].has.zone = false;
    }
    return out->items != NULL;
}

bool view_place_of(const obstacle *o, const map_view *when, transform *place)
{
    motion from_then;
    if (!obstacle_motion(o, when, &from_then, &(int64_t){0}))
        return false;
    *place = from_then.start;
    return true;
}

msg_obstacle_view view_obstacle(const obstacle *o, const transform *place, convex *solids)
{
    for (size_t i = 0; i < o->solid_count; i++)
        solids[i] = convex_placed(&o->solids[i], place);
    return (msg_obstacle_view){.id = o->given.id,
                               .center = place->position,
                               .rotation = place->rotation,
                               .mesh_digest = o->given.mesh_digest,
                               .solids.count = o->solid_count,
                               .has = {.rotation = o->mesh, .mesh_digest = o->mesh}};
}
