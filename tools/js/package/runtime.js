/* The one instance of hull.wasm, and its memory.
 *
 * Calls follow WebAssembly's C ABI: a struct is passed by its address, and one that is returned is
 * written to an address that comes before the other arguments. */
import * as layout from "./layout.js";
import { readModule } from "./source.js";
import { decodeString } from "./text.js";

/** @type {any} The C functions. */
export let c;

/* Both are replaced when memory grows, which only allocate() makes it do. Never keep a copy. */
export let view = new DataView(new ArrayBuffer(0));
export let bytes = new Uint8Array(0);

/* Addresses of one call's arguments and results. Fields that nothing writes stay zero. */
export const scratch = {
    query: 0, filter: 0, hit: 0, def: 0, pose: 0, lastPose: 0, record: 0, a: 0, b: 0,
};

/* The fastest for hulls and scenes. */
const ALIGNMENT = 64;

/** @type {Promise<void> | undefined} */
let starting;

/**
 * Starts the runtime, once. `load` does so itself, so call this only to make a scene before any
 * hull is loaded, or to say where hull.wasm is.
 * @param {import("./source.js").Source | WebAssembly.Module} [wasm]
 * @returns {Promise<void>}
 */
export function init(wasm) {
    starting = starting || start(wasm ?? new URL("./hull.wasm", import.meta.url)).catch((error) => {
        starting = undefined;
        throw error;
    });
    return starting;
}

/** @param {import("./source.js").Source | WebAssembly.Module} wasm */
async function start(wasm) {
    c = (await WebAssembly.instantiate(await readModule(wasm))).exports;
    /* Each has room for any of the headers' structs. */
    const largest = Math.max(...Object.values(layout).map((it) => Object(it).SIZE || 0));
    for (const name of /** @type {(keyof scratch)[]} */ (Object.keys(scratch))) {
        scratch[name] = allocate(largest);
    }
}

export function checkStarted() {
    if (!c) {
        throw new Error("the runtime has not started: await load() or init() first");
    }
}

/**
 * Zeroed memory, for c.free().
 * @param {number} size
 * @returns {number}
 */
export function allocate(size) {
    const rounded = (Math.floor(size / ALIGNMENT) + 1) * ALIGNMENT;
    const address = rounded === (rounded | 0) ? c.aligned_alloc(ALIGNMENT, rounded) : 0;
    /* Even a failure may have grown it. */
    if (bytes.buffer !== c.memory.buffer) {
        view = new DataView(c.memory.buffer);
        bytes = new Uint8Array(c.memory.buffer);
    }
    if (address === 0) {
        throw new RangeError(`out of memory: the runtime has no room for ${size} more bytes`);
    }
    bytes.fill(0, address, address + size);
    return address;
}

/** @param {Uint8Array} data */
export function allocateCopy(data) {
    const address = allocate(data.length);
    bytes.set(data, address);
    return address;
}

/** Room for a list that lasts for one call. It grows to the longest that it has held. */
export class ScratchList {
    /** @param {number} stride */
    constructor(stride) {
        this.stride = stride;
        this.capacity = 0;
        this.address = 0;
    }

    /** @param {number} count */
    reserve(count) {
        if (count > this.capacity) {
            const larger = allocate(2 * count * this.stride);
            c.free(this.address);
            this.address = larger;
            this.capacity = 2 * count;
        }
        return this.address;
    }
}

/** @type {(at: number) => number} An index, bits or an address. HULL_NONE is -1. */
export const readInteger = (at) => view.getInt32(at, true);

/** @type {(at: number, value: number) => void} */
export const writeInteger = (at, value) => view.setInt32(at, value, true);

/** @type {(at: number) => string} What the pointer at `at` points to. */
export const readString = (at) => decodeString(bytes, readInteger(at));

/** @type {Map<number, string>} By address, so that a hit makes no new string. */
const textures = new Map([[0, ""]]);

/** @param {number} at */
export function readTexture(at) {
    let name = textures.get(readInteger(at));
    if (name === undefined) {
        name = readString(at);
        textures.set(readInteger(at), name);
    }
    return name;
}

/** For when a hull is freed, as another may take its addresses. */
export function forgetTextures() {
    textures.clear();
    textures.set(0, "");
}
