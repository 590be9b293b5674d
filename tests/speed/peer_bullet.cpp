// Bullet's quantized triangle tree, asked directly, with no broad phase in the way.
#include <btBulletCollisionCommon.h>

#include <string>
#include <vector>

#include "tests/speed/peer.h"

namespace
{

struct scene {
    std::vector<peer_vector> vertices;
    std::vector<int> corners;
    btTriangleIndexVertexArray triangles;
    btBvhTriangleMeshShape shape;
    btCollisionObject object;

    explicit scene(const peer_mesh &m)
        : vertices(m.vertices, m.vertices + m.vertex_count),
          corners(m.corners, m.corners + 3 * m.triangle_count),
          triangles(int(m.triangle_count), corners.data(), 3 * sizeof(int), int(m.vertex_count),
                    &vertices[0].x, sizeof(peer_vector)),
          shape(&triangles, true)
    {
        shape.setMargin(0);
        object.setCollisionShape(&shape);
    }
};

const char *version()
{
    static const std::string text =
        std::to_string(btGetVersion() / 100) + "." + std::to_string(btGetVersion() % 100);
    return text.c_str();
}

void *create(const peer_mesh *mesh, size_t)
{
    return new scene(*mesh);
}

void destroy(void *s)
{
    delete static_cast<scene *>(s);
}

peer_hit first_hit(scene &s, const peer_cast &c)
{
    const btVector3 start(c.origin.x, c.origin.y, c.origin.z);
    const btVector3 end = start + btVector3(c.step.x, c.step.y, c.step.z);
    const btTransform from(btMatrix3x3::getIdentity(), start), to(btMatrix3x3::getIdentity(), end);
    const btTransform &place = s.object.getWorldTransform();
    if (c.radius == 0) {
        btCollisionWorld::ClosestRayResultCallback result(start, end);
        btCollisionWorld::rayTestSingle(from, to, &s.object, &s.shape, place, result);
        return {result.hasHit() ? PEER_LEVEL : PEER_NOTHING, result.m_closestHitFraction};
    }
    const btSphereShape sphere(c.radius);
    btCollisionWorld::ClosestConvexResultCallback result(start, end);
    btCollisionWorld::objectQuerySingle(&sphere, from, to, &s.object, &s.shape, place, result, 0);
    return {result.hasHit() ? PEER_LEVEL : PEER_NOTHING, result.m_closestHitFraction};
}

void first_hits(void *s, const peer_cast *casts, size_t count, peer_hit *hits)
{
    for (size_t i = 0; i < count; i++)
        hits[i] = first_hit(*static_cast<scene *>(s), casts[i]);
}

} // namespace

// Its walk of the tree cannot be stopped at a hit, so any hit costs what the first does.
const peer bullet_peer = {version,    create,     destroy, nullptr,
                          first_hits, first_hits, nullptr, nullptr};
