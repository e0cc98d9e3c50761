#include "bench/common/timing.h"
#include "mapcc/base/heap.h"
#include "peers.h"

#include <embree3/rtcore.h>
#include <string.h>

struct embree_scene {
    RTCScene scene;
};

embree_scene *embree_build(const peer_geometry *geometry, bool robust, double *build_seconds)
{
    /* One device for the run, so that its threads are already started when a build is timed. */
    static RTCDevice device;
    if (!device)
        device = rtcNewDevice(NULL);

    double started = wall_seconds();
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    if (robust)
        rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    if (geometry->triangle_count > 0) {
        RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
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
    *build_seconds = wall_seconds() - started;

    embree_scene *built = heap_array(1, sizeof *built);
    built->scene = scene;
    return built;
}

void embree_free(embree_scene *scene)
{
    rtcReleaseScene(scene->scene);
    heap_free(scene);
}

float embree_trace(const embree_scene *scene, const hull_query *query)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit cast;
    cast.ray = (struct RTCRay){.org_x = query->start.x,
                               .org_y = query->start.y,
                               .org_z = query->start.z,
                               .dir_x = query->end.x - query->start.x,
                               .dir_y = query->end.y - query->start.y,
                               .dir_z = query->end.z - query->start.z,
                               .tfar = 1,
                               .mask = UINT32_MAX};
    cast.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene->scene, &context, &cast);
    return cast.ray.tfar;
}
