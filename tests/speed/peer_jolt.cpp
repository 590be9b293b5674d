// Jolt as a query engine: the level and the actors in broad phase layers of their own, bodies added
// in a batch, the interfaces that take no locks, and no simulation step.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <string>
#include <vector>

#include "tests/speed/peer.h"

using namespace JPH;

namespace
{

enum : ObjectLayer { LEVEL_LAYER, ACTOR_LAYER, LAYERS };
// Moving a body only widens the broad phase's boxes, until its tree is built again.
constexpr unsigned moves_a_rebuild = 10;
constexpr unsigned most_bodies = 2048;

struct layer_map final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override
    {
        return LAYERS;
    }

    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override
    {
        return BroadPhaseLayer(BroadPhaseLayer::Type(layer));
    }
};

struct scene {
    layer_map layers;
    ObjectVsBroadPhaseLayerFilter any_layer;
    ObjectLayerPairFilter any_pair;
    PhysicsSystem system;
    TransformedShape level;     // Without actors, casts go straight to this.
    std::vector<BodyID> actors; // Or else hitboxes and movers.
    std::vector<Quat> uprights; // Of those: Jolt's capsules lie along y.
    std::vector<int32_t> whats; // By the index of a body, which is in the order of creation.
    unsigned moves = 0;
};

Vec3 vector_of(peer_vector v)
{
    return Vec3(v.x, v.y, v.z);
}

const char *version()
{
    static const std::string text = std::to_string(JPH_VERSION_MAJOR) + "." +
                                    std::to_string(JPH_VERSION_MINOR) + "." +
                                    std::to_string(JPH_VERSION_PATCH);
    return text.c_str();
}

ShapeRefC create_mesh(const peer_mesh &mesh)
{
    VertexList vertices;
    for (size_t i = 0; i < mesh.vertex_count; i++)
        vertices.emplace_back(mesh.vertices[i].x, mesh.vertices[i].y, mesh.vertices[i].z);
    IndexedTriangleList triangles;
    for (const uint32_t *c = mesh.corners; c < mesh.corners + 3 * mesh.triangle_count; c += 3)
        triangles.emplace_back(c[0], c[1], c[2], 0);
    return MeshShapeSettings(vertices, triangles).Create().Get();
}

BodyID create_level(BodyInterface &bodies, const peer_mesh &mesh)
{
    const BodyCreationSettings settings(create_mesh(mesh), RVec3::sZero(), Quat::sIdentity(),
                                        EMotionType::Static, LEVEL_LAYER);
    return bodies.CreateBody(settings)->GetID();
}

void *create(const peer_mesh *mesh, size_t actors)
{
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
    scene *s = new scene;
    s->system.Init(most_bodies, 0, 1024, 1024, s->layers, s->any_layer, s->any_pair);
    BodyInterface &bodies = s->system.GetBodyInterfaceNoLock();

    const BodyCreationSettings capsule(
        new CapsuleShape(PEER_ACTOR_HEIGHT / 2 - PEER_ACTOR_RADIUS, PEER_ACTOR_RADIUS),
        RVec3::sZero(), Quat::sRotation(Vec3::sAxisX(), JPH_PI / 2), EMotionType::Kinematic,
        ACTOR_LAYER);
    for (size_t i = 0; i < actors; i++) {
        s->actors.push_back(bodies.CreateBody(capsule)->GetID());
        s->whats.push_back(int32_t(i));
    }
    s->whats.push_back(PEER_LEVEL);
    const BodyID level = create_level(bodies, *mesh);
    std::vector<BodyID> all = s->actors;
    all.push_back(level);
    const BodyInterface::AddState added = bodies.AddBodiesPrepare(all.data(), int(all.size()));
    bodies.AddBodiesFinalize(all.data(), int(all.size()), added, EActivation::DontActivate);
    s->system.OptimizeBroadPhase();
    s->level = bodies.GetTransformedShape(level);
    return s;
}

void destroy(void *s)
{
    delete static_cast<scene *>(s);
    UnregisterTypes();
    delete Factory::sInstance;
    Factory::sInstance = nullptr;
}

void move(void *opaque, const peer_vector *feet)
{
    scene &s = *static_cast<scene *>(opaque);
    BodyInterface &bodies = s.system.GetBodyInterfaceNoLock();
    for (size_t i = 0; i < s.actors.size(); i++)
        bodies.SetPosition(s.actors[i], vector_of(feet[i]) + Vec3(0, 0, PEER_ACTOR_HEIGHT / 2),
                           EActivation::DontActivate);
    if (s.moves++ % moves_a_rebuild == 0)
        s.system.OptimizeBroadPhase();
}

ShapeRefC create_solid(const peer_body &body)
{
    const peer_vector half = body.half_size;
    if (body.shape == PEER_BOX)
        return new BoxShape(vector_of(half), 0);
    return half.z > 0 ? ShapeRefC(new CapsuleShape(half.z, half.x))
                      : ShapeRefC(new SphereShape(half.x));
}

void add_bodies(void *opaque, const peer_body *added, size_t count, const peer_mesh *mesh)
{
    scene &s = *static_cast<scene *>(opaque);
    BodyInterface &bodies = s.system.GetBodyInterfaceNoLock();
    const ShapeRefC shared = create_mesh(*mesh);
    for (const peer_body *b = added; b < added + count; b++) {
        BodyCreationSettings settings(b->shape == PEER_MESH ? shared : create_solid(*b),
                                      RVec3::sZero(), Quat::sIdentity(), EMotionType::Kinematic,
                                      ACTOR_LAYER);
        settings.mOverrideMassProperties = EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(Vec3::sOne(), 1);
        s.actors.push_back(bodies.CreateAndAddBody(settings, EActivation::DontActivate));
        s.uprights.push_back(b->shape == PEER_CAPSULE ? Quat::sRotation(Vec3::sAxisX(), JPH_PI / 2)
                                                      : Quat::sIdentity());
        s.whats.push_back(b->what);
    }
}

void place_bodies(void *opaque, const peer_place *places)
{
    scene &s = *static_cast<scene *>(opaque);
    BodyInterface &bodies = s.system.GetBodyInterfaceNoLock();
    for (size_t i = 0; i < s.actors.size(); i++) {
        const float *q = places[i].rotation;
        bodies.SetPositionAndRotation(s.actors[i], vector_of(places[i].position),
                                      Quat(q[0], q[1], q[2], q[3]) * s.uprights[i],
                                      EActivation::DontActivate);
    }
    if (s.moves++ % moves_a_rebuild == 0)
        s.system.OptimizeBroadPhase();
}

int32_t what_is(const scene &s, BodyID body)
{
    return s.whats[body.GetIndex()];
}

struct all_but_owner final : BodyFilter {
    const scene &s;
    int32_t owner;

    all_but_owner(const scene &in, const peer_cast &c) : s(in), owner(c.owner)
    {
    }

    bool ShouldCollide(const BodyID &body) const override
    {
        return what_is(s, body) != owner;
    }
};

peer_hit cast_ray(const scene &s, const peer_cast &c)
{
    const RRayCast ray(vector_of(c.origin), vector_of(c.step));
    RayCastResult hit;
    const bool found =
        s.actors.empty()
            ? s.level.CastRay(ray, hit)
            : s.system.GetNarrowPhaseQueryNoLock().CastRay(ray, hit, {}, {}, all_but_owner(s, c));
    return {found ? what_is(s, hit.mBodyID) : PEER_NOTHING, hit.mFraction};
}

peer_hit cast_sphere(const scene &s, const peer_cast &c)
{
    SphereShape sphere(c.radius);
    sphere.SetEmbedded();
    const Vec3 origin = vector_of(c.origin);
    const RShapeCast cast(&sphere, Vec3::sOne(), RMat44::sTranslation(origin), vector_of(c.step));
    ShapeCastSettings settings;
    settings.SetBackFaceMode(EBackFaceMode::CollideWithBackFaces);
    settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    ClosestHitCollisionCollector<CastShapeCollector> first;
    if (s.actors.empty())
        s.level.CastShape(cast, settings, origin, first);
    else
        s.system.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, origin, first, {}, {},
                                                       all_but_owner(s, c));
    if (!first.HadHit())
        return {PEER_NOTHING, 1};
    return {what_is(s, first.mHit.mBodyID2), first.mHit.mFraction};
}

void first_hits(void *opaque, const peer_cast *casts, size_t count, peer_hit *hits)
{
    const scene &s = *static_cast<scene *>(opaque);
    for (size_t i = 0; i < count; i++)
        hits[i] = casts[i].radius == 0 ? cast_ray(s, casts[i]) : cast_sphere(s, casts[i]);
}

void any_hits(void *opaque, const peer_cast *casts, size_t count, peer_hit *hits)
{
    RayCastSettings settings;
    settings.SetBackFaceMode(EBackFaceMode::CollideWithBackFaces);
    for (size_t i = 0; i < count; i++) {
        AnyHitCollisionCollector<CastRayCollector> any;
        const RRayCast ray(vector_of(casts[i].origin), vector_of(casts[i].step));
        static_cast<scene *>(opaque)->level.CastRay(ray, settings, any);
        hits[i].what = any.HadHit() ? PEER_LEVEL : PEER_NOTHING;
    }
}

} // namespace

const peer jolt_peer = {version,    create,   destroy,    move,
                        first_hits, any_hits, add_bodies, place_bodies};
