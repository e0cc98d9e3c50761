/* One thing in a scene. */
import { asFlag } from "./checks.js";
import { HULL_NONE, hull_object_def, hull_pose } from "./layout.js";
import { readMembers, writeMembers } from "./mover.js";
import { readHit, writePlacement, writeQuery } from "./query.js";
import { bytes, c, scratch } from "./runtime.js";
import { writeShape } from "./shapes.js";
import { newQuat, newVec3, readQuat, readVec3, writeQuat, writeVec3 } from "./vectors.js";

/** @typedef {import("./vectors.js").Vec3} Vec3 */
/** @typedef {import("./vectors.js").Quat} Quat */

/** Made by a scene's `add` or `addMap`. */
export class SceneObject {
    /**
     * @param {import("./scene.js").Scene} scene
     * @param {bigint} handle
     * @param {number} index
     * @param {import("./scene.js").ObjectOptions} options
     */
    constructor(scene, handle, index, { world, model = 0, userData }) {
        this._scene = scene;
        /* The same as bytes, since working on a BigInt makes garbage. */
        this._handleBytes = new Uint8Array(BigUint64Array.of(handle).buffer);
        /** @private */
        this.handle = handle;
        /** @private In the scene's list, or -1 once it is removed. */
        this.index = index;
        /**
         * Null for a shape.
         * @readonly
         */
        this.world = world ?? null;
        /**
         * An index of world.models, or -1 for a shape.
         * @readonly
         */
        this.model = world ? model : HULL_NONE;
        /**
         * Where it was last put. Use `move` to change it.
         * @readonly @type {Readonly<Vec3>}
         */
        this.position = newVec3();
        /** @readonly @type {Readonly<Quat>} */
        this.rotation = newQuat();
        /** The game's own. */
        this.userData = userData;
        if (world) {
            world._objectCount++;
        }
        this._readPose();
    }

    _live() {
        const scene = this._scene._live();
        if (this.removed) {
            throw new Error("the object has been removed");
        }
        return scene;
    }

    _readPose() {
        if (c.hull_scene_get_pose(this._scene._live(), this.handle, scratch.pose)) {
            readVec3(scratch.pose + hull_pose.position, this.position);
            readQuat(scratch.pose + hull_pose.rotation, this.rotation);
        }
    }

    /** @private */
    fetchDef() {
        c.hull_scene_get(this._live(), this.handle, scratch.def);
        return scratch.def;
    }

    /** @private */
    storeDef() {
        if (!c.hull_scene_set(this._live(), this.handle, scratch.def)) {
            throw new RangeError("the object's shape is not valid, or out of range");
        }
    }

    get removed() {
        return this.index === HULL_NONE;
    }

    /** While it is false, the scene's queries and movers pass the object by. */
    get enabled() {
        return bytes[this.fetchDef() + hull_object_def.disabled] === 0;
    }

    set enabled(enabled) {
        bytes[this.fetchDef() + hull_object_def.disabled] = 1 - asFlag(enabled, "enabled");
        this.storeDef();
    }

    /**
     * Changes a shape for another, as when a player crouches.
     * @param {import("./shapes.js").Shape} shape
     */
    setShape(shape) {
        if (this.world) {
            throw new TypeError("the object is a model, and so has no shape to change");
        }
        writeShape(this.fetchDef() + hull_object_def.shape, shape);
        this.storeDef();
    }

    /**
     * Puts it there at once, and pushes nothing. Throws if the pose is not finite or out of range.
     * @param {Vec3} position
     * @param {Quat} [rotation] Kept if left out.
     */
    move(position, rotation) {
        c.hull_scene_get_pose(this._live(), this.handle, scratch.pose);
        writeVec3(scratch.pose + hull_pose.position, position, "position");
        if (rotation !== undefined) {
            writeQuat(scratch.pose + hull_pose.rotation, rotation, "rotation");
        }
        const moved = c.hull_scene_move(this._live(), this.handle, scratch.pose);
        this._readPose();
        if (!moved) {
            throw new RangeError("the object's pose is not finite, or out of range");
        }
    }

    /**
     * Moves it as a door or a lift does: it carries the movers that stand on it and shoves those in
     * its way. If one would be crushed or is refused, nothing moves and this returns false.
     * @param {readonly import("./mover.js").Mover[]} movers
     * @param {Vec3} position
     * @param {Quat} [rotation] Kept if left out.
     */
    push(movers, position, rotation) {
        const members = writeMembers(movers, this._scene);
        const count = movers.length;
        c.hull_scene_get_pose(this._live(), this.handle, scratch.lastPose);
        /* C may write over an argument that it takes by value, so it is given a copy. */
        bytes.copyWithin(scratch.def, scratch.lastPose, scratch.lastPose + hull_pose.SIZE);
        this.move(position, rotation);
        const pushed =
            c.hull_mover_push_group(this._live(), members, count, this.handle, scratch.def) !== 0;
        if (!pushed) {
            c.hull_scene_move(this._live(), this.handle, scratch.lastPose);
            this._readPose();
        }
        readMembers(movers, pushed);
        return pushed;
    }

    /**
     * A scene's `trace`, against this object alone, even if it is not enabled.
     * @param {import("./query.js").Query} query
     * @param {import("./query.js").Hit} [hit]
     * @returns {boolean}
     */
    trace(query, hit) {
        const at = writeQuery(query, this._scene);
        const blocked = c.hull_object_trace(this._live(), this.handle, at, scratch.hit) !== 0;
        return hit === undefined ? blocked : readHit(scratch.hit, hit, this._scene);
    }

    /**
     * A scene's `overlaps`, likewise. For a trigger, give the mask Contents.TRIGGER.
     * @param {import("./query.js").Placement} query
     */
    overlaps(query) {
        const at = writePlacement(query, this._scene);
        return c.hull_object_overlaps(this._live(), this.handle, at) !== 0;
    }

    /** Takes it out of the scene for good. Removing it again does nothing. */
    remove() {
        if (this.removed) {
            return;
        }
        c.hull_scene_remove(this._live(), this.handle);
        this._scene._forget(this.index);
        this.index = HULL_NONE;
        if (this.world) {
            this.world._objectCount--;
        }
    }
}
