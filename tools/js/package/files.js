/* The files that a compile reads from memory. */
import { checkObject, wrongType } from "./checks.js";
import { asBytes } from "./source.js";

/** @typedef {string | ArrayBuffer | ArrayBufferView} FileData */

/**
 * Files by their paths, or a function that gives one at once, or nothing if there is none.
 * @typedef {Record<string, FileData> | Map<string, FileData> |
 *     ((path: string) => FileData | null | undefined)} Files
 */

/** @type {(data: unknown, name: string) => Uint8Array} */
export function fileBytes(data, name) {
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : asBytes(data);
    if (!bytes) {
        throw data instanceof Promise ? new TypeError(`${name} is a promise: await it first`)
            : wrongType(name, "a string or bytes", data);
    }
    return bytes;
}

/**
 * The compiler asks for paths such as "maps/../props/rock.obj", which a disk would resolve.
 * @param {string} path
 */
function normalise(path) {
    /** @type {string[]} */
    const parts = [];
    for (const part of path.split(/[/\\]/)) {
        if (part === ".." && parts.length > 0 && parts[parts.length - 1] !== "..") {
            parts.pop();
        } else if (part !== "" && part !== ".") {
            parts.push(part);
        }
    }
    return (/^[/\\]/.test(path) ? "/" : "") + parts.join("/");
}

/** @type {(files: Exclude<Files, Function>) => (path: string) => FileData | undefined} */
function lookUpIn(files) {
    checkObject(files, "files");
    const entries = files instanceof Map ? [...files] : Object.entries(files);
    const table = new Map(entries.map(([path, data]) => [normalise(path), data]));
    return (path) => table.get(path);
}

/** @type {(files: Files | undefined) => (path: string) => Uint8Array | undefined} */
export function fileReader(files = {}) {
    const find = typeof files === "function" ? files : lookUpIn(files);
    return (path) => {
        const data = find(normalise(path));
        return data === undefined || data === null ? undefined
            : fileBytes(data, `the file '${path}'`);
    };
}
