/* Draws hulltrace's answers. */
/* global Batch, add, along, axesAcross, cross, isHit, isNumbers, isVector, unit */
/* exported traceColour, drawTrace, traceLayer */

const BLOCKED_COLOUR = [255, 120, 40];
const CLEAR_COLOUR = [60, 230, 130];
const INSIDE_COLOUR = [255, 40, 200];
const NORMAL_COLOUR = [90, 200, 255];
const NORMAL_LENGTH = 16;
const CIRCLE_STEPS = 24;

/** @type {(point: Vector, rotation: number[]) => Vector} */
function rotate(point, rotation) {
    const twist = add(cross(rotation, point), point.map((part) => part * rotation[3]));
    return along(point, cross(rotation, twist), 2);
}

/** @type {(batch: Batch, from: Vector, to: Vector, radius: number, style: Style) => void} */
function drawCapsule(batch, from, to, radius, style) {
    const isSphere = from.every((part, i) => part === to[i]);
    const axis = isSphere ? [0, 0, 1] : unit(along(to, from, -1));
    const [u, v] = axesAcross(axis);
    /** @type {(a: Vector, b: Vector, centreAt: (height: number) => Vector) => Vector[]} */
    const ring = (a, b, centreAt) => Array.from({ length: CIRCLE_STEPS }, (_, step) => {
        const angle = 2 * Math.PI * (step + 0.5) / CIRCLE_STEPS;
        const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
        return along(along(centreAt(y), a, x), b, y);
    });
    /** @param {number} height */
    const nearerCap = (height) => (height > 0 ? to : from);
    [ring(u, v, () => from), ring(u, v, () => to), ring(u, axis, nearerCap),
        ring(v, axis, nearerCap)].forEach((points) => batch.outline(points, style));
}

/** @type {(batch: Batch, shape: TracedShape, position: Vector, style: Style) => void} */
function drawShape(batch, shape, position, style) {
    if (isVector(shape.mins) && isVector(shape.maxs)) {
        const rotation = isNumbers(shape.rotation, 4) ? shape.rotation : [0, 0, 0, 1];
        batch.box({ mins: shape.mins, maxs: shape.maxs }, style,
            (corner) => add(position, rotate(corner, rotation)));
    } else if (typeof shape.radius === "number") {
        const [from, to] = [shape.from, shape.to].map(
            (cap) => (isVector(cap) ? add(position, cap) : position));
        drawCapsule(batch, from, to, shape.radius, style);
    }
}

/** @type {(answer: Answer) => Vector} */
function traceColour(answer) {
    if (answer.start_solid) {
        return INSIDE_COLOUR;
    }
    return answer.hit ? BLOCKED_COLOUR : CLEAR_COLOUR;
}

/** @type {(batch: Batch, answer: Answer, alpha: number) => void} */
function drawTrace(batch, answer, alpha) {
    const style = { colour: traceColour(answer), alpha };
    batch.line(answer.start, answer.end, style);
    drawShape(batch, answer.shape || {}, answer.end, style);
    for (const hit of Array.isArray(answer.hits) ? answer.hits.filter(isHit) : [answer]) {
        const point = isVector(hit.point) ? hit.point : hit.end;
        batch.line(point, along(point, hit.normal, NORMAL_LENGTH),
            { colour: NORMAL_COLOUR, alpha });
        if (isVector(hit.exit)) {
            batch.line(hit.end, hit.exit, { colour: INSIDE_COLOUR, alpha });
        }
    }
}

/** @type {(traces: Trace[], alpha: number) => Batch} */
function traceLayer(traces, alpha) {
    const batch = new Batch();
    traces.forEach(({ answer }) => drawTrace(batch, answer, alpha));
    return batch;
}
