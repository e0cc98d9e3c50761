/* The things that can be selected. For each: what to say, what to highlight and where to look. */
/* global along, blockerOf, boundsOfFaces, capitalised, cornersOf, cubeAbout, distanceBetween,
   entityTitle, formatVector, kindName, solidName, solidTitle, sourceOf, traceOutcome */
/* exported NO_SUBJECT, solidSubject, entitySubject, groupSubject, neighbourTitle, closestOf,
   positionSubject, traceSubject, markerSubject */

/* A solid beside a point is brought into view with it, unless it is longer than this. */
const LARGEST_FRAMED = 1024;
const ENTITY_HALF_SIZE = 16;
const STALK_LENGTH = 32;
/** @type {Record<string, string>} */
const PLACE_WORDS = {
    solid: "In solid",
    level: "In the level",
    outside: "Outside, or open to the outside",
    pocket: "In a closed space with no entity",
};

/**
 * @typedef {object} Subject
 * @property {Part[]} details
 * @property {Vector[]} extent What must be in view. Empty for a thing that is nowhere.
 * @property {Vector} [focus] What nothing should hide. By default the middle of the extent.
 * @property {Vector} [facing] The side that it is best seen from.
 * @property {Face[]} [faces] To highlight, as are the rest.
 * @property {Bounds} [box]
 * @property {Vector} [point]
 * @property {Vector[]} [stalk]
 * @property {Trace} [trace]
 * @property {Marker} [marker]
 */

/** @type {Subject} */
const NO_SUBJECT = { details: [], extent: [] };

/** @type {(solids: Solid[]) => Face[]} */
const facesOf = (solids) => solids.flatMap((solid) => solid.faces);
/** @type {(faces: Face[]) => Vector[]} */
const extentOf = (faces) => (faces.length > 0 ? cornersOf(boundsOfFaces(faces)) : []);
/** @type {(solids: Solid[]) => Vector[]} */
const extentOfSmall = (solids) => extentOf(facesOf(solids.filter(
    ({ bounds }) => distanceBetween(bounds.mins, bounds.maxs) <= LARGEST_FRAMED)));

/** @type {(entity: Entity) => Part} */
function describeEntity(entity) {
    return {
        title: `Entity ${entityTitle(entity)}`,
        rows: [["Source", `line ${entity.line}`], ...entity.keys],
    };
}

/**
 * @param {Level} level
 * @param {Solid} solid
 * @param {{ face: Face, point: Vector }} [clicked]
 * @returns {Part}
 */
function describeSolid(level, solid, clicked) {
    const surfaces = (clicked ? [clicked.face] : solid.faces).map(({ surface }) => surface);
    /** @param {keyof Surface} field */
    const distinct = (field) => [...new Set(surfaces.map((surface) => surface[field]))].join(" ");
    return {
        title: capitalised(solidName(solid)),
        rows: [
            ["Source", sourceOf(solid)],
            ["Texture", distinct("texture")],
            ["Tag", distinct("tag").trim()],
            ["Contents", kindName(level.kinds[solid.kind])],
            ["Entity", entityTitle(level.entities[solid.entity])],
            ["Model", String(solid.model)],
            ["Point", clicked ? formatVector(clicked.point) : ""],
            ["Normal", clicked ? formatVector(clicked.face.normal, 4) : ""],
            ["Mins", formatVector(solid.bounds.mins)],
            ["Maxs", formatVector(solid.bounds.maxs)],
        ],
    };
}

/**
 * A stalk shows the normal of the face that was clicked.
 * @param {Level} level
 * @param {Solid} solid
 * @param {{ face: Face, point: Vector }} [clicked]
 * @returns {Subject}
 */
function solidSubject(level, solid, clicked) {
    const owner = solid.entity === 0 ? [] : [describeEntity(level.entities[solid.entity])];
    const length = Math.min(STALK_LENGTH, distanceBetween(solid.bounds.mins, solid.bounds.maxs));
    return {
        details: [describeSolid(level, solid, clicked), ...owner],
        extent: extentOf(solid.faces),
        faces: solid.faces,
        stalk: clicked && [clicked.point, along(clicked.point, clicked.face.normal, length)],
    };
}

/** @type {(level: Level, entity: Entity) => Subject} */
function entitySubject(level, entity) {
    const details = [describeEntity(entity)];
    const faces = facesOf(level.solids.filter((solid) => solid.entity === entity.index));
    if (faces.length === 0 && entity.origin) {
        const box = cubeAbout(entity.origin, ENTITY_HALF_SIZE);
        return { details, extent: cornersOf(box), box, point: entity.origin };
    }
    /* To highlight the world would be to highlight everything. */
    return { details, extent: extentOf(faces), faces: entity.index === 0 ? [] : faces };
}

/**
 * All the faces with one texture, or of one contents.
 * @type {(title: string, faces: Face[]) => Subject}
 */
function groupSubject(title, faces) {
    const solids = new Set(faces.map((face) => face.solid));
    const rows = [["Solids", String(solids.size)], ["Faces", String(faces.length)]];
    return { details: [{ title, rows }], extent: extentOf(faces), faces };
}

/**
 * "8 inside brush 49, line 449"
 * @type {(neighbour: Neighbour) => string}
 */
function neighbourTitle({ solid, distance }) {
    const amount = `${formatVector([Math.abs(distance)], 3)} ${distance < 0 ? "inside" : "from"}`;
    return `${Math.abs(distance) <= solid.touch ? "touching" : amount} ${solidTitle(solid)}`;
}

/**
 * The solids that hold or touch the point, or else the nearest.
 * @type {(around: Surroundings) => Neighbour[]}
 */
const closestOf = ({ holding, nearest }) => (holding.length > 0 ? holding : nearest.slice(0, 1));

/** @type {(level: Level, around: Surroundings) => Subject} */
function positionSubject(level, around) {
    const { point, place, holding, nearest, nearestEntity } = around;
    const closest = closestOf(around);
    const solids = closest.map(({ solid }) => solid);
    /** @type {Part[]} */
    const details = [{
        title: `At ${formatVector(point, 3)}`,
        text: PLACE_WORDS[place],
        rows: [],
    }];
    for (const neighbour of [...holding, ...nearest]) {
        const { kind, entity } = neighbour.solid;
        details.push({
            title: capitalised(neighbourTitle(neighbour)),
            rows: [
                ["Nearest at", formatVector(neighbour.point, 3)],
                ["Texture", neighbour.surface.texture],
                ["Contents", kindName(level.kinds[kind])],
                ["Entity", entity === 0 ? "" : entityTitle(level.entities[entity])],
            ],
        });
    }
    if (nearestEntity) {
        const { entity, distance } = nearestEntity;
        details.push({
            title: `${formatVector([distance])} from entity ${entityTitle(entity)}`,
            rows: [["Source", `line ${entity.line}`]],
        });
    }
    return {
        details,
        extent: [point, ...closest.map((each) => each.point), ...extentOfSmall(solids)],
        focus: point,
        faces: facesOf(solids),
        point,
        stalk: closest.length > 0 ? [point, closest[0].point] : [],
    };
}

/** @type {(level: Level, trace: Trace) => Subject} */
function traceSubject(level, trace) {
    const { answer, line, file } = trace;
    const blocker = blockerOf(level, trace);
    const solids = blocker ? [blocker] : [];
    /** @param {unknown} value */
    const show = (value) => (typeof value === "string" ? value : JSON.stringify(value));
    return {
        details: [{
            title: `Trace on line ${line}${file && ` of ${file}`}`,
            text: capitalised(traceOutcome(level, trace)),
            rows: Object.entries(answer).map(([name, value]) => [name, show(value)]),
        }, ...solids.map((solid) => describeSolid(level, solid))],
        extent: [answer.start, answer.end, ...extentOfSmall(solids)],
        focus: answer.end,
        faces: facesOf(solids),
        trace,
    };
}

/** @type {(level: Level, marker: Marker) => Subject} */
function markerSubject(level, marker) {
    const { label, text, position, solids, entity, gap } = marker;
    const own = entity && marker.shownBy === "findings" ? entitySubject(level, entity) : NO_SUBJECT;
    return {
        details: [{
            title: capitalised(label),
            text,
            rows: [["At", formatVector(position)],
                [gap ? "Round the gap" : "Nearest", solids.map(solidTitle).join("\n")]],
        }, ...entity ? [describeEntity(entity)] : []],
        extent: [position, ...gap ? gap.rim : []],
        focus: position,
        facing: gap ? gap.normal : undefined,
        /* The walls round a gap are not highlighted: they would drown it. */
        faces: [...facesOf(gap ? [] : solids), ...own.faces || []],
        box: own.box,
        marker,
    };
}
