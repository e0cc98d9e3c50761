/* The shapes that are swept, or put in a scene. */
import { asNumber, wrongType } from "./checks.js";
import { hull_shape } from "./layout.js";
import { bytes, c, checkStarted, scratch } from "./runtime.js";
import { readQuat, writeQuat, writeVec3 } from "./vectors.js";

/** @typedef {import("./vectors.js").Vec3} Vec3 */
/** @typedef {import("./vectors.js").Quat} Quat */

/** Made by box, sphere or capsule. It never changes, and needs no freeing. */
export class Shape {
    /** @param {(at: number) => void} make */
    constructor(make) {
        /**
         * C makes it at its first use, so a shape can be a constant of a module that is imported
         * before the runtime starts.
         * @private
         */
        this.make = make;
        /** @private @type {Uint8Array | null} */
        this.made = null;
    }

    _write(/** @type {number} */ at) {
        if (this.made) {
            bytes.set(this.made, at);
        } else {
            this.make(at);
            this.made = bytes.slice(at, at + hull_shape.SIZE);
        }
    }
}

/** @type {(at: number, shape: unknown) => void} */
export function writeShape(at, shape) {
    if (!(shape instanceof Shape)) {
        throw wrongType("shape", "made by box(), sphere() or capsule()", shape);
    }
    shape._write(at);
}

/** @type {(vector: Vec3, name: string) => Vec3} */
function copyVec3(vector, name) {
    return {
        x: asNumber(vector?.x, `${name}.x`),
        y: asNumber(vector?.y, `${name}.y`),
        z: asNumber(vector?.z, `${name}.z`),
    };
}

/**
 * A box about the position that it is given, and turned about that position if it has a rotation.
 * @param {Vec3} mins
 * @param {Vec3} maxs
 * @param {Quat} [rotation]
 */
export function box(mins, maxs, rotation) {
    const [low, high] = [copyVec3(mins, "mins"), copyVec3(maxs, "maxs")];
    const turn = rotation === undefined ? null
        : { ...copyVec3(rotation, "rotation"), w: asNumber(rotation.w, "rotation.w") };
    return new Shape((at) => {
        writeVec3(scratch.a, low, "mins");
        writeVec3(scratch.b, high, "maxs");
        if (turn) {
            writeQuat(scratch.record, turn, "rotation");
            c.hull_oriented_box(at, scratch.a, scratch.b, scratch.record);
        } else {
            c.hull_box(at, scratch.a, scratch.b);
        }
    });
}

/** @param {number} radius */
export function sphere(radius) {
    asNumber(radius, "radius");
    return new Shape((at) => c.hull_sphere(at, radius));
}

/**
 * Upright and centred.
 * @param {number} radius
 * @param {number} height From tip to tip.
 */
export function capsule(radius, height) {
    asNumber(radius, "radius");
    asNumber(height, "height");
    return new Shape((at) => c.hull_capsule(at, radius, height));
}

/**
 * Quake's `angles`, in degrees. It gives the same bits in every engine, which Math.sin does not.
 * @param {number} pitch Positive looks down.
 * @param {number} yaw
 * @param {number} roll
 * @param {Quat} [into] Is filled and returned, in place of a new one.
 * @returns {Quat}
 */
export function quatFromAngles(pitch, yaw, roll, into) {
    checkStarted();
    c.hull_quat_from_angles(scratch.a, asNumber(pitch, "pitch"), asNumber(yaw, "yaw"),
        asNumber(roll, "roll"));
    return readQuat(scratch.a, into);
}
