/* The level that hulldump wrote into the page. tools/hulldump/html.c is the other side. */
/* global areaVector, boundsOf, unit */
/* exported boundsOfFaces, readLevel, kindName, entityTitle, solidName, sourceOf, solidTitle */

/**
 * @typedef {object} Kind The solids that have one combination of contents.
 * @property {string[]} names
 * @property {number} count
 * @property {Vector} colour
 * @property {boolean} opaque
 * @property {boolean} isLiquid
 * @property {boolean} isTrigger
 * @property {boolean} isSky
 * @property {boolean} seals
 *
 * @typedef {object} Entity
 * @property {number} index
 * @property {string} classname
 * @property {number} line
 * @property {string[][]} keys Each is a key and its value.
 * @property {Vector} [origin] Only a point entity has one, and a yaw.
 * @property {number} [yaw]
 * @property {boolean} [isSpawn]
 *
 * @typedef {object} Solid
 * @property {number} index
 * @property {number} kind
 * @property {number} model
 * @property {string} file Empty for the map itself.
 * @property {number} line
 * @property {number} entity The one that it was drawn in.
 * @property {boolean} isTriangle
 * @property {boolean} isOverhead
 * @property {number} touch A point this near its surface is touching it.
 * @property {Side[]} sides None for a triangle.
 * @property {Face[]} faces
 * @property {Bounds} bounds
 *
 * @typedef {{ texture: string, tag: string }} Surface
 * @typedef {Plane & { surface: Surface }} Side
 *
 * @typedef {object} Face
 * @property {Solid} solid
 * @property {Surface} surface
 * @property {Vector[]} points Anticlockwise from outside.
 * @property {Vector} normal
 * @property {boolean} facesLevel
 *
 * @typedef {object} Finding A fault that a player could meet.
 * @property {"escape" | "trap" | "unreached"} kind
 * @property {number} number Among those of its kind.
 * @property {string} text
 * @property {Vector} colour
 * @property {Vector} position
 * @property {number | null} solid The nearest.
 * @property {number | null} entity
 * @property {Vector[]} way From a spawn point. It may be empty.
 *
 * @typedef {object} PlainMembers Those of the JSON that need no unpacking.
 * @property {string} name
 * @property {string} game
 * @property {boolean | null} sealed
 * @property {Bounds} bounds
 * @property {Vector} modelColour
 * @property {Kind[]} kinds
 * @property {Surface[]} surfaces
 * @property {Entity[]} entities
 * @property {{ entity: number, solids: number }[]} model_list
 * @property {string[]} files
 * @property {number} voxelSize
 * @property {string[]} spacePlaces The place of each of the BSP's spaces.
 * @property {{ entity: number, exit: Vector, trail: Vector[] }} [leak]
 * @property {Finding[]} findings
 * @property {string} traces
 *
 * @typedef {Record<"spawns" | "solids" | "landmarks" | "corners" | "faces" | "indices" |
 *     "treeBoxes" | "cellEdges" | "voxelFaces" | "sidePlanes" | "sideOwners" | "touches" |
 *     "bspPlanes" | "bspChildren", string>} PackedMembers
 * @typedef {PlainMembers & PackedMembers} LevelJson
 * @typedef {ReturnType<typeof readLevel>} Level
 */

/**
 * Long lists come as base64 of little-endian 32-bit numbers.
 * @type {(text: string) => ArrayBuffer}
 */
function unpack(text) {
    const characters = atob(text);
    const bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; i++) {
        bytes[i] = characters.charCodeAt(i);
    }
    return bytes.buffer;
}

/** @param {string} text */
const unpackFloats = (text) => new Float32Array(unpack(text));
/** @param {string} text */
const unpackCounts = (text) => new Uint32Array(unpack(text));

/** @type {(numbers: Float32Array | Uint32Array, width: number) => number[][]} */
function rowsOf(numbers, width) {
    return Array.from({ length: numbers.length / width },
        (_, index) => Array.from(numbers.subarray(index * width, (index + 1) * width)));
}

/** @type {(text: string) => Plane[]} */
const unpackPlanes = (text) =>
    rowsOf(unpackFloats(text), 4).map((row) => ({ normal: row.slice(0, 3), distance: row[3] }));

/** @type {(faces: Face[]) => Bounds} */
const boundsOfFaces = (faces) => boundsOf(faces.flatMap((face) => face.points));

/** @type {(data: LevelJson) => Solid[]} */
function readSolids(data) {
    const touches = unpackFloats(data.touches);
    /** @type {Solid[]} */
    const solids = rowsOf(unpackCounts(data.solids), 7).map(
        ([kind, model, file, line, entity, isTriangle, isOverhead], index) => ({
            index, kind, model, file: data.files[file], line, entity,
            isTriangle: isTriangle !== 0, isOverhead: isOverhead !== 0, touch: touches[index],
            sides: [], faces: [], bounds: data.bounds,
        }));
    const owners = unpackCounts(data.sideOwners);
    unpackPlanes(data.sidePlanes).forEach(({ normal, distance }, i) => {
        const surface = data.surfaces[owners[2 * i + 1]];
        solids[owners[2 * i]].sides.push({ normal, distance, surface });
    });
    return solids;
}

/**
 * Also gives each solid its faces and its bounds.
 * @type {(data: LevelJson, solids: Solid[]) => Face[]}
 */
function readFaces(data, solids) {
    const corners = rowsOf(unpackFloats(data.corners), 3);
    const indices = unpackCounts(data.indices);
    let next = 0;
    const faces = rowsOf(unpackCounts(data.faces), 4).map(([solid, surface, count, facesLevel]) => {
        const points = Array.from(indices.subarray(next, next + count), (index) => corners[index]);
        next += count;
        return {
            solid: solids[solid], surface: data.surfaces[surface], points,
            normal: unit(areaVector(points)), facesLevel: facesLevel !== 0,
        };
    });
    faces.forEach((face) => face.solid.faces.push(face));
    solids.forEach((solid) => { solid.bounds = boundsOfFaces(solid.faces); });
    return faces;
}

/** @param {string} text */
function readLevel(text) {
    /** @type {LevelJson} */
    const data = JSON.parse(text);
    const solids = readSolids(data);
    data.entities.forEach((entity, index) => { entity.index = index; });
    const spawns = Array.from(unpackCounts(data.spawns), (index) => data.entities[index]);
    spawns.forEach((entity) => { entity.isSpawn = true; });
    return {
        .../** @type {PlainMembers} */ (data),
        spawns,
        models: data.model_list,
        solids,
        faces: readFaces(data, solids),
        treeBoxes: rowsOf(unpackFloats(data.treeBoxes), 8).map((box) =>
            ({ mins: box.slice(0, 3), maxs: box.slice(3, 6), depth: box[6], model: box[7] })),
        landmarks: rowsOf(unpackFloats(data.landmarks), 3),
        cellEdges: unpackFloats(data.cellEdges),
        voxelFaces: unpackFloats(data.voxelFaces),
        bspPlanes: unpackPlanes(data.bspPlanes),
        bspChildren: unpackCounts(data.bspChildren),
    };
}

/** @type {(kind: Kind) => string} */
const kindName = (kind) => kind.names.join(" + ");

/** @type {(entity: Entity) => string} */
function entityTitle(entity) {
    const [, name = ""] = entity.keys.find(([key]) => key === "targetname") || [];
    return `${entity.index} ${entity.classname} ${name}`.trim();
}

/** @type {(solid: Solid) => string} */
const solidName = (solid) => `${solid.isTriangle ? "triangle" : "brush"} ${solid.index}`;
/** @type {(solid: Solid) => string} */
const sourceOf = ({ line, file }) => (file ? `line ${line} of ${file}` : `line ${line}`);
/**
 * "brush 12, line 120", as hulldump's listings have it.
 * @type {(solid: Solid) => string}
 */
const solidTitle = (solid) => `${solidName(solid)}, ${sourceOf(solid)}`;
