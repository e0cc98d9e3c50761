/* The maps and pages that the tests open. They go in the build folder, the first argument. */
const { execFileSync } = require("child_process");
const fs = require("fs");
const path = require("path");

const build = path.resolve(process.argv[2]);
const folder = path.join(build, "tests", "page.files");
/** @param {string} name */
const inFolder = (name) => path.join(folder, name);
const PROJECT_MAPS = ["sample", "awkward", "curves"];
const MARKUP = "</script><img src=x onerror=window.wasRun=1>";

/**
 * @param {string} program
 * @param {string[]} args
 * @param {string | Buffer} input
 */
function run(program, args, input = "") {
    return execFileSync(path.join(build, program), args, { cwd: folder, input, stdio: "pipe" });
}

/** @type {(mins: number[], maxs: number[], texture: string) => string[]} */
function box([x0, y0, z0], [x1, y1, z1], texture) {
    const faces = [
        [[x0, 0, 0], [x0, 1, 0], [x0, 0, 1]], [[x1, 0, 0], [x1, 0, 1], [x1, 1, 0]],
        [[0, y0, 0], [0, y0, 1], [1, y0, 0]], [[0, y1, 0], [1, y1, 0], [0, y1, 1]],
        [[0, 0, z0], [1, 0, z0], [0, 1, z0]], [[0, 0, z1], [0, 1, z1], [1, 0, z1]]];
    /** @param {number[][]} points */
    const line = (points) => `${points.map((p) => `( ${p.join(" ")} )`).join(" ")} ${texture}`;
    return ["{", ...faces.map((points) => `${line(points)} 0 0 0 1 1`), "}"];
}

/* A room with a pool in its middle, and a door ahead of the spawn point. It leaks behind. */
const MAP = [
    "{", "\"classname\" \"worldspawn\"",
    ...box([-256, -256, -16], [256, 256, 0], "floor"),
    ...box([-256, -256, 256], [256, 256, 272], "ceiling"),
    ...box([-272, -256, 0], [-256, 256, 256], "west"),
    ...box([256, -256, 0], [272, 256, 256], "east"),
    ...box([-256, 256, 0], [256, 272, 256], "north"),
    ...box([-248, -272, 0], [256, -256, 256], "south"),
    ...box([-96, -96, 0], [96, 96, 8], "*water"), "}",
    "{", "\"classname\" \"func_door\"", `"targetname" "${MARKUP}"`,
    ...box([-64, 160, 0], [64, 176, 128], "oak"), "}",
    "{", "\"classname\" \"info_player_start\"", "\"origin\" \"0 -160 24\"", "\"angle\" \"90\"", "}",
];

/* A roofed corridor, with a pit at one end, nothing at the other, and an item on the roof. */
const FAULTY_MAP = [
    "{", "\"classname\" \"worldspawn\"",
    ...box([-256, -64, -112], [-128, 64, -96], "pit"),
    ...box([-128, -64, -112], [256, 64, 0], "floor"),
    ...box([-272, -64, -112], [-256, 64, 128], "west"),
    ...box([-272, -80, -112], [256, -64, 128], "south"),
    ...box([-272, 64, -112], [256, 80, 128], "north"),
    ...box([-272, -80, 128], [256, 80, 144], "roof"), "}",
    "{", "\"classname\" \"info_player_start\"", "\"origin\" \"160 0 24\"", "}",
    "{", "\"classname\" \"item_health\"", `"targetname" "${MARKUP}"`, "\"origin\" \"0 0 160\"", "}",
];

/**
 * A brush's line is that of its opening brace, just before its first face.
 * @param {string} texture
 */
const lineOf = (texture) => MAP.findIndex((line) => line.includes(`) ${texture} `));

/** @param {string} name */
function compileProjectMap(name) {
    run("mapcc", [path.join(__dirname, "../../../maps", `${name}.map`), "-o", `${name}.hull`]);
    run("hulldump", [`${name}.hull`, "--html", `${name}.html`]);
}

function makePages() {
    fs.rmSync(folder, { recursive: true, force: true });
    fs.mkdirSync(inFolder("profile"), { recursive: true });
    fs.writeFileSync(inFolder("room.map"), MAP.join("\n"));
    fs.writeFileSync(inFolder("empty.map"), [...MAP.slice(0, 2), "}"].join("\n"));
    run("mapcc", ["room.map", "-o", "room.hull", "--voxels", "32"]);
    run("mapcc", ["empty.map", "-o", "empty.hull"]);
    const traces = run("hulltrace", ["room.hull"], "line 0 0 64 900 0 64\ncontents 0 0 0\n" +
        "through capsule 0 0 64 -900 0 64 16 56\n" +
        "oriented-box 0 0 64 99 99 64 -8 -8 -8 8 8 8 0 30 0\n");
    run("hulldump", ["room.hull", "--html", "room.html", "--traces", "-"], traces);
    run("hulldump", ["empty.hull", "--html", "empty.html"]);
    const withoutWall = [...MAP];
    withoutWall.splice(lineOf("south") - 1, 8);
    fs.writeFileSync(inFolder("wall-less.map"), withoutWall.join("\n"));
    run("mapcc", ["wall-less.map", "-o", "wall-less.hull"]);
    run("hulldump", ["wall-less.hull", "--html", "wall-less.html"]);
    fs.writeFileSync(inFolder("faults.map"), FAULTY_MAP.join("\n"));
    run("mapcc", ["faults.map", "-o", "faults.hull", "--no-bsp"]);
    run("hulldump", ["faults.hull", "--playable", "--html", "faults.html"]);
    PROJECT_MAPS.forEach(compileProjectMap);
}

module.exports = { MARKUP, PROJECT_MAPS, inFolder, lineOf, makePages, run };
