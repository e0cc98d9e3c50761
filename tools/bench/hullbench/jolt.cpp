// Jolt, set up for speed. The level is one static compound shape: a box for each axial brush, a
// convex hull for each other, and one mesh of the triangles. Queries go straight to that shape,
// with no broad phase or body locks, and nothing has a convex radius. A player is a
// CharacterVirtual.
#include "peers.h"

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

namespace
{

using namespace JPH;

// Jolt's tolerances are in metres.
constexpr float metres_a_unit = 1.0f / 32;
// The mover's defaults.
constexpr float step_height = 18 * metres_a_unit;
constexpr float min_ground_z = 0.7f;
// A character keeps 0.02 m from the ground, and would start by pushing itself out to that.
constexpr float start_lift = 0.03f;
// Our triangles block from both sides.
constexpr EBackFaceMode both_sides = EBackFaceMode::CollideWithBackFaces;

class one_layer final : public BroadPhaseLayerInterface
{
  public:
    uint GetNumBroadPhaseLayers() const override
    {
        return 1;
    }

    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer /*layer*/) const override
    {
        return BroadPhaseLayer(0);
    }
};

struct jolt_peer : contender {
    RefConst<Shape> level;
    Mat44 level_frame; // Jolt measures a shape from its centre of mass.

    one_layer layers;
    ObjectVsBroadPhaseLayerFilter any_broad_phase_layer;
    ObjectLayerPairFilter any_pair;
    PhysicsSystem system;
    TempAllocatorImpl scratch{1U << 24};

    const workload *work = nullptr;
    RefConst<Shape> shape;
    Quat rotation;
    CharacterVirtual::ExtendedUpdateSettings stairs;
    std::array<Ref<CharacterVirtual>, PLAYERS> players;
};

Vec3 to_jolt(hull_vec3 v)
{
    return metres_a_unit * Vec3(v.x, v.y, v.z);
}

RefConst<Shape> create(const ShapeSettings &settings)
{
    const Shape::ShapeResult result = settings.Create();
    if (result.HasError()) {
        std::fprintf(stderr, "hullbench: error: Jolt: %s\n", result.GetError().c_str());
        std::exit(EXIT_FAILURE);
    }
    return result.Get();
}

void add_brush(StaticCompoundShapeSettings &compound, const hull_vec3 *corners, uint32_t count)
{
    Array<Vec3> points(count);
    std::transform(corners, corners + count, points.begin(), to_jolt);
    AABox bounds;
    for (const Vec3 point : points)
        bounds.Encapsulate(point);
    const auto is_corner_of_bounds = [&bounds](Vec3 point) {
        return Vec3::sMin(point - bounds.mMin, bounds.mMax - point) == Vec3::sZero();
    };
    if (count == 8 && std::all_of(points.begin(), points.end(), is_corner_of_bounds)) {
        compound.AddShape(bounds.GetCenter(), Quat::sIdentity(),
                          create(BoxShapeSettings(bounds.GetExtent(), 0)));
        return;
    }
    // Jolt refuses some slivers. If that matters, the agreement shows it.
    const Shape::ShapeResult hull = ConvexHullShapeSettings(points, 0).Create();
    if (hull.IsValid())
        compound.AddShape(Vec3::sZero(), Quat::sIdentity(), hull.Get());
}

RefConst<Shape> build_level(const peer_geometry &geometry)
{
    StaticCompoundShapeSettings compound;
    TriangleList triangles;
    for (size_t i = 0; i < geometry.solid_count; i++) {
        const peer_solid &solid = geometry.solids[i];
        const hull_vec3 *corners = geometry.corners + solid.first_corner;
        if (solid.is_triangle)
            triangles.emplace_back(to_jolt(corners[0]), to_jolt(corners[1]), to_jolt(corners[2]));
        else
            add_brush(compound, corners, solid.corner_count);
    }
    if (!triangles.empty())
        compound.AddShape(Vec3::sZero(), Quat::sIdentity(), create(MeshShapeSettings(triangles)));
    return create(compound);
}

float cast_ray_through(contender *self, uint32_t index)
{
    const auto &jolt = *static_cast<const jolt_peer *>(self);
    const segment &path = jolt.work->segments[index];
    const Vec3 start = to_jolt(path.start);
    const RayCast ray(start - jolt.level_frame.GetTranslation(), to_jolt(path.end) - start);
    RayCastSettings settings;
    settings.mBackFaceModeTriangles = both_sides;
    AllHitCollisionCollector<CastRayCollector> hits;
    jolt.level->CastRay(ray, settings, SubShapeIDCreator(), hits);
    hits.Sort();
    return hits.HadHit() ? hits.mHits[0].mFraction : 1;
}

float cast_shape(contender *self, uint32_t index)
{
    const auto &jolt = *static_cast<const jolt_peer *>(self);
    const segment &path = jolt.work->segments[index];
    const Vec3 start = to_jolt(path.start);
    const ShapeCast cast(jolt.shape, Vec3::sOne(),
                         Mat44::sRotationTranslation(jolt.rotation, start),
                         to_jolt(path.end) - start);
    ShapeCastSettings settings;
    settings.SetBackFaceMode(both_sides);
    ClosestHitCollisionCollector<CastShapeCollector> closest;
    CollisionDispatch::sCastShapeVsShapeWorldSpace(
        cast, settings, jolt.level, Vec3::sOne(), ShapeFilter(), jolt.level_frame,
        SubShapeIDCreator(), SubShapeIDCreator(), closest);
    return closest.HadHit() ? closest.mHit.mFraction : 1;
}

float collide_shape(contender *self, uint32_t index)
{
    const auto &jolt = *static_cast<const jolt_peer *>(self);
    const Mat44 frame =
        Mat44::sRotationTranslation(jolt.rotation, to_jolt(jolt.work->segments[index].start));
    CollideShapeSettings settings;
    settings.mBackFaceMode = both_sides;
    AllHitCollisionCollector<CollideShapeCollector> overlaps;
    CollisionDispatch::sCollideShapeVsShape(jolt.shape, jolt.level, Vec3::sOne(), Vec3::sOne(),
                                            frame, jolt.level_frame, SubShapeIDCreator(),
                                            SubShapeIDCreator(), settings, overlaps);
    float deepest = 0;
    for (const CollideShapeResult &overlap : overlaps.mHits)
        deepest = std::max(deepest, overlap.mPenetrationDepth);
    return deepest / metres_a_unit;
}

bool is_grounded(const CharacterVirtual &player)
{
    return player.GetGroundState() == CharacterBase::EGroundState::OnGround;
}

float tick(contender *self, uint32_t index)
{
    auto &jolt = *static_cast<jolt_peer *>(self);
    CharacterVirtual &player = *jolt.players[index % PLAYERS];
    const Vec3 gravity = to_jolt({0, 0, -GRAVITY});
    const Vec3 velocity =
        is_grounded(player) ? to_jolt(jolt.work->velocities[index]) : player.GetLinearVelocity();
    player.SetLinearVelocity(velocity + TICK_SECONDS * gravity);
    player.ExtendedUpdate(TICK_SECONDS, gravity, jolt.stairs, BroadPhaseLayerFilter(),
                          ObjectLayerFilter(), BodyFilter(), ShapeFilter(), jolt.scratch);
    return is_grounded(player) ? 1 : 0;
}

// The shape is centred, and a capsule is upright.
void take_shape(jolt_peer &jolt, const hull_shape &shape)
{
    const hull_quat &turn = shape.rotation;
    if (shape.kind == HULL_SHAPE_CAPSULE) {
        jolt.shape =
            create(CapsuleShapeSettings(metres_a_unit * shape.to.z, metres_a_unit * shape.radius));
        jolt.rotation = Quat::sFromTo(Vec3::sAxisY(), Vec3::sAxisZ());
    } else {
        jolt.shape = create(BoxShapeSettings(to_jolt(shape.maxs), 0));
        jolt.rotation =
            shape.kind == HULL_SHAPE_BOX ? Quat::sIdentity() : Quat(turn.x, turn.y, turn.z, turn.w);
    }
}

void place_players(jolt_peer &jolt)
{
    CharacterVirtualSettings settings;
    settings.mUp = Vec3::sAxisZ();
    settings.mMaxSlopeAngle = ACos(min_ground_z);
    settings.mShape =
        jolt.rotation == Quat::sIdentity()
            ? jolt.shape
            : create(RotatedTranslatedShapeSettings(Vec3::sZero(), jolt.rotation, jolt.shape));
    jolt.stairs.mWalkStairsStepUp = step_height * settings.mUp;
    jolt.stairs.mStickToFloorStepDown = -step_height * settings.mUp;
    for (size_t i = 0; i < PLAYERS; i++) {
        const Vec3 start = to_jolt(jolt.work->segments[i].start) + start_lift * settings.mUp;
        jolt.players[i] = new CharacterVirtual(&settings, start, Quat::sIdentity(), &jolt.system);
    }
}

contender_call *start_round(contender *self, const workload *work)
{
    auto &jolt = *static_cast<jolt_peer *>(self);
    jolt.work = work;
    if (work->call == CALL_MULTI)
        return cast_ray_through;
    take_shape(jolt, work->shape);
    if (work->call != CALL_TICK)
        return work->call == CALL_DEPTH ? collide_shape : cast_shape;
    place_players(jolt);
    return tick;
}

void close_peer(contender *self)
{
    delete static_cast<jolt_peer *>(self);
}

} // namespace

contender *jolt_open(const peer_geometry *geometry)
{
    if (Factory::sInstance == nullptr) {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory;
        RegisterTypes();
    }
    auto *jolt = new jolt_peer();
    jolt->name = "Jolt";
    jolt->start_round = start_round;
    jolt->close = close_peer;
    jolt->level = build_level(*geometry);
    jolt->level_frame = Mat44::sTranslation(jolt->level->GetCenterOfMass());

    const uint capacity = 16; // Of bodies, pairs and contacts. The level is the only body.
    jolt->system.Init(capacity, 0, capacity, capacity, jolt->layers, jolt->any_broad_phase_layer,
                      jolt->any_pair);
    const BodyCreationSettings body(jolt->level, RVec3::sZero(), Quat::sIdentity(),
                                    EMotionType::Static, 0);
    jolt->system.GetBodyInterface().CreateAndAddBody(body, EActivation::DontActivate);
    return jolt;
}
