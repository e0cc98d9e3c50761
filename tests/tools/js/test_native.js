/* The same bits as mapcc and hulltrace. */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import test from "node:test";
import { Contents, Hit, Mover, box, capsule, load, quatFromAngles, sphere, version } from "mapcc";
import { compile } from "mapcc/compiler";
import { inCheckout, openSample, parts, runNative, vec } from "./support.js";

const files = (path) => existsSync(path) ? readFileSync(path) : null;

test("the version is the programs'", () => {
    assert.equal(String(runNative("mapcc", ["--version"])).split(/\s/)[1], version);
    assert.equal(JSON.parse(readFileSync("node_modules/mapcc/package.json")).version, version);
});

for (const [name, flags, options] of [
    ["sample", ["--mesh", "--voxels", "32"], { mesh: true, voxelSize: 32 }],
    ["curves", ["--mesh", "--patch-error", "0.3"], { mesh: true, patchError: 0.3 }],
    ["terrain", ["--no-bsp", "--game", "quake3"], { noBsp: true, game: "quake3" }],
    ["awkward", ["--mesh"], { mesh: true }],
]) {
    test(`${name}.map bakes to the same bytes`, async () => {
        const path = inCheckout(`maps/${name}.map`);
        const { bytes } = await compile(readFileSync(path), { path, files, ...options });
        assert.ok(runNative("mapcc", [path, ...flags, "-o", "-"]).equals(bytes));
    });
}

/** hulltrace prints as few digits as give back the same float. */
function askNative(lines, ...flags) {
    const output = String(runNative("hulltrace", ["sample.hull", ...flags], lines.join("\n")));
    return output.trim().split("\n").map((line) =>
        JSON.parse(line, (key, value) => typeof value === "number" ? Math.fround(value) : value));
}

const contentsOf = (names) => names.reduce((bits, name) => bits | Contents[name.toUpperCase()], 0);

function assertSameHit(hit, native, what) {
    assert.deepEqual(
        [hit.blocked, hit.startedInside, hit.fraction, parts(hit.position), parts(hit.point),
            parts(hit.normal), hit.texture, hit.contents, hit.solid, hit.model, hit.entity],
        [native.hit, native.start_solid, native.fraction, native.end, native.point,
            native.normal, native.texture, contentsOf(native.contents), native.solid ?? -1,
            native.model ?? -1, native.entity ?? -1], what);
}

function compareTraces(target, setUp, ...flags) {
    const [mins, maxs] = [vec(-16, -12, -24), vec(16, 12.5, 32)];
    const corners = [...parts(mins), ...parts(maxs)].join(" ");
    const shapes = [["line", "", undefined], ["box", corners, box(mins, maxs)],
        ["sphere", "7.3", sphere(7.3)], ["capsule", "16 56", capsule(16, 56)],
        ["oriented-box", `${corners} 10 33 5`, box(mins, maxs, quatFromAngles(10, 33, 5))]];
    const spread = (n) => vec(...[[1.1, 500], [2.3, 600], [3.7, 150]]
        .map(([rate, reach]) => Math.fround(Math.sin(n * rate) * reach + 100)));
    const cases = Array.from({ length: 1500 }, (_, i) => {
        const [name, sizes, shape] = shapes[i % shapes.length];
        const query = { start: spread(i), end: spread(i * 7 + 3), shape };
        return { query, line: [name, ...parts(query.start), ...parts(query.end), sizes].join(" ") };
    });
    const answers = askNative([...setUp, ...cases.map(({ line }) => line)], ...flags);
    const hit = new Hit();
    const kinds = new Set();
    cases.forEach(({ query, line }, i) => {
        const native = answers[setUp.length + i];
        assert.equal(target.trace(query, hit), native.hit, line);
        assertSameHit(hit, native, line);
        assert.equal(target.trace(query), native.hit, line);
        assert.equal(target.overlaps(query), native.start_solid, line);
        kinds.add(hit.startedInside ? "inside" : hit.blocked ? `model ${hit.model}` : "miss");
    });
    return kinds;
}

test("a world's traces give the same bits", async () => {
    assert.deepEqual(compareTraces(await load("sample.hull"), []),
        new Set(["inside", "model 0", "miss"]));
});

test("a scene's traces give the same bits, with a turned door and a body", async () => {
    const { scene, find } = await openSample();
    find("func_door").move(vec(0, 200, 30), quatFromAngles(5, 20, 0));
    scene.add({ shape: sphere(60), position: vec(0, 0, 100) });
    const setUp = ["move *1 0 200 30 angles=5,20,0", "add ball sphere 0 0 100 60"];
    const kinds = compareTraces(scene, setUp, "--scene");
    assert.ok(kinds.has("model 1") && kinds.has("model -1"), [...kinds].join());
});

for (const [words, settings] of [
    ["", {}],
    ["step_height=-1 steep_is_wall=true", { stepHeight: 0, steepIsWall: true }],
    ["step_height=24 snap_distance=4 min_ground_z=0.9 launch_speed=20 steps_in_air=true " +
        "lands_while_rising=true keeps_slope_velocity=true",
    { stepHeight: 24, snapDistance: 4, minGroundZ: 0.9, launchSpeed: 20, stepsInAir: true,
        landsWhileRising: true, keepsSlopeVelocity: true }],
]) {
    test(`a mover gives the same bits with ${JSON.stringify(settings)}`, async () => {
        const legs = Array.from({ length: 40 }, (_, i) =>
            [Math.sin(i * 2.4), Math.cos(i * 2.4)].map((part) => Math.round(part * 400)));
        const [, ...walks] = askNative([`mover capsule 256 -192 28 16 56 ${words}`,
            ...legs.map(([x, y]) => `walk ${x} ${y} 60`)], "--scene");
        const { scene } = await openSample();
        const mover = new Mover(scene, { shape: capsule(16, 56), ...settings });
        mover.place(vec(256, -192, 28));
        const seconds = Math.fround(1 / 60);
        let [contacts, landings] = [0, 0];
        walks.forEach(({ ticks }, leg) => ticks.forEach((native) => {
            [mover.velocity.x, mover.velocity.y] = legs[leg];
            mover.velocity.z -= mover.grounded ? 0 : Math.fround(800 * seconds);
            assert.ok(mover.move(seconds));
            assert.deepEqual(
                [parts(mover.position), parts(mover.velocity), mover.stepped, mover.steppedDown,
                    mover.landed, mover.grounded, mover.ground.texture, mover.contactCount],
                [native.position, native.velocity, native.stepped, native.stepped_down,
                    native.landed, native.ground !== null, native.ground?.texture ?? "",
                    native.contacts.length]);
            native.contacts.forEach((contact, i) => assertSameHit(mover.contacts[i], contact));
            contacts += mover.contactCount;
            landings += Number(mover.landed);
        }));
        assert.ok(contacts > 100 && landings > 0, `${contacts} contacts, ${landings} landings`);
    });
}
