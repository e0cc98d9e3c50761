/* WebAssembly would turn any value into a number without a word, so types are checked first.
 * Whether a number makes sense is left to C. */

/** @type {(name: string, expected: string, value: unknown) => TypeError} */
export function wrongType(name, expected, value) {
    const found = value === null || typeof value === "number" ? value
        : Array.isArray(value) ? "an array" : typeof value;
    return new TypeError(`${name} must be ${expected}, not ${found}`);
}

/** @type {(value: unknown, name: string) => number} */
export function asNumber(value, name) {
    if (typeof value !== "number") {
        throw wrongType(name, "a number", value);
    }
    return value;
}

/**
 * An index or a set of bits, signed or not.
 * @type {(value: unknown, name: string) => number}
 */
export function asInteger(value, name) {
    if (typeof value !== "number" || ((value | 0) !== value && value >>> 0 !== value)) {
        throw wrongType(name, "a 32-bit integer", value);
    }
    return value | 0;
}

/**
 * As C's bool. Left out, it is false.
 * @type {(value: unknown, name: string) => number}
 */
export function asFlag(value, name) {
    if (value !== undefined && typeof value !== "boolean") {
        throw wrongType(name, "true or false", value);
    }
    return value ? 1 : 0;
}

/** @type {(value: unknown, name: string) => void} */
export function checkObject(value, name) {
    if (typeof value !== "object" || value === null) {
        throw wrongType(name, "an object", value);
    }
}

/**
 * Catches a misspelt option.
 * @type {(options: object, known: string[], name: string) => void}
 */
export function checkOptions(options, known, name) {
    checkObject(options, name);
    const unknown = Object.keys(options).find((key) => !known.includes(key));
    if (unknown !== undefined) {
        throw new TypeError(`'${unknown}' is not one of the ${name}: ${known.join(", ")}`);
    }
}
