/* Vectors are arrays of three numbers; bounds are { mins, maxs }. */
/* exported add, subtract, scale, along, dot, cross, magnitude, unit, clamp, boundsOf, centreOf,
   cornersOf, formatVector */

const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const scale = (v, factor) => [v[0] * factor, v[1] * factor, v[2] * factor];
const along = (from, direction, amount) => add(from, scale(direction, amount));
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) =>
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const magnitude = (v) => Math.sqrt(dot(v, v));
const unit = (v) => scale(v, 1 / (magnitude(v) || 1));
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const centreOf = (bounds) => scale(add(bounds.mins, bounds.maxs), 0.5);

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

/* Bit 0 of a corner's index is set where X is high, bit 1 for Y and bit 2 for Z. */
function cornersOf({ mins, maxs }) {
    return Array.from({ length: 8 },
        (_, bits) => [0, 1, 2].map((axis) => (bits >> axis & 1 ? maxs : mins)[axis]));
}

function formatVector(v, decimals = 2) {
    return v.map((part) => Number(part.toFixed(decimals))).join(" ");
}
