#include "service/sim/entries/obstacle_entry.h"

#include "service/base/message.h"
#include "service/sim/entries/obstacle_check.h"

static bool keep_texts(scene *s, msg_obstacle *whole, entry_fault *fault)
{
    return entry_keep_name(s, &whole->material, fault) && entry_keep_name(s, &whole->mesh, fault) &&
           entry_keep_name(s, &whole->mesh_digest, fault) &&
           entry_keep_name(s, &whole->on_break, fault) &&
           entry_keep_zones(s, &whole->shapes, fault);
}

static bool keep_materials(scene *s, const level *shape, entry_fault *fault)
{
    for (size_t i = 0; shape && i < level_describe(shape)->material_count; i++) {
        const char *name = level_describe(shape)->materials[i];
        if (name[0] && !entry_keep_name(s, &name, fault))
            return false;
    }
    return true;
}

/* A new reference, or NULL. */
static level *find_mesh(const mesh_source *meshes, const obstacle *old, const msg_obstacle *whole)
{
    if (old && old->mesh && state_same_text(old->given.mesh_digest, whole->mesh_digest))
        return level_retain(old->mesh);
    return whole->mesh_digest && meshes->find ? meshes->find(meshes->context, whole->mesh_digest)
                                              : NULL;
}

static bool create(sim_context *ctx, const mesh_source *meshes, obstacle *old, msg_obstacle *whole,
                   entry_fault *fault)
{
    scene *s = ctx->scene;
    level *shape = whole->has.mesh ? find_mesh(meshes, old, whole) : NULL;
    if (whole->has.mesh && !shape)
        return ENTRY_REFUSE(fault, REASON_UNKNOWN_MESH, PATH_KEY(fault->at, "mesh"),
                            "no level in this world's frame is named `%s`; upload it in that frame",
                            whole->mesh);
    const bool has_names = keep_texts(s, whole, fault) && keep_materials(s, shape, fault);
    obstacle *fresh = has_names && collision_reserve(&s->map)
                          ? obstacle_create(whole, shape, s->frame, &s->names)
                          : NULL;
    level_release(shape);
    if (!fresh)
        return has_names && entry_lacks_memory(fault);
    fresh->born_ns = ctx->now_ns > s->history_starts_ns ? ctx->now_ns : LONG_AGO_NS;
    if (old)
        collision_replace(&s->map, old, fresh, ctx->now_ns, (size_t)s->limits.max_obstacles);
    else
        collision_add(&s->map, fresh);
    return true;
}

bool obstacle_entry_apply(sim_context *ctx, const mesh_source *meshes, msg_obstacle *entry,
                          bool *has_jumped, entry_fault *fault)
{
    scene *s = ctx->scene;
    obstacle *o = collision_obstacle(&s->map, entry->id);
    /* The game sent it before it could know that the obstacle would break. */
    if (!o && id_listed(&(msg_int_list){ctx->broken.items, ctx->broken.count}, entry->id))
        return true;
    msg_obstacle whole;
    if (!obstacle_check_entry(s, o, entry, &whole, fault))
        return false;
    if (!o || !obstacle_keeps_shape(o, &whole, s->frame)) {
        const bool is_made = create(ctx, meshes, o, &whole, fault);
        *has_jumped |= is_made;
        return is_made;
    }
    const transform place = obstacle_place_of(&whole);
    const bool jumps = !transform_equal(&place, &o->present.motion.start);
    if (!jumps && message_equal(&msg_obstacle_type, &o->given, &whole))
        return true;
    if (!keep_texts(s, &whole, fault))
        return false;
    if (jumps)
        obstacle_set_motion(o, (motion_span){ctx->now_ns, {.start = place}});
    obstacle_restate(o, &whole);
    collision_note_change(&s->map, o);
    *has_jumped |= jumps;
    return true;
}
