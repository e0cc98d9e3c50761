// Runs the manual's samples for Bullet and Recast, and holds what those then find to our traces.
// Usage: geometry_samples sample.hull
#include "hull.h"

#include <btBulletCollisionCommon.h>
#include <recastnavigation/Recast.h>

#include <cmath>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

// In docs/geometry.md.
void add_to_bullet(const hull_world *world, uint32_t index, btCompoundShape &compound);
void add_to_recast(const hull_world *world, rcContext &context, rcHeightfield &tile, int climb);

namespace
{

// The floor of a tile about the origin is compared, under the middle of each cell.
constexpr int CELLS = 96;
constexpr float CELL_WIDTH = 8, CELL_HEIGHT = 1, REACH = CELLS * CELL_WIDTH / 2, TOP = 40,
                BOTTOM = -256;

struct floor_point {
    int column, row;
    hull_vec3 at;
};

// Only where the floor is level across the cell, so that no rounding decides which solid is met.
std::vector<floor_point> find_level_floors(const hull_world *world, uint32_t contents)
{
    std::vector<floor_point> floors;
    for (int row = 0; row < CELLS; row++)
        for (int column = 0; column < CELLS; column++) {
            hull_query drop = {};
            drop.channel.blocks = contents;
            drop.start = {(float(column) + 0.5f) * CELL_WIDTH - REACH,
                          REACH - (float(row) + 0.5f) * CELL_WIDTH, TOP};
            drop.end = {drop.start.x, drop.start.y, BOTTOM};
            hull_hit line, box;
            hull_trace(world, &drop, &line);
            drop.shape = hull_box({-CELL_WIDTH, -CELL_WIDTH, 0}, {CELL_WIDTH, CELL_WIDTH, 1});
            hull_trace(world, &drop, &box);
            if (line.normal.z == 1 && !box.started_inside && box.position.z - line.point.z < 0.1f)
                floors.push_back({column, row, line.point});
        }
    return floors;
}

bool report(const char *library, size_t agreed, size_t count)
{
    std::printf("%s finds %zu of %zu floors\n", library, agreed, count);
    return agreed == count && count > CELLS * CELLS / 4;
}

bool bullet_finds_the_floors(const hull_world *world)
{
    btCompoundShape compound;
    add_to_bullet(world, 0, compound);
    btCollisionObject level;
    level.setCollisionShape(&compound);
    std::vector<floor_point> floors = find_level_floors(world, HULL_MASK_SHOT);
    size_t agreed = 0;
    for (const floor_point &floor : floors) {
        btVector3 from(floor.at.x, floor.at.y, TOP), to(floor.at.x, floor.at.y, BOTTOM);
        btCollisionWorld::ClosestRayResultCallback hit(from, to);
        btCollisionWorld::rayTestSingle(btTransform(btQuaternion::getIdentity(), from),
                                        btTransform(btQuaternion::getIdentity(), to), &level,
                                        &compound, btTransform::getIdentity(), hit);
        if (hit.hasHit() && std::fabs(hit.m_hitPointWorld.z() - floor.at.z) < 0.5f)
            agreed++;
    }
    for (int i = 0; i < compound.getNumChildShapes(); i++)
        delete compound.getChildShape(i);
    return report("Bullet", agreed, floors.size());
}

bool recast_finds_the_floors(const hull_world *world)
{
    rcContext context;
    rcHeightfield *tile = rcAllocHeightfield();
    const float low[] = {-REACH, BOTTOM, -REACH}, high[] = {REACH, TOP, REACH};
    rcCreateHeightfield(&context, *tile, CELLS, CELLS, low, high, CELL_WIDTH, CELL_HEIGHT);
    add_to_recast(world, context, *tile, 1);
    std::vector<floor_point> floors = find_level_floors(world, HULL_MASK_MONSTER);
    size_t agreed = 0;
    for (const floor_point &floor : floors) {
        bool found = false;
        for (const rcSpan *span = tile->spans[floor.row * CELLS + floor.column]; span != nullptr;
             span = span->next)
            found |= span->area == RC_WALKABLE_AREA &&
                     std::fabs(BOTTOM + float(span->smax) * CELL_HEIGHT - floor.at.z) <
                         1.5f * CELL_HEIGHT;
        agreed += found ? 1 : 0;
    }
    rcFreeHeightField(tile);
    return report("Recast", agreed, floors.size());
}

} // namespace

int main(int argc, char **argv)
{
    std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
    std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    hull_world world;
    if (hull_load(&world, bytes.data(), bytes.size()) != HULL_OK) {
        std::puts("Usage: geometry_samples sample.hull");
        return 2;
    }
    bool bullet_agrees = bullet_finds_the_floors(&world);
    return recast_finds_the_floors(&world) && bullet_agrees ? 0 : 1;
}
