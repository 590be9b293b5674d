// Embree in robust mode, with its best tree, and with denormals off as its manual advises.
#include <embree3/rtcore.h>

#include <cstring>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#include "tests/speed/peer.h"

namespace
{

struct without_denormals {
#ifdef __SSE2__
    static constexpr unsigned flush_to_zero = 0x8000, denormals_are_zero = 0x40;
    const unsigned before = _mm_getcsr();

    without_denormals()
    {
        _mm_setcsr(before | flush_to_zero | denormals_are_zero);
    }

    ~without_denormals()
    {
        _mm_setcsr(before);
    }
#endif
};

const char *version()
{
    return RTC_VERSION_STRING;
}

void *create(const peer_mesh *mesh, size_t)
{
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry level = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const size_t triangle_size = 3 * sizeof *mesh->corners;
    std::memcpy(rtcSetNewGeometryBuffer(level, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                        sizeof(peer_vector), mesh->vertex_count),
                mesh->vertices, mesh->vertex_count * sizeof(peer_vector));
    std::memcpy(rtcSetNewGeometryBuffer(level, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                        triangle_size, mesh->triangle_count),
                mesh->corners, mesh->triangle_count * triangle_size);
    rtcCommitGeometry(level);
    rtcAttachGeometry(scene, level);
    rtcReleaseGeometry(level);
    rtcCommitScene(scene);
    rtcReleaseDevice(device);
    return scene;
}

void destroy(void *scene)
{
    rtcReleaseScene(static_cast<RTCScene>(scene));
}

RTCRay ray_of(const peer_cast &c)
{
    return {c.origin.x, c.origin.y, c.origin.z, 0, c.step.x, c.step.y, c.step.z, 0, 1, ~0u, 0, 0};
}

void first_hits(void *scene, const peer_cast *casts, size_t count, peer_hit *hits)
{
    [[maybe_unused]] const without_denormals mode;
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (size_t i = 0; i < count; i++) {
        RTCRayHit query;
        query.ray = ray_of(casts[i]);
        query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(static_cast<RTCScene>(scene), &context, &query);
        const bool missed = query.hit.geomID == RTC_INVALID_GEOMETRY_ID;
        hits[i] = {missed ? PEER_NOTHING : PEER_LEVEL, query.ray.tfar};
    }
}

void any_hits(void *scene, const peer_cast *casts, size_t count, peer_hit *hits)
{
    [[maybe_unused]] const without_denormals mode;
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (size_t i = 0; i < count; i++) {
        RTCRay ray = ray_of(casts[i]);
        rtcOccluded1(static_cast<RTCScene>(scene), &context, &ray);
        hits[i].what = ray.tfar < 0 ? PEER_LEVEL : PEER_NOTHING;
    }
}

} // namespace

const peer embree_peer = {version,    create,   destroy, nullptr,
                          first_hits, any_hits, nullptr, nullptr};
