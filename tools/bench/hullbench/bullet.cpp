// Each brush is a convex hull of its own in Bullet's default broad phase; triangles share one mesh.
#include "peers.h"

#include <btBulletCollisionCommon.h>

#include <memory>
#include <vector>

namespace
{

btVector3 to_bullet(hull_vec3 v)
{
    return {v.x, v.y, v.z};
}

} // namespace

struct bullet_scene {
    btTriangleMesh mesh;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btCollisionObject>> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btCollisionWorld world{&dispatcher, &broad_phase, &configuration};
};

namespace
{

void add_static(bullet_scene &scene, std::unique_ptr<btCollisionShape> shape)
{
    auto object = std::make_unique<btCollisionObject>();
    object->setCollisionShape(shape.get());
    scene.world.addCollisionObject(object.get(), btBroadphaseProxy::StaticFilter,
                                   btBroadphaseProxy::DefaultFilter);
    scene.shapes.push_back(std::move(shape));
    scene.objects.push_back(std::move(object));
}

float sweep(const bullet_scene &scene, const btConvexShape &shape, const hull_query &query,
            const btVector3 &centre)
{
    const btVector3 start = to_bullet(query.start) + centre;
    const btVector3 end = to_bullet(query.end) + centre;
    btCollisionWorld::ClosestConvexResultCallback closest(start, end);
    const btQuaternion upright = btQuaternion::getIdentity();
    scene.world.convexSweepTest(&shape, btTransform(upright, start), btTransform(upright, end),
                                closest);
    return closest.m_closestHitFraction;
}

} // namespace

bullet_scene *bullet_build(const peer_geometry *geometry)
{
    auto scene = std::make_unique<bullet_scene>();
    for (size_t i = 0; i < geometry->solid_count; i++) {
        const peer_solid &solid = geometry->solids[i];
        const hull_vec3 *corners = geometry->corners + solid.first_corner;
        if (solid.is_triangle) {
            scene->mesh.addTriangle(to_bullet(corners[0]), to_bullet(corners[1]),
                                    to_bullet(corners[2]));
            continue;
        }
        auto shape = std::make_unique<btConvexHullShape>(
            &corners->x, static_cast<int>(solid.corner_count), static_cast<int>(sizeof *corners));
        // The default margin is wider than our skin, so a resting shape would start inside it.
        shape->setMargin(0);
        shape->recalcLocalAabb();
        add_static(*scene, std::move(shape));
    }
    if (scene->mesh.getNumTriangles() > 0)
        add_static(*scene, std::make_unique<btBvhTriangleMeshShape>(&scene->mesh, true));
    scene->broad_phase.optimize();
    return scene.release();
}

void bullet_free(bullet_scene *scene)
{
    delete scene;
}

float bullet_trace(const bullet_scene *scene, const hull_query *query)
{
    const hull_shape &shape = query->shape;
    const btVector3 low = to_bullet(shape.mins);
    const btVector3 high = to_bullet(shape.maxs);
    switch (shape.kind) {
    case HULL_SHAPE_BOX:
        return sweep(*scene, btBoxShape((high - low) / 2), *query, (high + low) / 2);
    case HULL_SHAPE_SPHERE:
        return sweep(*scene, btSphereShape(shape.radius), *query, low);
    case HULL_SHAPE_CAPSULE:
        return sweep(*scene, btCapsuleShapeZ(shape.radius, high.z() - low.z()), *query,
                     (high + low) / 2);
    default:
        btCollisionWorld::ClosestRayResultCallback closest(to_bullet(query->start),
                                                           to_bullet(query->end));
        scene->world.rayTest(closest.m_rayFromWorld, closest.m_rayToWorld, closest);
        return closest.m_closestHitFraction;
    }
}
