// Each wall is a box in Bullet's default broad phase.
#include "walls.h"

#include <btBulletCollisionCommon.h>

#include <deque>

struct peer_walls {
    std::deque<btBoxShape> shapes;
    std::deque<btCollisionObject> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btCollisionWorld world{&dispatcher, &broad_phase, &configuration};
};

namespace
{

btVector3 to_bullet(double x, double y, double z)
{
    return {btScalar(x), btScalar(y), btScalar(z)};
}

// AllHitsRayResultCallback would also charge Bullet for allocating its arrays.
struct hit_counter : btCollisionWorld::RayResultCallback {
    int count = 0; // NOLINT(misc-non-private-member-variables-in-classes): as in its base.

    btScalar addSingleResult(btCollisionWorld::LocalRayResult & /*hit*/, bool /*in_world*/) override
    {
        count++;
        return m_closestHitFraction;
    }
};

} // namespace

peer_walls *peer_walls_build(const range_wall *walls)
{
    auto *peer = new peer_walls;
    for (const range_wall *wall = walls; wall < walls + RANGE_WALLS; wall++) {
        peer->shapes.emplace_back(to_bullet(wall->half[0], wall->half[1], wall->half[2]));
        peer->objects.emplace_back();
        btCollisionObject &object = peer->objects.back();
        const btQuaternion yaw({0, 0, 1}, btAtan2(btScalar(wall->sine), btScalar(wall->cosine)));
        object.setCollisionShape(&peer->shapes.back());
        object.setWorldTransform(
            btTransform(yaw, to_bullet(wall->centre[0], wall->centre[1], wall->centre[2])));
        peer->world.addCollisionObject(&object);
    }
    peer->broad_phase.optimize();
    return peer;
}

void peer_walls_free(peer_walls *peer)
{
    delete peer;
}

int peer_walls_trace(const peer_walls *peer, hull_vec3 start, hull_vec3 end)
{
    hit_counter hits;
    peer->world.rayTest({start.x, start.y, start.z}, {end.x, end.y, end.z}, hits);
    return hits.count;
}
