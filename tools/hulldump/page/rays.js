/* Ray casts against the faces of solids. */
/* global along, dot, isOverPolygon, subtract */
/* exported reachToPlane, castRay */

/** @typedef {{ face: Face, point: Vector, reach: number }} RayHit */

/**
 * The slab test.
 * @type {(bounds: Bounds, from: Vector, direction: Vector, reach: number) => boolean}
 */
function rayMeetsBounds({ mins, maxs }, from, direction, reach) {
    let [entry, exit] = [0, reach];
    for (let axis = 0; axis < 3; axis++) {
        /* Padding keeps flat bounds, and a ray that runs along a side, from dividing 0 by 0. */
        const low = (mins[axis] - 0.01 - from[axis]) / direction[axis];
        const high = (maxs[axis] + 0.01 - from[axis]) / direction[axis];
        entry = Math.max(entry, Math.min(low, high));
        exit = Math.min(exit, Math.max(low, high));
    }
    return entry <= exit;
}

/**
 * How many times `direction` it is from `from` to a face's plane.
 * @type {(face: Face, from: Vector, direction: Vector) => number}
 */
const reachToPlane = ({ points, normal }, from, direction) =>
    dot(subtract(points[0], from), normal) / dot(direction, normal);

/**
 * The first face that a ray meets from the front, or null.
 * @param {Solid[]} solids
 * @param {Vector} from
 * @param {Vector} direction
 * @param {(hit: RayHit) => boolean} counts The ray passes through hits that do not.
 */
function castRay(solids, from, direction, counts = () => true) {
    /** @type {RayHit | null} */
    let first = null;
    let limit = Infinity;
    for (const solid of solids) {
        if (!rayMeetsBounds(solid.bounds, from, direction, limit)) {
            continue;
        }
        for (const face of solid.faces.filter(({ normal }) => dot(normal, direction) < 0)) {
            const reach = reachToPlane(face, from, direction);
            const hit = { face, reach, point: along(from, direction, reach) };
            if (reach >= 0 && reach < limit && isOverPolygon(face, hit.point) && counts(hit)) {
                first = hit;
                limit = reach;
            }
        }
    }
    return first;
}
