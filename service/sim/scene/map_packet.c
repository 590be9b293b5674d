/* A packet of rays against the map. */
#include "service/base/cpu_guard.h"
#include "service/sim/scene/map_cast.h"

typedef struct {
    const map_filter *filter;
    const obstacle *obstacle;     /* NULL for the level, */
    const char *const *materials; /* which has these. */
} mesh_filter;

static bool sees_face(const void *context, uint32_t triangle, uint32_t material, double distance)
{
    (void)triangle, (void)distance;
    const mesh_filter *faces = context;
    return map_filter_sees(faces->filter, faces->obstacle
                                              ? obstacle_material(faces->obstacle, material)
                                              : faces->materials[material]);
}

static dvec3 end_of(const ray_packet *p, unsigned ray)
{
    return (dvec3){p->ends[0][ray], p->ends[1][ray], p->ends[2][ray]};
}

static bool cuts(const convex *solid, dvec3 from, dvec3 way, double radius)
{
    const sweep path = {from, vec_unit_or(way, (dvec3){0, 0, 1}), vec_length(way), radius,
                        radius == 0};
    return convex_cast(solid, &path, &(sweep_hit){0});
}

static void block_by_mesh(const obstacle *o, const transform *place, dvec3 from, ray_packet *packet,
                          const map_filter *filter)
{
    const dquat back = rotation_inverse(place->rotation);
    ray_packet local = {.bounds = {float4_all(INFINITY), float4_all(-INFINITY)}, packet->open};
    for (unsigned left = packet->open; left;) {
        const unsigned ray = take_lowest_bit(&left);
        const float4 end = float4_of(rotation_turn(back, end_of(packet, ray)));
        for (int axis = 0; axis < 3; axis++)
            local.ends[axis][ray] = end[axis];
        local.bounds =
            (float_box){float4_min(local.bounds.min, end), float4_max(local.bounds.max, end)};
    }
    level_block_packet(o->mesh, transform_in(place, from), &local,
                       (level_filter){sees_face, &(mesh_filter){filter, o, NULL}});
    packet->open = local.open;
}

static void block_by_obstacles(collision_world *map, const map_view *view, dvec3 from,
                               ray_packet *packet, const map_filter *filter)
{
    const float4 low = packet->bounds.min, high = packet->bounds.max;
    const dvec3 least = {low[0], low[1], low[2]}, most = {high[0], high[1], high[2]};
    const dvec3 middle = vec_lerp(least, most, 0.5);
    const double radius = vec_distance(middle, most) + 1e-9;
    const obstacle_list near =
        collision_near(map, from, vec_add(from, middle), radius, view->time_ns);
    cpu_guard_weigh(near.count);
    for (size_t i = 0; i < near.count && packet->open; i++) {
        const obstacle *o = near.items[i];
        motion now;
        int64_t until_ns;
        if (map_filter_omits(filter, o) || !obstacle_motion(o, view, &now, &until_ns))
            continue;
        if (o->mesh)
            block_by_mesh(o, &now.start, from, packet, filter);
        for (uint32_t part = 0; part < o->solid_count; part++) {
            const convex solid = convex_placed(&o->solids[part], &now.start);
            if (!cuts(&solid, from, middle, radius) ||
                !map_filter_sees(filter, obstacle_material(o, part)))
                continue;
            for (unsigned left = packet->open; left;) {
                const unsigned ray = take_lowest_bit(&left);
                packet->open &= ~((uint32_t)cuts(&solid, from, end_of(packet, ray), 0) << ray);
            }
        }
    }
}

void map_block_packet(collision_world *map, const map_view *view, dvec3 from, ray_packet *packet,
                      const map_filter *filter)
{
    if (map->level) {
        const mesh_filter faces = {filter, NULL, level_describe(map->level)->materials};
        level_block_packet(map->level, from, packet, (level_filter){sees_face, &faces});
    }
    if (packet->open && collision_has_obstacles(map))
        block_by_obstacles(map, view, from, packet, filter);
}
