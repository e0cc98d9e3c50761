/* Finds the hole that a leak goes through.
 *
 * With the near walls cut away, a wall that is missing looks like one that is not drawn. So the
 * hole itself is drawn. Its mouth lies in the plane of some face near the exit. Where the trail
 * crosses each such plane, rays are cast all round within the plane. If every one meets a brush
 * that seals, they outline a cross-section of the way out. The one nearest the exit is taken to be
 * the hole, unless there is a much smaller one close by. It is an estimate.
 *
 *     ------------+--+
 *        room     |  |
 *                 +--+
 *     trail ------ || ------>
 *                 +--+
 *                 |  |
 */
/* global along, areaVector, axesAcross, centreOf, distanceBetween, distanceToBounds, dot,
   findNeighbours, formatVector, heightAbove, leastBy, magnitude, nearestOnSegment, scale,
   subtract */
/* exported findGap */

const GAP_RAYS = 64;
/* How far from the exit to look. */
const GAP_REACH = 192;
/* Brushes are grown by this, so that a ray that runs along a face meets its brush. Two walls that
 * fail to meet at a corner leave a hole that has no depth, and no other ray would find it. */
const GAP_SLACK = 0.02;
/* How much further from the exit than the first cross-section a smaller one may be. Much more, and
 * a doorway might be taken for the hole. */
const GAP_DEPTH = 32;
/* One further off must be this many times smaller to be preferred. Otherwise a few crates beside a
 * missing wall would draw the hole into the room. */
const GAP_NARROWING = 2;

/**
 * @typedef {object} Gap
 * @property {Vector} centre On the trail.
 * @property {Vector} normal Points out of the level.
 * @property {Vector[]} rim
 * @property {number} area
 * @property {Solid[]} solids Those that make the rim.
 */

/**
 * How far a ray goes before it enters a brush, or Infinity.
 * @type {(brush: Solid, from: Vector, direction: Vector) => number}
 */
function reachToBrush({ sides }, from, direction) {
    let [entry, exit] = [-Infinity, Infinity];
    for (const side of sides) {
        const [height, slope] = [heightAbove(side, from) - GAP_SLACK, dot(side.normal, direction)];
        if (slope < 0) {
            entry = Math.max(entry, -height / slope);
        } else if (slope > 0) {
            exit = Math.min(exit, -height / slope);
        } else if (height > 0) {
            return Infinity;
        }
    }
    return entry >= 0 && entry <= exit ? entry : Infinity;
}

/**
 * Null unless the brushes close all round.
 * @type {(brushes: Solid[], centre: Vector, normal: Vector) => Gap | null}
 */
function crossSection(brushes, centre, normal) {
    const [u, v] = axesAcross(normal);
    const size = normal.map(Math.abs);
    const inPlane = brushes.filter(({ bounds }) =>
        Math.abs(dot(subtract(centreOf(bounds), centre), normal)) <=
            dot(subtract(bounds.maxs, bounds.mins), size) / 2 + GAP_SLACK);
    const rim = [];
    /** @type {Set<Solid>} */
    const solids = new Set();
    for (let i = 0; i < GAP_RAYS; i++) {
        const angle = 2 * Math.PI * i / GAP_RAYS;
        const direction = along(scale(u, Math.cos(angle)), v, Math.sin(angle));
        const reaches = inPlane.map((brush) => reachToBrush(brush, centre, direction));
        const reach = reaches.reduce((a, b) => Math.min(a, b), Infinity);
        if (reach === Infinity) {
            return null;
        }
        rim.push(along(centre, direction, reach));
        solids.add(inPlane[reaches.indexOf(reach)]);
    }
    return { centre, normal, rim, area: magnitude(areaVector(rim)) / 2, solids: [...solids] };
}

/**
 * The planes of the brushes near a point, each once.
 * @type {(brushes: Solid[], point: Vector) => Plane[]}
 */
function planesNear(brushes, point) {
    const near = [...brushes.filter(({ bounds }) => distanceToBounds(bounds, point) < GAP_REACH),
        ...findNeighbours(brushes, point).nearest.map(({ solid }) => solid)];
    return [...new Map(near.flatMap((brush) => brush.sides)
        .map((side) => [formatVector([...side.normal, side.distance], 3), side])).values()];
}

/**
 * Where the trail crosses the planes near its exit, the nearest first. Each normal points the way
 * that the trail goes, and `offset` is how far along the trail it is from the exit.
 * @type {(planes: Plane[], trail: Vector[], exit: Vector) =>
 *     { point: Vector, normal: Vector, offset: number }[]}
 */
function findCrossings(planes, trail, exit) {
    let travelled = 0;
    const legs = trail.slice(1).map((to, i) => {
        const [from, begins] = [trail[i], travelled];
        travelled += distanceBetween(from, to);
        return { from, to, begins };
    });
    const last = leastBy(legs,
        ({ from, to }) => distanceBetween(nearestOnSegment(from, to, exit), exit));
    const exitAt = last.begins + distanceBetween(last.from, exit);
    return legs.flatMap(({ from, to, begins }) => planes.flatMap((plane) => {
        const [before, after] = [heightAbove(plane, from), heightAbove(plane, to)];
        if (before * after > 0 || before === after) {
            return [];
        }
        const point = along(from, subtract(to, from), before / (before - after));
        const offset = Math.abs(begins + distanceBetween(from, point) - exitAt);
        return [{ point, normal: scale(plane.normal, Math.sign(after - before)), offset }];
    })).filter(({ offset }) => offset <= GAP_REACH).sort((a, b) => a.offset - b.offset);
}

/**
 * Null where nothing closes round the trail, as in a level that stands in the open.
 * @type {(level: Level, trail: Vector[], exit: Vector) => Gap | null}
 */
function findGap(level, trail, exit) {
    const brushes = level.solids.filter(
        (solid) => solid.model === 0 && !solid.isTriangle && level.kinds[solid.kind].seals);
    /** @type {Gap | null} */
    let best = null;
    let furthest = Infinity;
    for (const { point, normal, offset } of findCrossings(planesNear(brushes, exit), trail, exit)) {
        const section = offset <= furthest && crossSection(brushes, point, normal);
        if (section && (!best || section.area * GAP_NARROWING < best.area)) {
            furthest = Math.min(furthest, offset + GAP_DEPTH);
            best = section;
        }
    }
    return best;
}
