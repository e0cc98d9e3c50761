/* Vectors and rotations, in and out of the runtime's memory.
 *
 * A fraction that is passed to or from a function may be boxed, which is garbage. So these take
 * whole vectors, and move the numbers themselves. */
import { checkObject } from "./checks.js";
import { hull_aabb, hull_quat, hull_vec3 } from "./layout.js";
import { view } from "./runtime.js";

/** @typedef {{ x: number, y: number, z: number }} Vec3 In map units, with Z up. */
/** @typedef {{ x: number, y: number, z: number, w: number }} Quat */
/** @typedef {{ mins: Vec3, maxs: Vec3 }} Bounds */

/* Results are of their own classes. An engine stores numbers in place only while every object of a
 * layout holds numbers, and the layout of a literal is shared with the whole program. */
class Vector {
    constructor() {
        this.x = 0;
        this.y = 0;
        this.z = 0;
    }
}

class Quaternion extends Vector {
    constructor() {
        super();
        this.w = 1;
    }
}

/** @type {() => Vec3} */
export const newVec3 = () => new Vector();

/** @type {() => Quat} */
export const newQuat = () => new Quaternion();

/** @type {(at: number, vector: Vec3, name: string) => void} */
export function writeVec3(at, vector, name) {
    checkObject(vector, name);
    const { x, y, z } = vector;
    if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number") {
        throw new TypeError(`${name} must have the numbers x, y and z`);
    }
    view.setFloat32(at + hull_vec3.x, x, true);
    view.setFloat32(at + hull_vec3.y, y, true);
    view.setFloat32(at + hull_vec3.z, z, true);
}

/** @type {(at: number, rotation: Quat, name: string) => void} */
export function writeQuat(at, rotation, name) {
    checkObject(rotation, name);
    const { x, y, z, w } = rotation;
    if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number" ||
        typeof w !== "number") {
        throw new TypeError(`${name} must have the numbers x, y, z and w`);
    }
    view.setFloat32(at + hull_quat.x, x, true);
    view.setFloat32(at + hull_quat.y, y, true);
    view.setFloat32(at + hull_quat.z, z, true);
    view.setFloat32(at + hull_quat.w, w, true);
}

/** @type {(at: number, into?: Vec3) => Vec3} */
export function readVec3(at, into = newVec3()) {
    into.x = view.getFloat32(at + hull_vec3.x, true);
    into.y = view.getFloat32(at + hull_vec3.y, true);
    into.z = view.getFloat32(at + hull_vec3.z, true);
    return into;
}

/**
 * C takes all zeros for no rotation. Other libraries do not, so that becomes the identity.
 * @type {(at: number, into?: Quat) => Quat}
 */
export function readQuat(at, into = newQuat()) {
    into.x = view.getFloat32(at + hull_quat.x, true);
    into.y = view.getFloat32(at + hull_quat.y, true);
    into.z = view.getFloat32(at + hull_quat.z, true);
    into.w = view.getFloat32(at + hull_quat.w, true);
    if (into.x === 0 && into.y === 0 && into.z === 0 && into.w === 0) {
        into.w = 1;
    }
    return into;
}

/** @type {(at: number) => Bounds} */
export const readBounds = (at) =>
    ({ mins: readVec3(at + hull_aabb.mins), maxs: readVec3(at + hull_aabb.maxs) });
