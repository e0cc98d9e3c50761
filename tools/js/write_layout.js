/* node write_layout.js CLANG [FLAG...]
 * Prints the package's layout.js: the sizes, offsets and constants of the public C headers, as the
 * compiler that builds the WebAssembly sees them. */
import { execFileSync } from "child_process";

const INCLUDES = ["hull_mesh.h", "hull_mover.h", "mapcc.h"]
    .map((name) => `#include "${name}"\n`).join("");

/* Each becomes an object, whose keys are what follows the prefix. */
const GROUPS = {
    Contents: "HULL_CONTENTS_",
    Mask: "HULL_MASK_",
    SurfaceFlags: "HULL_SURFACE_",
    MeshFlags: "HULL_MESH_",
    WaterLevel: "HULL_WATER_",
};
/* Macros that take a number, and how many there are of each. They become arrays. */
const SERIES = { HULL_CONTENTS_USER: 12, HULL_SURFACE_CURRENT: 6 };
const SINGLES = ["HULL_OK", "HULL_NONE", "HULL_MOVER_MAX_CONTACTS", "MAPCC_NOTE", "MAPCC_WARNING",
    "MAPCC_ERROR", "MAPCC_OUT_OF_MEMORY", "MAPCC_SEALED", "MAPCC_LEAKS"];

/** @type {(flags: string[], source?: string) => string} */
function clang(flags, source = "") {
    const [program, ...given] = process.argv.slice(2);
    return execFileSync(program, [...given, ...flags, "-x", "c", "-", "-o", "-"],
        { input: INCLUDES + source, encoding: "utf8" });
}

/**
 * Clang prints each struct as below. Members of a member are indented further, and are left out
 * unless it is an anonymous union.
 *
 *      0 | struct hull_pose
 *      0 |   struct hull_vec3 position
 *      0 |     float x
 *        | [sizeof=28, align=4]
 *
 * @param {string} dump
 */
function structFromDump(dump) {
    const name = /\| struct ((?:hull|mapcc)_\w+)\n/.exec(dump.slice(0, dump.indexOf("|   ")));
    if (!name) {
        return [];
    }
    const fields = [`SIZE: ${/sizeof=(\d+)/.exec(dump)[1]}`];
    let inUnion = false;
    for (const [, offset, indent, text] of dump.matchAll(/(\d+) \|( {3}| {5})(\S.*)/g)) {
        const isMember = indent.length === 3;
        inUnion = isMember ? text.includes("(anonymous") : inUnion;
        const field = / (\w+)$/.exec(text);
        if (field && (isMember || inUnion) && !/^(reserved|padding)/.test(field[1])) {
            fields.push(`${field[1]}: ${offset}`);
        }
    }
    return [`export const ${name[1]} = { ${fields.join(", ")} };`];
}

/**
 * Has clang work out constant expressions. They come back signed, as from JavaScript's `|`.
 * @param {string[]} expressions
 */
function evaluate(expressions) {
    const source = expressions.map((text, i) => `const int value${i} = (int)(${text});\n`).join("");
    const code = clang(["-S", "-emit-llvm"], source);
    return expressions.map((_, i) => new RegExp(`@value${i} = .* i32 (-?\\d+)`).exec(code)[1]);
}

/** @type {(name: string, prefix: string, headers: string) => string} */
function group(name, prefix, headers) {
    const pattern = new RegExp(`(?:#define ${prefix}(\\w+)(?: \\S|\\()|${prefix}(\\w+) = )`, "g");
    const members = [...headers.matchAll(pattern)].map(([, macro, enumerator]) => {
        const key = macro || enumerator;
        const count = SERIES[prefix + key];
        const uses = Array.from({ length: count || 0 }, (_, n) => `${prefix}${key}(${n})`);
        return { key, count, expressions: count ? uses : [prefix + key] };
    });
    const values = evaluate(members.flatMap((member) => member.expressions));
    const entries = members.map(({ key, count }) => count
        ? `${key}: Object.freeze([${values.splice(0, count).join(", ")}])`
        : `${key}: ${values.shift()}`);
    /* In two steps, so that each is declared as a number and not as its one value. */
    return `const all${name} = { ${entries.join(", ")} };\n/** ${prefix}* of the C headers. */\n` +
        `export const ${name} = Object.freeze(all${name});`;
}

const headers = clang(["-E", "-dD"]);
const dumps = clang(["-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete"]);
console.log([
    "/* Made from the C headers by write_layout.js. */",
    `/** @type {string} */\nexport const version = ${/HULL_VERSION (".*")/.exec(headers)[1]};`,
    ...Object.entries(GROUPS).map(([name, prefix]) => group(name, prefix, headers)),
    ...evaluate(SINGLES).map((value, i) => `export const ${SINGLES[i]} = ${value};`),
    ...dumps.split("*** Dumping").flatMap(structFromDump),
].join("\n"));
