/* What is at, and nearest to, a point. The answers are those of hulldump --at. */
/* global along, clamp, distanceBetween, distanceToBounds, dot, heightAbove, isOverPolygon,
   subtract */
/* exported leastBy, nearestOnSegment, findNeighbours, lookAround */

const NEAREST_COUNT = 5;
/* A child with this bit is a space, and one with every bit is solid. */
const BSP_LEAF = 0x80000000;
const BSP_SOLID = 0xFFFFFFFF;

/**
 * @typedef {object} Neighbour
 * @property {Solid} solid
 * @property {number} distance To its surface: negative inside.
 * @property {Vector} point The nearest on that surface.
 * @property {Surface} surface
 *
 * @typedef {object} Surroundings
 * @property {Vector} point
 * @property {string} place
 * @property {Neighbour[]} holding Or touching.
 * @property {Neighbour[]} nearest Of the rest, in order.
 * @property {{ entity: Entity, distance: number } | null} nearestEntity
 */

/**
 * The first of the items for which a measure is least.
 * @type {<T>(items: T[], measure: (item: T) => number) => T}
 */
const leastBy = (items, measure) =>
    items.reduce((best, item) => (measure(item) < measure(best) ? item : best));

/** @type {(from: Vector, to: Vector, point: Vector) => Vector} */
function nearestOnSegment(from, to, point) {
    const edge = subtract(to, from);
    return along(from, edge, clamp(dot(subtract(point, from), edge) / dot(edge, edge) || 0, 0, 1));
}

/** @type {(face: Face, point: Vector) => Vector} */
function nearestOnFace(face, point) {
    const { points, normal } = face;
    if (isOverPolygon(face, point)) {
        return along(point, normal, dot(subtract(points[0], point), normal));
    }
    return leastBy(
        points.map((from, i) => nearestOnSegment(from, points[(i + 1) % points.length], point)),
        (onEdge) => distanceBetween(onEdge, point));
}

/** @type {(solid: Solid, point: Vector) => Neighbour} */
function measureSolid(solid, point) {
    /* At an edge, the face to name is the one that looks most towards the point. */
    const facing = solid.sides.length > 0
        ? leastBy(solid.sides, (side) => -heightAbove(side, point)) : null;
    const { surface } = facing || solid.faces[0];
    const height = facing ? heightAbove(facing, point) : 0;
    if (facing && height < 0) {
        return { solid, surface, distance: height, point: along(point, facing.normal, -height) };
    }
    const nearest = leastBy(solid.faces.map((face) => nearestOnFace(face, point)),
        (onFace) => distanceBetween(onFace, point));
    return { solid, surface, distance: distanceBetween(nearest, point), point: nearest };
}

/** @type {(solids: Solid[], point: Vector) => { holding: Neighbour[], nearest: Neighbour[] }} */
function findNeighbours(solids, point) {
    /** @type {Neighbour[][]} */
    const [holding, nearest] = [[], []];
    for (const solid of solids) {
        const { distance: limit = Infinity } = nearest[NEAREST_COUNT - 1] || {};
        if (solid.faces.length === 0 || distanceToBounds(solid.bounds, point) > limit) {
            continue;
        }
        const neighbour = measureSolid(solid, point);
        if (neighbour.distance <= solid.touch) {
            holding.push(neighbour);
        } else {
            nearest.push(neighbour);
            nearest.sort((a, b) => a.distance - b.distance).splice(NEAREST_COUNT);
        }
    }
    return { holding, nearest };
}

/**
 * What the BSP says: "solid", "level", "outside", "pocket" or "unknown".
 * @type {(level: Level, point: Vector) => string}
 */
function placeAt({ bspPlanes, bspChildren, spacePlaces }, point) {
    let child = bspPlanes.length > 0 ? 0 : BSP_LEAF;
    while (child < BSP_LEAF) {
        child = bspChildren[2 * child + Number(heightAbove(bspPlanes[child], point) > 0)];
    }
    return child === BSP_SOLID ? "solid" : spacePlaces[child - BSP_LEAF] || "unknown";
}

/** @type {(level: Level, position: Vector) => Surroundings} */
function lookAround(level, position) {
    /* The runtime's positions are 32-bit floats. */
    const point = position.map(Math.fround);
    const entities = level.entities.flatMap((entity) =>
        (entity.origin ? [{ entity, distance: distanceBetween(entity.origin, point) }] : []));
    return {
        point,
        place: placeAt(level, point),
        ...findNeighbours(level.solids, point),
        nearestEntity: entities.length > 0 ? leastBy(entities, ({ distance }) => distance) : null,
    };
}
