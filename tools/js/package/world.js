/* A loaded hull. */
import { asInteger } from "./checks.js";
import { HULL_OK, hull_channel, hull_mesh, hull_world } from "./layout.js";
import { readMesh } from "./mesh.js";
import { readHit, writePlacement, writeQuery } from "./query.js";
import {
    allocate, allocateCopy, bytes, c, forgetTextures, init, readInteger, scratch,
} from "./runtime.js";
import { readSource } from "./source.js";
import { readEntities, readModels, readSurfaces } from "./tables.js";
import { decodeString, encodeString } from "./text.js";
import { writeVec3 } from "./vectors.js";

/* One block holds the hull_world and then the file, at a multiple of the fastest alignment. */
const FILE_OFFSET = Math.ceil(hull_world.SIZE / 64) * 64;

/** @type {(status: number, what: string) => void} */
function checkStatus(status, what) {
    if (status !== HULL_OK) {
        throw new Error(`cannot load ${what}: ${decodeString(bytes, c.hull_status_text(status))}`);
    }
}

/**
 * Validates a hull, and copies it into the runtime.
 * @param {import("./source.js").Source} source
 * @returns {Promise<World>}
 */
export async function load(source) {
    const [file] = await Promise.all([readSource(source, "the hull"), init()]);
    const address = allocate(FILE_OFFSET + file.length);
    try {
        bytes.set(file, address + FILE_OFFSET);
        checkStatus(c.hull_load(address, address + FILE_OFFSET, file.length), "the hull");
        return new World(address);
    } catch (error) {
        c.free(address);
        throw error;
    }
}

/** Made by `load`. Its queries see one model: for doors and triggers too, put it in a Scene. */
export class World {
    /** @param {number} address */
    constructor(address) {
        /** @private */
        this.address = address;
        this._objectCount = 0;
        /** @readonly @type {readonly import("./tables.js").Entity[]} */
        this.entities = readEntities(address);
        /** @readonly @type {readonly import("./tables.js").Model[]} */
        this.models = readModels(address);
        /** @readonly @type {readonly import("./tables.js").Surface[]} */
        this.surfaces = readSurfaces(address);
    }

    _live() {
        if (this.address === 0) {
            throw new Error("the world has been freed");
        }
        return this.address;
    }

    /**
     * Whether a solid blocks the move. With no `hit` to fill, it answers sooner.
     * @param {import("./query.js").Query} query
     * @param {import("./query.js").Hit} [hit]
     * @returns {boolean}
     */
    trace(query, hit) {
        const at = writeQuery(query, null);
        if (hit === undefined) {
            return c.hull_trace_any(this._live(), at) !== 0;
        }
        c.hull_trace(this._live(), at, scratch.hit);
        return readHit(scratch.hit, hit, null);
    }

    /**
     * Whether the shape is inside a solid that blocks it. Touching is not overlap.
     * @param {import("./query.js").Placement} query
     */
    overlaps(query) {
        const at = writePlacement(query, null);
        return c.hull_overlaps(this._live(), at) !== 0;
    }

    /**
     * The Contents of all solids that hold or touch the point.
     * @param {import("./vectors.js").Vec3} point
     * @returns {number}
     */
    contentsAt(point, model = 0) {
        writeVec3(scratch.a, point, "point");
        return c.hull_contents_at(this._live(), asInteger(model, "model"), scratch.a);
    }

    /**
     * The mask of what blocks a profile: one from the rules file, or "player", "monster", "shot",
     * "sight" or "camera". Throws if there is none.
     * @param {string} name
     */
    profile(name) {
        const world = this._live();
        const text = allocateCopy(encodeString(name, "name"));
        const found = c.hull_find_profile(world, text, scratch.a);
        c.free(text);
        if (!found) {
            throw new RangeError(`there is no profile '${name}'`);
        }
        return readInteger(scratch.a + hull_channel.blocks);
    }

    /**
     * A new copy of the triangles to draw. Throws if the hull was baked without them.
     * @returns {import("./mesh.js").Mesh}
     */
    mesh() {
        const world = this._live();
        checkStatus(c.hull_load_mesh(scratch.a, world, world + FILE_OFFSET), "the mesh");
        if (!bytes[scratch.a + hull_mesh.is_baked]) {
            throw new Error("the hull has no mesh: compile it with { mesh: true }, or --mesh");
        }
        return readMesh(scratch.a);
    }

    /** Gives its memory back. Throws while a scene holds it. Freeing it again does nothing. */
    free() {
        if (this._objectCount > 0) {
            throw new Error("the world is in a scene: first free that, or remove its objects");
        }
        c.free(this.address);
        this.address = 0;
        forgetTextures();
    }
}
