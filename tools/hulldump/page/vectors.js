/* Vectors, planes and bounds. */
/* exported RADIANS, add, subtract, scale, along, dot, cross, magnitude, unit, clamp, centreOf,
   distanceBetween, heightAbove, cubeAbout, distanceToBounds, axesAcross, areaVector, isOverPolygon,
   boundsOf, cornersOf, formatVector */

/** @typedef {number[]} Vector Three numbers. */
/** @typedef {{ mins: Vector, maxs: Vector }} Bounds */
/** @typedef {{ normal: Vector, distance: number }} Plane */

const RADIANS = Math.PI / 180;

/** @type {(a: Vector, b: Vector) => Vector} */
const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
/** @type {(a: Vector, b: Vector) => Vector} */
const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
/** @type {(v: Vector, factor: number) => Vector} */
const scale = (v, factor) => [v[0] * factor, v[1] * factor, v[2] * factor];
/** @type {(from: Vector, direction: Vector, amount: number) => Vector} */
const along = (from, direction, amount) => add(from, scale(direction, amount));
/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vector, b: Vector) => Vector} */
const cross = (a, b) =>
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(v: Vector) => number} */
const magnitude = (v) => Math.sqrt(dot(v, v));
/** @type {(v: Vector) => Vector} */
const unit = (v) => scale(v, 1 / (magnitude(v) || 1));
/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @type {(bounds: Bounds) => Vector} */
const centreOf = (bounds) => scale(add(bounds.mins, bounds.maxs), 0.5);
/** @type {(a: Vector, b: Vector) => number} */
const distanceBetween = (a, b) => magnitude(subtract(a, b));
/** @type {(plane: Plane, point: Vector) => number} */
const heightAbove = (plane, point) => dot(plane.normal, point) - plane.distance;
/** @type {(centre: Vector, half: number) => Bounds} */
const cubeAbout = (centre, half) =>
    ({ mins: centre.map((part) => part - half), maxs: centre.map((part) => part + half) });
/** @type {(bounds: Bounds, point: Vector) => number} */
const distanceToBounds = ({ mins, maxs }, point) =>
    distanceBetween(point, point.map((part, axis) => clamp(part, mins[axis], maxs[axis])));

/**
 * Two unit vectors at right angles to a unit vector, and to each other.
 * @type {(axis: Vector) => Vector[]}
 */
function axesAcross(axis) {
    const u = unit(cross(axis, Math.abs(axis[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]));
    return [u, cross(axis, u)];
}

/**
 * A polygon's normal, as long as twice its area.
 * @type {(points: Vector[]) => Vector}
 */
function areaVector(points) {
    let sum = [0, 0, 0];
    for (let i = 2; i < points.length; i++) {
        sum = add(sum, cross(subtract(points[i - 1], points[0]), subtract(points[i], points[0])));
    }
    return sum;
}

/**
 * Whether a point is straight above or below a convex polygon that winds anticlockwise.
 * @type {(polygon: { points: Vector[], normal: Vector }, point: Vector) => boolean}
 */
function isOverPolygon({ points, normal }, point) {
    return magnitude(normal) > 0 && points.every((from, i) => {
        const edge = subtract(points[(i + 1) % points.length], from);
        return dot(cross(edge, subtract(point, from)), normal) >= 0;
    });
}

/** @type {(points: Vector[]) => Bounds} */
function boundsOf(points) {
    const mins = [Infinity, Infinity, Infinity];
    const maxs = [-Infinity, -Infinity, -Infinity];
    for (const point of points) {
        for (let axis = 0; axis < 3; axis++) {
            mins[axis] = Math.min(mins[axis], point[axis]);
            maxs[axis] = Math.max(maxs[axis], point[axis]);
        }
    }
    return { mins, maxs };
}

/**
 * Bit 0 of a corner's index is set where X is high, bit 1 for Y and bit 2 for Z.
 * @type {(bounds: Bounds) => Vector[]}
 */
function cornersOf({ mins, maxs }) {
    return Array.from({ length: 8 },
        (_, bits) => [0, 1, 2].map((axis) => (bits >> axis & 1 ? maxs : mins)[axis]));
}

/** @type {(v: Vector, decimals?: number) => string} */
function formatVector(v, decimals = 2) {
    return v.map((part) => Number(part.toFixed(decimals))).join(" ");
}
