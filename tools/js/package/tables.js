/* Copies what a hull says of its map into plain objects. Each takes a hull_world's address. */
import { hull_entity, hull_model, hull_surface } from "./layout.js";
import { bytes, c, readInteger, readString, scratch } from "./runtime.js";
import { encodeString } from "./text.js";
import { readBounds, readVec3 } from "./vectors.js";

/**
 * @typedef {object} Entity
 * @property {number} index The world is 0.
 * @property {string} classname
 * @property {Record<string, string | undefined>} keys As written. It has no prototype.
 * @property {import("./vectors.js").Vec3 | null} origin That key, if it is three numbers.
 * @property {number} model An index of world.models, or -1.
 * @property {number} sourceLine
 */

/**
 * The solids of one entity.
 * @typedef {object} Model
 * @property {import("./vectors.js").Bounds} bounds About its own origin.
 * @property {import("./vectors.js").Vec3} origin Where that goes to put it where it was drawn.
 * @property {number} entity
 * @property {number} contents
 */

/**
 * @typedef {object} Surface
 * @property {string} texture
 * @property {string} tag From the rules file, such as "grass".
 * @property {number} flags SurfaceFlags.
 */

/**
 * Calls one of C's getters until it fails, which it does past the count.
 * @template T
 * @param {(index: number, at: number) => number} get
 * @param {(at: number, index: number) => T} read
 * @returns {T[]}
 */
export function readTable(get, read) {
    const rows = [];
    while (get(rows.length, scratch.record)) {
        rows.push(read(scratch.record, rows.length));
    }
    return rows;
}

const ORIGIN = encodeString("origin", "a key");

/** @type {(world: number, entity: number) => Pick<Entity, "keys" | "origin">} */
function readKeys(world, entity) {
    /* With a prototype, a map's "__proto__" or "constructor" would be more than text. */
    const keys = Object.create(null);
    for (let i = 0; c.hull_get_key(world, entity, i, scratch.a, scratch.b); i++) {
        keys[readString(scratch.a)] = readString(scratch.b);
    }
    bytes.set(ORIGIN, scratch.a);
    const hasOrigin = c.hull_entity_vec3(world, entity, scratch.a, scratch.b);
    return { keys, origin: hasOrigin ? readVec3(scratch.b) : null };
}

/** @type {(world: number) => Entity[]} */
export const readEntities = (world) => readTable(
    (index, at) => c.hull_get_entity(world, index, at),
    (at, index) => ({
        index,
        classname: readString(at + hull_entity.classname),
        ...readKeys(world, index),
        model: readInteger(at + hull_entity.model),
        sourceLine: readInteger(at + hull_entity.source_line),
    }));

/** @type {(world: number) => Model[]} */
export const readModels = (world) => readTable(
    (index, at) => c.hull_get_model(world, index, at),
    (at) => ({
        bounds: readBounds(at + hull_model.bounds),
        origin: readVec3(at + hull_model.origin),
        entity: readInteger(at + hull_model.entity),
        contents: readInteger(at + hull_model.contents),
    }));

/** @type {(world: number) => Surface[]} */
export const readSurfaces = (world) => readTable(
    (index, at) => c.hull_get_surface(world, index, at),
    (at) => ({
        texture: readString(at + hull_surface.texture),
        tag: readString(at + hull_surface.tag),
        flags: readInteger(at + hull_surface.flags),
    }));
