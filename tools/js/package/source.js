/* Gets hulls and WebAssembly, in a browser, a worker or Node.js. */
import { wrongType } from "./checks.js";

/**
 * Bytes, or where to get them. In Node.js a string may be a file's path too.
 * @typedef {ArrayBuffer | ArrayBufferView | Response | URL | string} Source
 */

/** @type {(value: unknown) => Uint8Array | undefined} */
export function asBytes(value) {
    if (ArrayBuffer.isView(value)) {
        return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    }
    return value instanceof ArrayBuffer ? new Uint8Array(value) : undefined;
}

/** @type {(source: Source, name: string) => Promise<Uint8Array>} */
export async function readSource(source, name) {
    if (typeof source === "string" || source instanceof URL) {
        /* An import of "node:fs" would be followed by bundlers. */
        const fs = /** @type {any} */ (globalThis).process?.getBuiltinModule?.("fs/promises");
        const place = String(source);
        if (fs && !/^(https?|data|blob):/i.test(place)) {
            return fs.readFile(/^file:/i.test(place) ? new URL(place) : place);
        }
        return readSource(await fetch(place), name);
    }
    const bytes = asBytes(source);
    if (bytes) {
        return bytes;
    }
    if (!(source instanceof Response)) {
        throw wrongType(name, "bytes, a URL or a Response", source);
    }
    if (!source.ok) {
        throw new Error(`cannot fetch ${source.url || name}: status ${source.status}`);
    }
    return new Uint8Array(await source.arrayBuffer());
}

/** @type {(source: Source | WebAssembly.Module) => Promise<WebAssembly.Module>} */
export async function readModule(source) {
    return source instanceof WebAssembly.Module ? source
        : WebAssembly.compile(await readSource(source, "the WebAssembly"));
}
