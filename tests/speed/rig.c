#include "tests/speed/rig.h"

#include "service/base/maths.h"
#include "service/geom/frame.h"
#include "tests/speed/rival.h"

#define STRIDES_A_SECOND 1.5
enum { MESH_SIDES = 24, MESH_RINGS = 8 };

static const dvec3 DOOR = {0.05, 0.6, 1.1};

/* Each hitbox is centred on its bone, which swings about a joint above it. */
static const struct {
    double aside, joint, drop; /* The joint's place, and how far below it the bone is. */
    double swing;              /* In radians. */
    double radius, half_length;
    bool is_box;
} skeleton[RIG_BONES] = {
    {0, 1.68, 0, 0.1, 0.11, 0, false},          {0, 1.53, 0, 0.1, 0.06, 0.02, false},
    {0, 1.3, 0, 0.1, 0.16, 0.2, true},          {0, 0.97, 0, 0.05, 0.15, 0.14, true},
    {0.24, 1.45, 0.15, 0.6, 0.05, 0.12, false}, {-0.24, 1.45, 0.15, -0.6, 0.05, 0.12, false},
    {0.24, 1.45, 0.42, 0.7, 0.04, 0.11, false}, {-0.24, 1.45, 0.42, -0.7, 0.04, 0.11, false},
    {0.24, 1.45, 0.62, 0.75, 0.05, 0, false},   {-0.24, 1.45, 0.62, -0.75, 0.05, 0, false},
    {0.1, 0.9, 0.2, -0.5, 0.08, 0.16, false},   {-0.1, 0.9, 0.2, 0.5, 0.08, 0.16, false},
    {0.1, 0.9, 0.6, -0.55, 0.06, 0.16, false},  {-0.1, 0.9, 0.6, 0.55, 0.06, 0.16, false},
    {0.1, 0.9, 0.84, -0.55, 0.06, 0.04, true},  {-0.1, 0.9, 0.84, 0.55, 0.06, 0.04, true},
};

void rig_write_mesh(buffer *obj)
{
    for (int ring = 0; ring <= MESH_RINGS; ring++) {
        const sin_cos up = maths_sin_cos_degrees(5 + 170.0 * ring / MESH_RINGS);
        for (int side = 0; side < MESH_SIDES; side++) {
            const sin_cos round = maths_sin_cos_degrees(360.0 * side / MESH_SIDES);
            buffer_format(obj, "v %.4f %.4f %.4f\n", 1.2 * up.sin * round.cos,
                          0.7 * up.sin * round.sin, -0.9 * up.cos);
        }
    }
    for (int corner = 0; corner < MESH_RINGS * MESH_SIDES; corner++) {
        const int next = corner - corner % MESH_SIDES + (corner + 1) % MESH_SIDES;
        buffer_format(obj, "f %d %d %d %d\n", corner + 1, next + 1, next + MESH_SIDES + 1,
                      corner + MESH_SIDES + 1);
    }
}

void rig_write_body(int copies, buffer *json)
{
    buffer_text(json, "{\"arsenal\":{\"bodies\":{\"soldier\":{\"shapes\":[");
    for (int i = 0; i < copies * RIG_BONES; i++) {
        const int bone = i % RIG_BONES;
        const double radius = skeleton[bone].radius, half = skeleton[bone].half_length;
        buffer_format(json, "%s{\"bone\":%d,", i ? "," : "", bone);
        if (skeleton[bone].is_box)
            buffer_format(json, "\"box\":{\"center\":[0,0,0],\"half_size\":[%g,%g,%g]}}", radius,
                          radius, half);
        else
            buffer_format(json, "\"capsule\":{\"a\":[0,0,%g],\"b\":[0,0,%g],\"radius\":%g}}", -half,
                          half, radius);
    }
    buffer_text(json, "]}}}}");
}

static void pose_bones(size_t actor, int number, msg_bone bones[RIG_BONES])
{
    const double gait =
        maths_sin_cos_degrees(360 * STRIDES_A_SECOND * number * TICK_SECONDS + 47.0 * (double)actor)
            .sin;
    for (size_t i = 0; i < RIG_BONES; i++) {
        const sin_cos half = maths_sin_cos(gait * skeleton[i].swing / 2);
        const transform joint = {{0, skeleton[i].aside, skeleton[i].joint},
                                 {0, half.sin, 0, half.cos}};
        const dvec3 at = transform_out(&joint, (dvec3){0, 0, -skeleton[i].drop});
        /* As floats, which is how they are packed. */
        bones[i] = (msg_bone){{(float)at.x, (float)at.y, (float)at.z},
                              {0, (float)half.sin, 0, (float)half.cos},
                              .has = {true, true}};
    }
}

/* Two to a fight, which slide and turn beside the way between one of its actors and his enemy. */
static msg_obstacle mover(const crowd *c, size_t index, int number, const char *digest)
{
    const beat *own = &c->beats[index * CROWD_FULL / RIG_MOVERS];
    const dvec3 middle = vec_lerp(own->from, c->beats[own->enemy].from, 0.5);
    const sin_cos turn = maths_sin_cos(0.5 * number * TICK_SECONDS + (double)index);
    msg_obstacle entry = {.id = (int64_t)index + 1,
                          .center = vec_add(middle, (dvec3){3 * turn.cos, 3 * turn.sin, 1.1}),
                          .rotation = {0, 0, turn.sin, turn.cos},
                          .has = {.id = true, .center = true, .rotation = true}};
    if (number == 1 && index % 2) {
        entry.mesh = RIG_MESH;
        entry.mesh_digest = digest;
        entry.has.mesh = entry.has.mesh_digest = true;
    } else if (number == 1) {
        entry.half_size = DOOR;
        entry.has.half_size = true;
    }
    return entry;
}

void rig_pose(rig *r, const crowd *c, int number, const char *digest, msg_tick *tick)
{
    for (size_t i = 0; i < CROWD_FULL; i++) {
        msg_actor *entry = &tick->actors.items[i];
        pose_bones(i, number, r->bones[i]);
        entry->bones = (msg_bone_list){r->bones[i], RIG_BONES};
        entry->has.bones = true;
        if (number == 1) {
            entry->body = "soldier";
            entry->rewind = RIG_REWIND;
            entry->has.body = entry->has.rewind = true;
        }
    }
    for (size_t i = 0; i < RIG_MOVERS; i++)
        r->movers[i] = mover(c, i, number, digest);
    tick->obstacles = (msg_obstacle_list){r->movers, RIG_MOVERS};
    tick->has.obstacles = true;
}

void rig_describe(peer_body bodies[RIG_BODIES])
{
    for (int32_t i = 0; i < CROWD_FULL * RIG_BONES; i++) {
        const float radius = (float)skeleton[i % RIG_BONES].radius;
        bodies[i] = (peer_body){skeleton[i % RIG_BONES].is_box ? PEER_BOX : PEER_CAPSULE,
                                {radius, radius, (float)skeleton[i % RIG_BONES].half_length},
                                i / RIG_BONES};
    }
    for (size_t i = 0; i < RIG_MOVERS; i++)
        bodies[RIG_BODIES - RIG_MOVERS + i] =
            (peer_body){i % 2 ? PEER_MESH : PEER_BOX, rival_vector(DOOR), PEER_LEVEL};
}

static peer_place place_of(transform t)
{
    return (peer_place){
        rival_vector(t.position),
        {(float)t.rotation.x, (float)t.rotation.y, (float)t.rotation.z, (float)t.rotation.w}};
}

void rig_place(const msg_tick *tick, peer_place places[RIG_BODIES])
{
    for (size_t i = 0; i < CROWD_FULL; i++) {
        const msg_actor *a = &tick->actors.items[i];
        const transform model = {a->position, frame_yaw_towards(frame_of(FRAME_DEFAULT), a->aim)};
        for (size_t bone = 0; bone < RIG_BONES; bone++) {
            const transform own = {a->bones.items[bone].position, a->bones.items[bone].rotation};
            *places++ = place_of(transform_compose(&model, &own));
        }
    }
    for (size_t i = 0; i < RIG_MOVERS; i++)
        *places++ = place_of(
            (transform){tick->obstacles.items[i].center, tick->obstacles.items[i].rotation});
}
