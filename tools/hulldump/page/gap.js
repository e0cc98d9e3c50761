/* Finds the hole that a leak goes through.
 *
 * With the near walls cut away, a wall that is missing looks like one that is not drawn. So the
 * hole itself is drawn. From points on the trail near its exit, rays are cast all round in a plane.
 * If every one meets a brush that seals, they outline a cross-section of the way out, and the
 * smallest cross-section is taken to be the hole.
 *
 *     ------------+--+
 *        room     |  |
 *                 +--+
 *     trail ------ || ------>
 *                 +--+
 *                 |  |
 */
/* global along, areaVector, axesAcross, castRay, distanceBetween, dot, findNeighbours, leastBy,
   magnitude, nearestOnSegment, scale, subtract, unit */
/* exported findGap */

const GAP_RAYS = 64;
/* Along the trail: how far each side of the exit to look, and how often. The hole in a wall that is
 * thinner than a step may be missed, and then the room's cross-section before it is taken. */
const GAP_REACH = 192;
const GAP_STEP = 4;
/* How far to go on back into the level after the first cross-section. Much further, and a doorway
 * might be taken for the hole. */
const GAP_DEPTH = 32;
/* Areas that are this alike count as equal, and the outermost is taken. */
const GAP_LIKENESS = 1.02;

/**
 * @typedef {object} Gap
 * @property {Vector} centre On the trail.
 * @property {Vector} normal Points out of the level.
 * @property {Vector[]} rim
 * @property {number} area
 * @property {Solid[]} solids Those that make the rim.
 */

/**
 * Null unless the brushes close all round.
 * @type {(brushes: Solid[], centre: Vector, normal: Vector) => Gap | null}
 */
function crossSection(brushes, centre, normal) {
    const [u, v] = axesAcross(normal);
    const hits = [];
    for (let i = 0; i < GAP_RAYS; i++) {
        const angle = 2 * Math.PI * i / GAP_RAYS;
        const hit = castRay(brushes, centre, along(scale(u, Math.cos(angle)), v, Math.sin(angle)));
        if (!hit) {
            return null;
        }
        hits.push(hit);
    }
    const rim = hits.map((hit) => hit.point);
    const solids = [...new Set(hits.map((hit) => hit.face.solid))];
    return { centre, normal, rim, area: magnitude(areaVector(rim)) / 2, solids };
}

/**
 * Evenly spaced points of the trail near its exit, from the outermost back.
 * @type {(trail: Vector[], exit: Vector) => { point: Vector, heading: Vector, past: number }[]}
 */
function sampleTrail(trail, exit) {
    let travelled = 0;
    const legs = trail.slice(1).map((to, i) => {
        const [from, start] = [trail[i], travelled];
        travelled += distanceBetween(from, to);
        return { from, to, start, end: travelled, heading: unit(subtract(to, from)) };
    });
    const last = leastBy(legs,
        ({ from, to }) => distanceBetween(nearestOnSegment(from, to, exit), exit));
    const samples = [];
    for (let past = GAP_REACH; past >= -GAP_REACH; past -= GAP_STEP) {
        const at = last.start + distanceBetween(last.from, exit) + past;
        for (const { from, start, heading } of legs.filter((l) => l.start <= at && at < l.end)) {
            samples.push({ point: along(from, heading, at - start), heading, past });
        }
    }
    return samples;
}

/**
 * The planes that a hole may lie in: those of the axes, and of the walls nearest the exit.
 * @type {(brushes: Solid[], exit: Vector) => Vector[]}
 */
function wallNormals(brushes, exit) {
    const normals = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
    for (const { solid } of findNeighbours(brushes, exit).nearest.slice(0, 2)) {
        const { normal } = leastBy(solid.faces, (face) => -magnitude(areaVector(face.points)));
        if (normals.every((other) => Math.abs(dot(other, normal)) < 0.999)) {
            normals.push(normal);
        }
    }
    return normals;
}

/**
 * Null where nothing closes round the trail, as in a level that stands in the open.
 * @type {(level: Level, trail: Vector[], exit: Vector) => Gap | null}
 */
function findGap(level, trail, exit) {
    const brushes = level.solids.filter(
        (solid) => solid.model === 0 && !solid.isTriangle && level.kinds[solid.kind].seals);
    const normals = wallNormals(brushes, exit);
    /** @type {Gap | null} */
    let best = null;
    let innermost = -Infinity;
    for (const { point, heading, past } of sampleTrail(trail, exit)) {
        for (const normal of past < innermost ? [] : normals) {
            const crossing = dot(normal, heading);
            const section = Math.abs(crossing) > 0.1 &&
                crossSection(brushes, point, scale(normal, Math.sign(crossing)));
            if (section && (!best || section.area * GAP_LIKENESS < best.area)) {
                innermost = best ? innermost : Math.min(past, 0) - GAP_DEPTH;
                best = section;
            }
        }
    }
    return best;
}
