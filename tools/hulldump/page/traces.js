/* hulltrace's output, read and drawn. */
/* global Batch, add, along, cross, unit */
/* exported readTraces, traceLayer */

const BLOCKED_COLOUR = [255, 120, 40];
const CLEAR_COLOUR = [60, 230, 130];
const INSIDE_COLOUR = [255, 40, 200];
const NORMAL_COLOUR = [90, 200, 255];
const NORMAL_LENGTH = 16;
const CIRCLE_STEPS = 24;

const isNumbers = (value, count) =>
    Array.isArray(value) && value.length === count && value.every(Number.isFinite);
const isVector = (value) => isNumbers(value, 3);
const isHit = (value) => Boolean(value) && isVector(value.end) && isVector(value.normal);

function readTrace(text, line) {
    try {
        const answer = JSON.parse(text);
        return isHit(answer) && isVector(answer.start) ? { answer, line } : null;
    } catch (error) {
        return null;
    }
}

/* Lines that are not the answer to a trace are counted as skipped. */
function readTraces(text) {
    const lines = text.split("\n");
    const traces = lines.map((line, index) => readTrace(line, index + 1)).filter(Boolean);
    return { traces, skipped: lines.filter((line) => line.trim()).length - traces.length };
}

function rotate(point, rotation) {
    const twist = add(cross(rotation, point), point.map((part) => part * rotation[3]));
    return along(point, cross(rotation, twist), 2);
}

function drawCapsule(batch, from, to, radius, style) {
    const isSphere = from.every((part, i) => part === to[i]);
    const axis = isSphere ? [0, 0, 1] : unit(along(to, from, -1));
    const u = unit(cross(axis, Math.abs(axis[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]));
    const v = cross(axis, u);
    const ring = (a, b, centreAt) => Array.from({ length: CIRCLE_STEPS }, (_, step) => {
        const angle = 2 * Math.PI * (step + 0.5) / CIRCLE_STEPS;
        const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
        return along(along(centreAt(y), a, x), b, y);
    });
    const nearerCap = (height) => (height > 0 ? to : from);
    [ring(u, v, () => from), ring(u, v, () => to), ring(u, axis, nearerCap),
        ring(v, axis, nearerCap)].forEach((points) => batch.outline(points, style));
}

function drawShape(batch, shape, position, style) {
    if (isVector(shape.mins) && isVector(shape.maxs)) {
        const rotation = isNumbers(shape.rotation, 4) ? shape.rotation : [0, 0, 0, 1];
        batch.box(shape, style, (corner) => add(position, rotate(corner, rotation)));
    } else if (Number.isFinite(shape.radius)) {
        const [from, to] = [shape.from, shape.to].map(
            (cap) => (isVector(cap) ? add(position, cap) : position));
        drawCapsule(batch, from, to, shape.radius, style);
    }
}

function traceColour(answer) {
    if (answer.start_solid) {
        return INSIDE_COLOUR;
    }
    return answer.hit ? BLOCKED_COLOUR : CLEAR_COLOUR;
}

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

function traceLayer(traces, alpha) {
    const batch = new Batch();
    traces.forEach(({ answer }) => drawTrace(batch, answer, alpha));
    return batch;
}
