/* A query on its way to C, and a hit on its way back. Nothing here makes garbage. */
import { asInteger, checkObject, wrongType } from "./checks.js";
import {
    Contents, HULL_NONE, hull_channel, hull_filter, hull_hit, hull_query, hull_shape,
} from "./layout.js";
import {
    ScratchList, bytes, readInteger, readTexture, scratch, view, writeInteger,
} from "./runtime.js";
import { writeShape } from "./shapes.js";
import { newVec3, readVec3, writeVec3 } from "./vectors.js";

/** @typedef {import("./object.js").SceneObject} SceneObject */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./vectors.js").Vec3} Vec3 */

/**
 * A shape at one place.
 * @typedef {object} Placement
 * @property {Vec3} start
 * @property {import("./shapes.js").Shape} [shape] A point if left out.
 * @property {number} [mask] The Contents that block: by default Mask.SHOT for a point, and
 *     Mask.PLAYER for any other shape.
 * @property {readonly SceneObject[]} [ignore] In a scene, objects to pass through.
 * @property {number} [model] In a world, the model to ask, about its own origin. The level is 0.
 */

/** @typedef {Placement & { end: Vec3 }} Query A shape moving in a straight line. */

/** What a trace met. Make one and use it again: each trace overwrites it, vectors and all. */
export class Hit {
    constructor() {
        this.blocked = false;
        this.startedInside = false;
        /** The query had a NaN, a bad shape or no such model. It is blocked at fraction 0. */
        this.refused = false;
        /** Of the way from start to end; 1 after a miss. */
        this.fraction = 1;
        /**
         * Where the shape stops: always a valid start for the next query.
         * @readonly
         */
        this.position = newVec3();
        /**
         * Where it meets the solid.
         * @readonly
         */
        this.point = newVec3();
        /**
         * Out of the solid. Zero after a miss or a start inside.
         * @readonly
         */
        this.normal = newVec3();
        this.texture = "";
        this.contents = 0;
        this.surfaceFlags = 0;
        /** An index of world.surfaces, or -1. */
        this.surface = HULL_NONE;
        /** The number of the brush or triangle, or -1. */
        this.solid = HULL_NONE;
        /** An index of world.models, or -1. */
        this.model = HULL_NONE;
        /** An index of world.entities, or -1. */
        this.entity = HULL_NONE;
        /** @type {SceneObject | null} */
        this.object = null;
    }
}

/** @type {(at: number, hit: Hit, scene: Scene | null) => boolean} */
export function readHit(at, hit, scene) {
    if (!(hit instanceof Hit)) {
        throw wrongType("hit", "a Hit", hit);
    }
    hit.blocked = bytes[at + hull_hit.blocked] !== 0;
    hit.startedInside = bytes[at + hull_hit.started_inside] !== 0;
    hit.refused = bytes[at + hull_hit.refused] !== 0;
    hit.fraction = view.getFloat32(at + hull_hit.fraction, true);
    readVec3(at + hull_hit.position, hit.position);
    readVec3(at + hull_hit.point, hit.point);
    readVec3(at + hull_hit.normal, hit.normal);
    hit.texture = readTexture(at + hull_hit.texture);
    hit.contents = readInteger(at + hull_hit.contents);
    hit.surfaceFlags = readInteger(at + hull_hit.surface_flags);
    hit.surface = readInteger(at + hull_hit.surface);
    hit.solid = readInteger(at + hull_hit.solid);
    hit.model = readInteger(at + hull_hit.model);
    hit.entity = readInteger(at + hull_hit.entity);
    hit.object = scene && scene._objectAt(at + hull_hit.object);
    return hit.blocked;
}

/**
 * To C a zero mask is the default, but here that is one left out, and zero blocks nothing.
 * @type {(at: number, mask: number | undefined) => void}
 */
export function writeChannel(at, mask) {
    writeInteger(at + hull_channel.blocks,
        mask === undefined ? 0 : asInteger(mask, "mask") || Contents.NOTHING);
}

/**
 * An object that has been removed will do: C knows its handle to be stale.
 * @type {(at: number, object: SceneObject, scene: Scene | null, name: string) => void}
 */
export function writeHandle(at, object, scene, name) {
    if (!object || !scene || object._scene !== scene) {
        throw wrongType(name, "an object of the same scene", object);
    }
    bytes.set(object._handleBytes, at);
}

const HANDLE_SIZE = BigUint64Array.BYTES_PER_ELEMENT;
const ignored = new ScratchList(HANDLE_SIZE);

/** @type {(objects: readonly SceneObject[], scene: Scene | null) => number} */
function writeFilter(objects, scene) {
    if (!Array.isArray(objects)) {
        throw wrongType("ignore", "an array", objects);
    }
    const count = objects.length;
    const list = ignored.reserve(count);
    for (let i = 0; i < count; i++) {
        writeHandle(list + i * HANDLE_SIZE, objects[i], scene, "each item of ignore");
    }
    writeInteger(scratch.filter + hull_filter.ignored_objects, list);
    writeInteger(scratch.filter + hull_filter.ignored_object_count, count);
    return scratch.filter;
}

const POINT = new Uint8Array(hull_shape.SIZE);

/**
 * Returns the address of a hull_query, which lasts until the next is written.
 * @type {(query: Placement, scene: Scene | null) => number}
 */
export function writePlacement(query, scene) {
    checkObject(query, "the query");
    const { start, shape, mask, ignore, model } = query;
    const at = scratch.query;
    writeVec3(at + hull_query.start, start, "start");
    writeVec3(at + hull_query.end, start, "start");
    if (shape === undefined) {
        bytes.set(POINT, at + hull_query.shape);
    } else {
        writeShape(at + hull_query.shape, shape);
    }
    writeChannel(at + hull_query.channel, mask);
    writeInteger(at + hull_query.filter, ignore === undefined ? 0 : writeFilter(ignore, scene));
    writeInteger(at + hull_query.model, model === undefined ? 0 : asInteger(model, "model"));
    return at;
}

/** @type {(query: Query, scene: Scene | null) => number} */
export function writeQuery(query, scene) {
    const at = writePlacement(query, scene);
    writeVec3(at + hull_query.end, query.end, "end");
    return at;
}
