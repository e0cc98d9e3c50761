/* Ray casts against the faces of solids. */
/* global along, dot, isOverPolygon, subtract */
/* exported reachToPlane, isLineBlocked */

/**
 * The slab test, for the line from `from` to `from + direction`.
 * @type {(bounds: Bounds, from: Vector, direction: Vector) => boolean}
 */
function lineMeetsBounds({ mins, maxs }, from, direction) {
    let [entry, exit] = [0, 1];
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
 * Whether the line between two points meets a face from the front.
 * @param {Solid[]} solids
 * @param {Vector} from
 * @param {Vector} to
 * @param {(face: Face, point: Vector) => boolean} counts The line passes through hits that do not.
 */
function isLineBlocked(solids, from, to, counts) {
    const direction = subtract(to, from);
    return solids.some(({ bounds, faces }) => lineMeetsBounds(bounds, from, direction) &&
        faces.some((face) => {
            const reach = reachToPlane(face, from, direction);
            const point = along(from, direction, reach);
            return dot(face.normal, direction) < 0 && reach >= 0 && reach < 1 &&
                isOverPolygon(face, point) && counts(face, point);
        }));
}
