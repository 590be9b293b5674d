// Jolt as a query engine: the level and the actors in broad phase layers of their own, bodies added
// in a batch, the interfaces that take no locks, and no simulation step.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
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
    TransformedShape level; // Without actors, casts go straight to this.
    std::vector<BodyID> actors;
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

BodyID create_level(BodyInterface &bodies, const peer_mesh &mesh)
{
    VertexList vertices;
    for (size_t i = 0; i < mesh.vertex_count; i++)
        vertices.emplace_back(mesh.vertices[i].x, mesh.vertices[i].y, mesh.vertices[i].z);
    IndexedTriangleList triangles;
    for (const uint32_t *c = mesh.corners; c < mesh.corners + 3 * mesh.triangle_count; c += 3)
        triangles.emplace_back(c[0], c[1], c[2], 0);
    const BodyCreationSettings settings(new MeshShapeSettings(vertices, triangles), RVec3::sZero(),
                                        Quat::sIdentity(), EMotionType::Static, LEVEL_LAYER);
    return bodies.CreateBody(settings)->GetID();
}

void *create(const peer_mesh *mesh, size_t actors)
{
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
    scene *s = new scene;
    s->system.Init(uint(actors + 1), 0, 1024, 1024, s->layers, s->any_layer, s->any_pair);
    BodyInterface &bodies = s->system.GetBodyInterfaceNoLock();

    const BodyCreationSettings capsule(
        new CapsuleShape(PEER_ACTOR_HEIGHT / 2 - PEER_ACTOR_RADIUS, PEER_ACTOR_RADIUS),
        RVec3::sZero(), Quat::sRotation(Vec3::sAxisX(), JPH_PI / 2), EMotionType::Kinematic,
        ACTOR_LAYER);
    for (size_t i = 0; i < actors; i++)
        s->actors.push_back(bodies.CreateBody(capsule)->GetID());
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

// Bodies are numbered in the order of their creation.
int32_t what_is(const scene &s, BodyID body)
{
    return body.GetIndex() < s.actors.size() ? int32_t(body.GetIndex()) : PEER_LEVEL;
}

IgnoreSingleBodyFilter all_but_owner(const scene &s, const peer_cast &c)
{
    return IgnoreSingleBodyFilter(c.owner < 0 ? BodyID() : s.actors[size_t(c.owner)]);
}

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

const peer jolt_peer = {version, create, destroy, move, first_hits, any_hits};
