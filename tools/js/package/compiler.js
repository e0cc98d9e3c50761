/* The compiler: .map text in, hull bytes out. It does not import the runtime. */
import { asFlag, asInteger, asNumber, checkOptions, wrongType } from "./checks.js";
import { fileBytes, fileReader } from "./files.js";
import {
    MAPCC_ERROR, MAPCC_LEAKS, MAPCC_NOTE, MAPCC_OUT_OF_MEMORY, MAPCC_SEALED, MAPCC_WARNING,
    hull_vec3, mapcc_dependency, mapcc_message, mapcc_options, mapcc_paths, mapcc_result,
} from "./layout.js";
import { readModule } from "./source.js";
import { decodeString, encodeString } from "./text.js";

/** @typedef {import("./files.js").Files} Files */

/**
 * @typedef {object} CompileOptions
 * @property {string} [path] Names the map in messages. Files that it names are sought beside it.
 * @property {Files} [files] Every other file: props, external maps, rules, scripts and textures.
 * @property {string} [game] Such as "generic", "quake" or "quake3". Worked out if left out.
 * @property {string} [rulesPath] A rules file.
 * @property {boolean} [mesh] Bake the triangles to draw, too.
 * @property {string[]} [textures] For their sizes: folders of images, and WAD files.
 * @property {string[]} [shaders] Scripts, or folders that have a shaderlist.txt.
 * @property {string[]} [walFolders] Where Quake 2's .wal textures are.
 * @property {string[]} [searchFolders] More places to seek external maps and props.
 * @property {number} [patchError] How far triangles may stray from a patch: 1.
 * @property {number} [voxelSize] Bakes voxels, for the C runtime.
 * @property {number} [memoryLimit] Bytes of working memory.
 * @property {number} [explainLine] Notes say which rules made the solid on this line what it is.
 * @property {boolean} [noBsp] Do not look for leaks.
 * @property {boolean} [leakIsError]
 * @property {boolean} [strict] A warning fails the compile.
 * @property {boolean} [keepOmittedLayers] Compile layers marked "omit from export" too.
 */

/**
 * Its strings may hold anything that a map does. Show them as text, never as HTML.
 * @typedef {object} Message
 * @property {"note" | "warning" | "error"} severity
 * @property {string} path
 * @property {number} line From 1. Zero means the file as a whole.
 * @property {number} column From 1, in bytes.
 * @property {string} text
 * @property {string} formatted As mapcc prints it, with the source line and a mark.
 */

/**
 * What a compile found, whether or not it succeeded.
 * @typedef {object} Report
 * @property {Message[]} messages
 * @property {{ path: string, found: boolean }[]} dependencies The other files that were sought.
 * @property {boolean | null} sealed Null if that is not known.
 * @property {import("./vectors.js").Vec3[]} leakTrail From an entity to the outside.
 */

/** @typedef {Report & { bytes: Uint8Array, game: string }} Compiled */

/** A compile that failed. Its `message` is the errors, as mapcc prints them. */
export class CompileError extends Error {
    /**
     * @param {Report} report
     * @param {boolean} outOfMemory
     */
    constructor(report, outOfMemory) {
        super(report.messages.filter(({ severity }) => severity === "error")
            .map(({ formatted }) => formatted).join("\n"));
        this.name = "CompileError";
        this.outOfMemory = outOfMemory;
        this.messages = report.messages;
        this.dependencies = report.dependencies;
        this.sealed = report.sealed;
        this.leakTrail = report.leakTrail;
    }
}

/** @type {Record<number, Message["severity"]>} */
const SEVERITIES = { [MAPCC_NOTE]: "note", [MAPCC_WARNING]: "warning", [MAPCC_ERROR]: "error" };

/** @type {Record<string, ["string" | "paths" | "number" | "integer" | "flag", number]>} */
const OPTIONS = {
    path: ["string", mapcc_options.path],
    game: ["string", mapcc_options.game],
    rulesPath: ["string", mapcc_options.rules_path],
    mesh: ["flag", mapcc_options.mesh],
    textures: ["paths", mapcc_options.textures],
    shaders: ["paths", mapcc_options.shaders],
    walFolders: ["paths", mapcc_options.wal_folders],
    searchFolders: ["paths", mapcc_options.search_folders],
    patchError: ["number", mapcc_options.patch_error],
    voxelSize: ["number", mapcc_options.voxel_size],
    memoryLimit: ["integer", mapcc_options.memory_limit],
    explainLine: ["integer", mapcc_options.explain_line],
    noBsp: ["flag", mapcc_options.no_bsp],
    leakIsError: ["flag", mapcc_options.leak_is_error],
    strict: ["flag", mapcc_options.strict],
    keepOmittedLayers: ["flag", mapcc_options.keep_omitted_layers],
};

/** @type {Promise<WebAssembly.Module> | undefined} */
let reading;

/** @param {import("./source.js").Source | WebAssembly.Module} [wasm] */
function compilerModule(wasm) {
    reading = reading ||
        readModule(wasm ?? new URL("./mapcc.wasm", import.meta.url)).catch((error) => {
            reading = undefined;
            throw error;
        });
    return reading;
}

/**
 * Fetches the compiler, once. `compile` does so itself, so call this only to do it early, or to say
 * where mapcc.wasm is.
 * @param {import("./source.js").Source | WebAssembly.Module} [wasm]
 */
export async function init(wasm) {
    await compilerModule(wasm);
}

/* One compile, in an instance of its own. Nothing in it is freed: the whole is dropped, so its
 * memory goes back to the browser, and an exception from deep within leaves no harm behind. */
class Job {
    /** @param {CompileOptions} options */
    constructor(options) {
        this.options = options;
        this.findFile = fileReader(options.files);
        /** @type {any} The C functions. */
        this.c = undefined;
        /** The last file that C was given. It has made its own copy. */
        this.lastFile = 0;
    }

    /** @param {WebAssembly.Module} module */
    async start(module) {
        const env = { readFile: this.readFile.bind(this), outOfMemory: this.runOut.bind(this) };
        /* The C library links in WASI's output, but uses it only on its way to abort(). */
        const abort = () => {
            throw new Error("the compiler has failed an internal check");
        };
        const imports = { env, wasi_snapshot_preview1: new Proxy({}, { get: () => abort }) };
        this.c = (await WebAssembly.instantiate(module, imports)).exports;
    }

    /* Any call may grow the memory, so views are made as they are needed. */
    get bytes() {
        return new Uint8Array(this.c.memory.buffer);
    }

    get view() {
        return new DataView(this.c.memory.buffer);
    }

    /** @param {number} at */
    integer(at) {
        return this.view.getUint32(at, true);
    }

    /** @type {(at: number, value: number) => void} */
    setInteger(at, value) {
        this.view.setUint32(at, value, true);
    }

    /** @param {number} at */
    string(at) {
        return decodeString(this.bytes, this.integer(at));
    }

    /** @returns {never} */
    runOut() {
        const { path = "<map>", memoryLimit } = this.options;
        const text = `out of memory${memoryLimit ? `: the limit is ${memoryLimit} bytes` : ""}`;
        const formatted = `${path}: error: ${text}`;
        throw new CompileError({
            messages: [{ severity: "error", path, line: 0, column: 0, text, formatted }],
            dependencies: [], sealed: null, leakTrail: [],
        }, true);
    }

    /** @type {(size: number) => number} Zeroed, and one byte longer. */
    allocate(size) {
        const { c } = this;
        return (size === (size | 0) && c.calloc(size + 1, 1)) || this.runOut();
    }

    /** @param {Uint8Array} data */
    copy(data) {
        const address = this.allocate(data.length);
        this.bytes.set(data, address);
        return address;
    }

    /** @type {(user: number, path: number, bytesAt: number, sizeAt: number) => boolean} */
    readFile(user, path, bytesAt, sizeAt) {
        const { c } = this;
        const data = this.findFile(decodeString(this.bytes, path));
        if (data) {
            c.free(this.lastFile);
            this.lastFile = this.copy(data);
            this.setInteger(bytesAt, this.lastFile);
            this.setInteger(sizeAt, data.length);
        }
        return Boolean(data);
    }

    /** @type {(at: number, paths: unknown, name: string) => void} */
    writePaths(at, paths, name) {
        if (!Array.isArray(paths)) {
            throw wrongType(name, "an array", paths);
        }
        const pointers =
            Uint32Array.from(paths, (path) => this.copy(encodeString(path, `each of ${name}`)));
        this.setInteger(at + mapcc_paths.paths, this.copy(new Uint8Array(pointers.buffer)));
        this.setInteger(at + mapcc_paths.count, pointers.length);
    }

    writeOptions() {
        const address = this.allocate(mapcc_options.SIZE);
        for (const [name, value] of Object.entries(this.options)) {
            if (name === "files" || value === undefined) {
                continue;
            }
            const [kind, offset] = OPTIONS[name];
            const at = address + offset;
            ({
                string: () => this.setInteger(at, this.copy(encodeString(value, name))),
                paths: () => this.writePaths(at, value, name),
                number: () => this.view.setFloat32(at, asNumber(value, name), true),
                integer: () => this.setInteger(at, asInteger(value, name)),
                flag: () => this.view.setUint8(at, asFlag(value, name)),
            })[kind]();
        }
        return address;
    }

    /** @type {(at: number) => Message} */
    readMessage(at) {
        const { c } = this;
        const length = c.mapcc_format_message(at, 0, 0);
        const formatted = this.allocate(length);
        c.mapcc_format_message(at, formatted, length + 1);
        return {
            severity: SEVERITIES[this.integer(at + mapcc_message.severity)],
            path: this.string(at + mapcc_message.path),
            line: this.integer(at + mapcc_message.line),
            column: this.integer(at + mapcc_message.column),
            text: this.string(at + mapcc_message.text),
            formatted: decodeString(this.bytes, formatted).trimEnd(),
        };
    }

    /** @type {(result: number) => Report} */
    readReport(result) {
        /** @type {(list: number, count: number, size: number) => number[]} */
        const addresses = (list, count, size) => Array.from(
            { length: this.integer(result + count) },
            (_, i) => this.integer(result + list) + i * size);
        /** @param {number} at */
        const float = (at) => this.view.getFloat32(at, true);
        const seal = this.integer(result + mapcc_result.seal);
        return {
            messages: addresses(mapcc_result.messages, mapcc_result.message_count,
                mapcc_message.SIZE).map((at) => this.readMessage(at)),
            dependencies: addresses(mapcc_result.dependencies, mapcc_result.dependency_count,
                mapcc_dependency.SIZE).map((at) => ({
                path: this.string(at + mapcc_dependency.path),
                found: this.bytes[at + mapcc_dependency.found] !== 0,
            })),
            sealed: seal === MAPCC_SEALED ? true : seal === MAPCC_LEAKS ? false : null,
            leakTrail: addresses(mapcc_result.leak_trail, mapcc_result.leak_trail_count,
                hull_vec3.SIZE).map((at) => ({
                x: float(at + hull_vec3.x), y: float(at + hull_vec3.y), z: float(at + hull_vec3.z),
            })),
        };
    }

    /** @type {(map: Uint8Array) => Compiled} */
    run(map) {
        const { c } = this;
        const result = this.allocate(mapcc_result.SIZE);
        const succeeded = c.js_compile(this.copy(map), map.length, this.writeOptions(), result);
        const report = this.readReport(result);
        if (!succeeded) {
            throw new CompileError(report,
                this.integer(result + mapcc_result.status) === MAPCC_OUT_OF_MEMORY);
        }
        const start = this.integer(result + mapcc_result.bytes);
        const bytes = this.bytes.slice(start, start + this.integer(result + mapcc_result.size));
        return { bytes, game: this.string(result + mapcc_result.game), ...report };
    }
}

/**
 * Bakes a map. It runs on the calling thread, so give a large one to a worker.
 * @param {string | ArrayBuffer | ArrayBufferView} map Its text, or the bytes of its file.
 * @param {CompileOptions} [options]
 * @returns {Promise<Compiled>} Rejected with a CompileError if the map has errors.
 */
export async function compile(map, options = {}) {
    checkOptions(options, ["files", ...Object.keys(OPTIONS)], "compiler's options");
    const text = fileBytes(map, "the map");
    const job = new Job({ ...options });
    await job.start(await compilerModule());
    return job.run(text);
}
