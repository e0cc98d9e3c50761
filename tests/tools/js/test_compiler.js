import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { Contents, Hit, load } from "mapcc";
import { CompileError, compile } from "mapcc/compiler";
import { brush, entity, runNative, vec } from "./support.js";

const SLAB = brush([-64, -64, -16], [64, 64, 0], "lawn");
const FLOOR = entity({ classname: "worldspawn" }, SLAB);
const failure = (...args) => compile(...args).then(() => assert.fail("it compiled"), (it) => it);

function dropAt(world, x) {
    const hit = new Hit();
    world.trace({ start: vec(x, 1, 100), end: vec(x, 1, -100) }, hit);
    return hit;
}

test("an error is an exception that says what mapcc says", async () => {
    writeFileSync("broken.map", FLOOR.replace("( -64 -64 -16 )", "( -64 oops -16 )"));
    const error = await failure(readFileSync("broken.map"), { path: "broken.map" });
    assert.ok(error instanceof CompileError && !error.outOfMemory);
    const { severity, path, line, column } = error.messages[0];
    assert.deepEqual([severity, path, line, column], ["error", "broken.map", 4, 7]);
    assert.match(error.message, /^broken.map:4:7: error: .*\n.*oops/);
    assert.throws(() => runNative("mapcc", ["broken.map"]),
        ({ stderr }) => String(stderr).includes(error.message));
});

test("a leak is a warning with a trail, or an error on request", async () => {
    const map = readFileSync("sample.map", "utf8");
    assert.equal((await compile(map)).sealed, true);
    assert.equal((await compile(map, { noBsp: true })).sealed, null);
    const leaky = map + entity({ classname: "light", origin: "0 0 2000" });
    const { sealed, leakTrail, messages } = await compile(leaky);
    assert.deepEqual([sealed, leakTrail[0]], [false, vec(0, 0, 2000)]);
    assert.ok(messages.some(({ severity }) => severity === "warning"));
    assert.deepEqual((await failure(leaky, { leakIsError: true })).leakTrail, leakTrail);
    assert.match((await failure(leaky, { strict: true })).message, /strict mode/);
});

test("props, external maps and rules are read from memory", async () => {
    const map = FLOOR +
        entity({ classname: "misc_external_map", _external_map: "wing.map", origin: "200 0 8" }) +
        entity({ classname: "misc_model", _collision_mesh: "props/ramp.obj", origin: "400 0 0" });
    const table = {
        "shared/wing.map": FLOOR,
        "./props/ramp.obj": Buffer.from("v -9 5 9\nv 9 5 9\nv 0 5 -9\nf 1 2 3\n"),
        "game.rules": "texture lawn tag=grass\n",
    };
    const options = { path: "maps/a.map", rulesPath: "game.rules", searchFolders: ["x", "shared"] };
    for (const files of [table, new Map(Object.entries(table)),
        (path) => table[path] ?? table[`./${path}`]]) {
        const { bytes, dependencies } = await compile(map, { ...options, files });
        const world = await load(bytes);
        assert.deepEqual([0, 200, 400].map((x) => dropAt(world, x).point.z), [0, 8, 5]);
        assert.equal(world.surfaces[dropAt(world, 0).surface].tag, "grass");
        assert.deepEqual(dependencies.filter(({ path }) => path.endsWith("wing.map"))
            .map(({ found }) => found), [false, false, true]);
    }
    assert.match((await failure(map)).message, /cannot read .*wing\.map/);
});

test("what a file's reader throws comes out, and a promise is refused", async () => {
    const mine = new Error("mine");
    const throwing = () => {
        throw mine;
    };
    assert.equal(await failure(FLOOR, { rulesPath: "a", files: throwing }), mine);
    assert.match((await failure(FLOOR, { rulesPath: "a", files: async () => "" })).message,
        /'a' is a promise/);
});

test("running out of memory is an exception, and the next compile works", async () => {
    const map = readFileSync("sample.map");
    for (const memoryLimit of [1, 1e4, 2e5]) {
        const error = await failure(map, { memoryLimit, mesh: true });
        assert.ok(error instanceof CompileError && error.outOfMemory);
        assert.equal(error.message,
            `<map>: error: out of memory: the limit is ${memoryLimit} bytes`);
    }
    /* The instance has 2 GiB in all. These zeros are never touched, so they cost nothing. */
    assert.ok((await failure(new Uint8Array(2 ** 31 - 1024))).outOfMemory);
    const { bytes } = await compile(map, { path: "sample.map", mesh: true });
    assert.ok(readFileSync("sample.hull").equals(bytes));
});

test("bad options are named", async () => {
    for (const [options, message] of [
        [{ meshes: true }, /^TypeError: 'meshes' is not one of/],
        [{ mesh: "yes" }, /^TypeError: mesh must be true or false/],
        [{ textures: "folder" }, /^TypeError: textures must be an array/],
        [{ path: "a\0b" }, /^TypeError: path must be a string/],
        [{ memoryLimit: NaN }, /^TypeError: memoryLimit must be/],
        [{ patchError: NaN }, /^CompileError: .*patch error/],
        [{ game: "pong" }, /^CompileError: .*'pong' is not a game/],
    ]) {
        assert.match(String(await failure(FLOOR, options)), message);
    }
    assert.match(String(await failure(7)), /^TypeError: the map must be a string or bytes/);
});

test("text from a map stays text", async () => {
    const keys = { classname: "worldspawn", ["__proto__"]: "a", note: "\ufeff<b>雪</b>", old: "@" };
    const map = Buffer.from(entity(keys, brush([-9, -9, -9], [9, 9, 0], "грязь")));
    map[map.indexOf("@")] = 0xe9; /* Latin-1, and not UTF-8. */
    const world = await load((await compile(map)).bytes);
    assert.deepEqual(Object.entries(world.entities[0].keys), Object.entries({ ...keys, old: "é" }));
    assert.equal(world.entities[0].keys.constructor, undefined);
    assert.equal(dropAt(world, 0).texture, "грязь");
});

test("a hull that takes a freed one's place has its own texture names", async () => {
    for (const texture of ["one", "two"]) {
        const world = await load((await compile(FLOOR.replaceAll("lawn", texture))).bytes);
        const { texture: found, contents } = dropAt(world, 0);
        assert.deepEqual([found, contents], [texture, Contents.SOLID]);
        assert.throws(() => world.mesh(), /has no mesh/);
        world.free();
    }
});
