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

struct bullet_scene : contender {
    const workload *work = nullptr;
    btTriangleMesh mesh;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btCollisionObject>> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btCollisionWorld world{&dispatcher, &broad_phase, &configuration};
};

void add_static(bullet_scene &scene, std::unique_ptr<btCollisionShape> shape)
{
    auto object = std::make_unique<btCollisionObject>();
    object->setCollisionShape(shape.get());
    scene.world.addCollisionObject(object.get(), btBroadphaseProxy::StaticFilter,
                                   btBroadphaseProxy::DefaultFilter);
    scene.shapes.push_back(std::move(shape));
    scene.objects.push_back(std::move(object));
}

float sweep(const bullet_scene &scene, const btConvexShape &shape, const segment &path,
            const btVector3 &centre)
{
    const btVector3 start = to_bullet(path.start) + centre;
    const btVector3 end = to_bullet(path.end) + centre;
    btCollisionWorld::ClosestConvexResultCallback closest(start, end);
    const btQuaternion upright = btQuaternion::getIdentity();
    scene.world.convexSweepTest(&shape, btTransform(upright, start), btTransform(upright, end),
                                closest);
    return closest.m_closestHitFraction;
}

float trace(contender *self, uint32_t index)
{
    const auto &scene = *static_cast<const bullet_scene *>(self);
    const segment &path = scene.work->segments[index];
    const hull_shape &shape = scene.work->shape;
    const btVector3 low = to_bullet(shape.mins);
    const btVector3 high = to_bullet(shape.maxs);
    switch (shape.kind) {
    case HULL_SHAPE_BOX:
        return sweep(scene, btBoxShape((high - low) / 2), path, (high + low) / 2);
    case HULL_SHAPE_SPHERE:
        return sweep(scene, btSphereShape(shape.radius), path, low);
    case HULL_SHAPE_CAPSULE:
        return sweep(scene, btCapsuleShapeZ(shape.radius, high.z() - low.z()), path,
                     (high + low) / 2);
    default:
        btCollisionWorld::ClosestRayResultCallback closest(to_bullet(path.start),
                                                           to_bullet(path.end));
        scene.world.rayTest(closest.m_rayFromWorld, closest.m_rayToWorld, closest);
        return closest.m_closestHitFraction;
    }
}

contender_call *start_round(contender *self, const workload *work)
{
    static_cast<bullet_scene *>(self)->work = work;
    return trace;
}

void close_scene(contender *self)
{
    delete static_cast<bullet_scene *>(self);
}

} // namespace

contender *bullet_open(const peer_geometry *geometry)
{
    auto scene = std::make_unique<bullet_scene>();
    scene->name = "Bullet";
    scene->start_round = start_round;
    scene->close = close_scene;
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
