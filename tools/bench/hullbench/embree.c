/* Embree 4, or failing that 3, with every solid's triangles in one mesh of a high-quality build. */
#include "bench/common/timing.h"
#include "mapcc/base/heap.h"
#include "peers.h"

#include <string.h>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>

static void intersect(RTCScene scene, struct RTCRayHit *cast)
{
    rtcIntersect1(scene, cast, NULL);
}

static void occlude(RTCScene scene, struct RTCRay *ray)
{
    rtcOccluded1(scene, ray, NULL);
}
#else
#include <embree3/rtcore.h>

static void intersect(RTCScene scene, struct RTCRayHit *cast)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, cast);
}

static void occlude(RTCScene scene, struct RTCRay *ray)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(scene, &context, ray);
}
#endif

typedef struct embree_peer {
    contender base;
    RTCScene scene;
    const segment *segments;
} embree_peer;

/* One for the run, so that its threads are already started when a build is timed. */
static RTCDevice the_device(void)
{
    static RTCDevice device;
    if (!device)
        device = rtcNewDevice(NULL);
    return device;
}

static RTCScene build(const peer_geometry *geometry, enum RTCSceneFlags flags)
{
    RTCScene scene = rtcNewScene(the_device());
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    rtcSetSceneFlags(scene, flags);
    if (geometry->triangle_count > 0) {
        RTCGeometry mesh = rtcNewGeometry(the_device(), RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcSetGeometryBuildQuality(mesh, RTC_BUILD_QUALITY_HIGH);
        memcpy(rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                       sizeof(hull_vec3), geometry->corner_count),
               geometry->corners, geometry->corner_count * sizeof(hull_vec3));
        memcpy(rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                       3 * sizeof(uint32_t), geometry->triangle_count),
               geometry->indices, geometry->triangle_count * 3 * sizeof(uint32_t));
        rtcCommitGeometry(mesh);
        rtcAttachGeometry(scene, mesh);
        rtcReleaseGeometry(mesh);
    }
    rtcCommitScene(scene);
    return scene;
}

double embree_build_seconds(const peer_geometry *geometry)
{
    double started = wall_seconds();
    RTCScene scene = build(geometry, RTC_SCENE_FLAG_NONE);
    double seconds = wall_seconds() - started;
    rtcReleaseScene(scene);
    return seconds;
}

static struct RTCRay ray_along(const segment *path)
{
    return (struct RTCRay){.org_x = path->start.x,
                           .org_y = path->start.y,
                           .org_z = path->start.z,
                           .dir_x = path->end.x - path->start.x,
                           .dir_y = path->end.y - path->start.y,
                           .dir_z = path->end.z - path->start.z,
                           .tfar = 1,
                           .mask = UINT32_MAX};
}

static float trace(contender *self, uint32_t index)
{
    const embree_peer *embree = (const embree_peer *)self;
    struct RTCRayHit cast;
    cast.ray = ray_along(&embree->segments[index]);
    cast.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    intersect(embree->scene, &cast);
    return cast.ray.tfar;
}

static float trace_any(contender *self, uint32_t index)
{
    const embree_peer *embree = (const embree_peer *)self;
    struct RTCRay ray = ray_along(&embree->segments[index]);
    occlude(embree->scene, &ray);
    return (float)(ray.tfar < 0);
}

static contender_call *start_round(contender *self, const workload *work)
{
    ((embree_peer *)self)->segments = work->segments;
    return work->call == CALL_ANY ? trace_any : trace;
}

static void close_peer(contender *self)
{
    rtcReleaseScene(((embree_peer *)self)->scene);
    heap_free(self);
}

contender *embree_open(const peer_geometry *geometry)
{
    embree_peer *embree = heap_zeros(1, sizeof *embree);
    embree->base =
        (contender){RTC_VERSION_MAJOR == 3 ? "Embree 3" : "Embree 4", start_round, close_peer};
    /* Our triangles are watertight, and Embree's only in its robust mode. */
    embree->scene = build(geometry, geometry->has_triangle_solids ? RTC_SCENE_FLAG_ROBUST
                                                                  : RTC_SCENE_FLAG_NONE);
    return &embree->base;
}
