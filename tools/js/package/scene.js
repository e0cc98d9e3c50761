/* The level, its doors and the game's own shapes, queried as one. */
import { asInteger, checkOptions, wrongType } from "./checks.js";
import { HULL_NONE, hull_object_def, hull_pose } from "./layout.js";
import { SceneObject } from "./object.js";
import { readHit, writePlacement, writeQuery } from "./query.js";
import { allocate, bytes, c, checkStarted, scratch, view, writeInteger } from "./runtime.js";
import { writeShape } from "./shapes.js";
import { writeQuat, writeVec3 } from "./vectors.js";
import { World } from "./world.js";

/**
 * Either a `shape`, or a `model` of a `world`.
 * @typedef {object} ObjectOptions
 * @property {import("./shapes.js").Shape} [shape]
 * @property {World} [world]
 * @property {number} [model] The level, 0, if left out.
 * @property {import("./vectors.js").Vec3} [position]
 * @property {import("./vectors.js").Quat} [rotation]
 * @property {number} [contents] By default Contents.BODY for a shape, and a model's own.
 * @property {any} [userData]
 */
const OBJECT_OPTIONS = ["shape", "world", "model", "position", "rotation", "contents", "userData"];

const FIRST_CAPACITY = 64;

/** @param {unknown} world */
function addressOfWorld(world) {
    if (!(world instanceof World)) {
        throw wrongType("world", "made by load()", world);
    }
    return world._live();
}

/** @type {(at: number, options: ObjectOptions, index: number) => void} */
function writeDef(at, { shape, world, model = 0, position, rotation, contents = 0 }, index) {
    if ((shape === undefined) === (world === undefined)) {
        throw new TypeError("an object must have either a shape or a world");
    }
    bytes.fill(0, at, at + hull_object_def.SIZE);
    if (world === undefined) {
        writeShape(at + hull_object_def.shape, shape);
    } else {
        writeInteger(at + hull_object_def.world, addressOfWorld(world));
        writeInteger(at + hull_object_def.model, asInteger(model, "model"));
    }
    if (position !== undefined) {
        writeVec3(at + hull_object_def.pose + hull_pose.position, position, "position");
    }
    if (rotation !== undefined) {
        writeQuat(at + hull_object_def.pose + hull_pose.rotation, rotation, "rotation");
    }
    writeInteger(at + hull_object_def.contents, asInteger(contents, "contents"));
    view.setBigUint64(at + hull_object_def.user, BigInt(index), true);
}

/** It starts empty, and grows as objects are added. */
export class Scene {
    /** @param {never} [nothing] */
    constructor(nothing) {
        checkStarted();
        if (nothing !== undefined) {
            throw new TypeError("a scene starts empty: give a world to addMap()");
        }
        const size = c.hull_scene_size(FIRST_CAPACITY);
        /** @private @type {number} */
        this.address = c.hull_scene_init(allocate(size), size);
        /** @private */
        this.capacity = FIRST_CAPACITY;
        /** @private @type {(SceneObject | null)[]} By the `user` that C keeps for each. */
        this.objects = [];
        /** @private @type {number[]} The indices of the nulls among those. */
        this.vacancies = [];
    }

    _live() {
        if (this.address === 0) {
            throw new Error("the scene has been freed");
        }
        return this.address;
    }

    _objectAt(/** @type {number} */ handleAddress) {
        const index = c.js_object_user(this.address, handleAddress);
        return index === HULL_NONE ? null : this.objects[index];
    }

    _forget(/** @type {number} */ index) {
        this.objects[index] = null;
        this.vacancies.push(index);
    }

    /** @private */
    grow() {
        const old = this._live();
        const size = c.hull_scene_size(2 * this.capacity);
        this.address = c.hull_scene_copy(allocate(size), size, old);
        this.capacity *= 2;
        c.free(old);
    }

    /**
     * Throws if the shape, model or pose is not valid, or the object would be out of range.
     * @param {ObjectOptions} options
     */
    add(options) {
        checkOptions(options, OBJECT_OPTIONS, "object's options");
        const index = this.vacancies[this.vacancies.length - 1] ?? this.objects.length;
        if (index === this.capacity) {
            this.grow();
        }
        writeDef(scratch.def, options, index);
        const handle = c.hull_scene_add(this._live(), scratch.def);
        if (!handle) {
            throw new RangeError("the object's shape, model or pose is not valid, or out of range");
        }
        this.vacancies.pop();
        const object = new SceneObject(this, handle, index, options);
        this.objects[index] = object;
        return object;
    }

    /**
     * Adds every model of a world where it was drawn: the level, doors, lifts and triggers. If it
     * throws, it has added none.
     * @param {World} world
     * @returns {SceneObject[]} By model, so an entity's is at `entity.model`.
     */
    addMap(world) {
        addressOfWorld(world);
        /** @type {SceneObject[]} */
        const added = [];
        try {
            world.models.forEach(({ origin }, model) =>
                added.push(this.add({ world, model, position: origin })));
        } catch (error) {
            added.forEach((object) => object.remove());
            throw error;
        }
        return added;
    }

    /**
     * Whether an object blocks the move. With no `hit` to fill, it answers sooner.
     * @param {import("./query.js").Query} query
     * @param {import("./query.js").Hit} [hit]
     * @returns {boolean}
     */
    trace(query, hit) {
        const at = writeQuery(query, this);
        if (hit === undefined) {
            return c.hull_scene_trace_any(this._live(), at) !== 0;
        }
        c.hull_scene_trace(this._live(), at, scratch.hit);
        return readHit(scratch.hit, hit, this);
    }

    /**
     * Whether the shape is inside an object that blocks it. Touching is not overlap.
     * @param {import("./query.js").Placement} query
     */
    overlaps(query) {
        const at = writePlacement(query, this);
        return c.hull_scene_overlaps(this._live(), at) !== 0;
    }

    /**
     * The Contents of all solids that hold or touch the point.
     * @param {import("./vectors.js").Vec3} point
     * @returns {number}
     */
    contentsAt(point) {
        writeVec3(scratch.a, point, "point");
        return c.hull_scene_contents_at(this._live(), scratch.a);
    }

    /** Gives its memory back, and ends its objects and movers. Freeing it again does nothing. */
    free() {
        this.objects.forEach((object) => object?.remove());
        c.free(this.address);
        this.address = 0;
    }
}
