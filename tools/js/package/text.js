/* Strings between C and JavaScript. */
import { wrongType } from "./checks.js";

const UTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/**
 * A map's text is bytes. What is not UTF-8 gets a character for each byte, so none is lost.
 * @type {(memory: Uint8Array, address: number) => string}
 */
export function decodeString(memory, address) {
    const text = memory.subarray(address, memory.indexOf(0, address));
    try {
        return UTF8.decode(text);
    } catch (notUtf8) {
        return Array.from(text, (byte) => String.fromCharCode(byte)).join("");
    }
}

/**
 * With its final NUL.
 * @type {(text: unknown, name: string) => Uint8Array}
 */
export function encodeString(text, name) {
    if (typeof text !== "string" || text.includes("\0")) {
        throw wrongType(name, "a string with no NUL in it", text);
    }
    return new TextEncoder().encode(`${text}\0`);
}
